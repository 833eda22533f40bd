"""The interface to compiled code, and the one place that selects a style's implementation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.fast import POLICIES
from hatred_nb.fast.classic import layout as classic_layout
from hatred_nb.fast.classic import search as classic_search
from hatred_nb.fast.classic import simulator as classic_simulator
from hatred_nb.fast.environment import Stepper
from hatred_nb.fast.hatred import layout, search, simulator
from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.fast.loading import Kernel, OnCompile
from hatred_nb.fast.replay import Replayer


class Decision(Protocol):
    """One style's implementation of ``bots.search.Search``."""

    usual: Move
    contenders: tuple[Move, ...]
    cost: int

    def outcomes(self, moves: Sequence[Move], samples: int, seed: int, seat: int) -> list[list[float]]: ...

    def tallies(self, moves: Sequence[Move], samples: int, seed: int) -> Array: ...


class CompiledStyle(NamedTuple):
    """The functions that each style provides."""

    prepare: Callable[[Rules, Array, OnCompile], None]
    play_deals: Callable[[Rules, Array, Array, Array, int, Array | None], Array]
    compile_search: Callable[[OnCompile], None]
    decision: Callable[[View, Sequence[Move], bool, Sequence[Cards] | None, Sequence[str]], Decision]
    stepper: Callable[[Rules, int], Stepper]
    replayer: Replayer


_COMPILED = {
    "hatred": CompiledStyle(
        simulator.prepare,
        simulator.play_deals,
        search.compile_search,
        search.HatredDecision,
        simulator.stepper,
        Replayer(Kernel("hatred_nb.fast.hatred.kernels.replay", "replay"), layout.empty_table),
    ),
    "classic": CompiledStyle(
        classic_simulator.prepare,
        classic_simulator.play_deals,
        classic_search.compile_search,
        classic_search.ClassicDecision,
        classic_simulator.stepper,
        Replayer(Kernel("hatred_nb.fast.classic.kernels.replay", "replay"), classic_layout.empty_table),
    ),
}


def compiled_for(rules: Rules) -> CompiledStyle:
    return _COMPILED[rules.style]


def prepare(rules: Rules, policies: Array, on_compile: OnCompile) -> None:
    """Loads the simulator for these games. Calls ``on_compile`` first if it must be compiled."""
    compiled_for(rules).prepare(rules, policies, on_compile)


def play_deals(
    rules: Rules,
    policies: Array,
    deals: Array,
    bot_seeds: Array,
    starter: int | None = None,
    log: Array | None = None,
) -> Array:
    """Plays each deal and returns an array of OUTCOME. ``log``, if given, is filled with the last game's moves."""
    first = NOBODY if starter is None else starter
    return compiled_for(rules).play_deals(rules, policies, deals, bot_seeds, first, log)


def compile_everything() -> None:
    """Compiles the simulators and searches into the disk cache, as when a Docker image is built."""
    for name, style in _COMPILED.items():
        for policy in POLICIES.values():
            style.prepare(Rules(style=name), np.full(2, policy, np.uint8), lambda: None)
        style.compile_search(lambda: None)

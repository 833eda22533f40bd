"""The plan of a simulation: its checked arguments, and the deal, seating and bot seed of each game."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.house_rules import check_none_missing
from hatred_nb.engine.rules import PRESETS, Rules, all_cards, as_rules
from hatred_nb.engine.splitmix import GAMMA, MASK, mix
from hatred_nb.fast import EFFORT, POLICIES
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import HatredError, msg, plural, quoted


class _Default(str):
    """Marks a default value, to tell it from the same text given by the caller."""


GREEDY, NO_BOTS = _Default("greedy"), _Default()


def rules_and_bots(function: str, first: Any, second: Any) -> tuple[Rules, Any]:
    """Returns the rules and the bots from the first two arguments, which may be swapped or lack the rules."""
    is_alone = second is NO_BOTS or second is GREEDY
    if not _is_bots(first):
        rules = as_rules(first)
        if second is not NO_BOTS:
            return rules, second
    elif _is_rules(second):
        return as_rules(second), first
    elif is_alone:
        return Rules(), first
    elif _is_one_bot(first) and _is_one_bot(second):
        return Rules(), [first, second]
    raise HatredError(
        msg(
            'Give the rules and then a list of bots, as in hn.{function}("hatred", [my_bot, "greedy"]).',
            function=function,
        )
    )


def _is_rules(value: object) -> bool:
    return isinstance(value, Rules) or (isinstance(value, str) and value.strip().lower() in PRESETS)


def _is_one_bot(value: object) -> bool:
    return isinstance(value, str) or callable(value)


def _is_bots(value: object) -> bool:
    if _is_rules(value) or value is Rules:
        return False
    if isinstance(value, str):
        return value.strip().lower() in BOTS
    if isinstance(value, Mapping | list | tuple):
        return any(map(_is_one_bot, value.values() if isinstance(value, Mapping) else value))
    return callable(value) or isinstance(value, os.PathLike)


Bots = Bot | str | Sequence[Bot | str] | Mapping[str, Bot | str]

MAX_COMPILED_GAMES = 100_000_000
MAX_PYTHON_GAMES = 1_000_000


@dataclass(frozen=True)
class Plan:
    """The games to play. Each deal is played ``legs`` times, and between legs every bot moves on by one seat."""

    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    starter: int | None = None
    legs: int = 1
    shift: int = 0  # the first bot's seat in the first leg

    @property
    def policies(self) -> Array | None:
        """Returns the compiled simulator's policy for each bot, or None unless it has one for them all.

        The simulator knows no house rule, so with any it is always None.
        """
        if self.rules.house_rules:
            return None
        found = [policy for bot in self.bots for name, policy in POLICIES.items() if bot is BOTS[name]]
        return np.array(found, np.uint8) if len(found) == len(self.bots) else None

    @property
    def labels(self) -> tuple[str, ...]:
        return numbered_if_repeated(self.names)

    def deals(self, rows: Array) -> Array:
        return _numbers(self.seed, 1, rows // self.legs)

    def bot_seeds(self, rows: Array) -> Array:
        return _numbers(self.seed, 2, rows)

    def seating(self, row: int) -> list[int]:
        """Which bot sits in each seat."""
        players = self.rules.players
        return [(seat - row % self.legs - self.shift) % players for seat in range(players)]

    def checked_count(self, name: str, deals: float) -> int:
        most = MAX_PYTHON_GAMES if self.policies is None else MAX_COMPILED_GAMES
        return whole_number(name, as_int(deals), 1, most // self.legs)


def game_cost(rules: Rules) -> int:
    """Returns a rough measure of the time that one compiled game takes."""
    return len(all_cards(rules)) * rules.players * EFFORT[rules.style]


def _numbers(seed: int, stream: int, indices: Array) -> Array:
    """A hash of the seed, the stream and each index, in the range of deal numbers."""
    u = np.uint64
    z = indices.astype(u) * u(GAMMA) + u(mix(mix(seed) + GAMMA * stream))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        z ^= z >> u(shift)
        z *= u(factor)
    z ^= z >> u(31)
    z -= z // u(LAST_DEAL + 1) * u(LAST_DEAL + 1)  # several times quicker than %
    return z


def numbered_if_repeated(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after each that would otherwise repeat."""
    labels: list[str] = []
    for name in names:
        label, number = name, 1
        while label in labels:
            number += 1
            label = f"{name} ({number})"
        labels.append(label)
    return tuple(labels)


def named_bots(bots: Bots) -> list[tuple[str, Bot]]:
    if isinstance(bots, Mapping):
        return [(quoted(name), as_bot(bot)) for name, bot in bots.items()]
    if isinstance(bots, str) or callable(bots):
        bots = [bots]
    if not isinstance(bots, Iterable) or isinstance(bots, set | frozenset):
        raise HatredError(
            msg('bots must be a list such as [my_bot, "greedy"], not {value}.', value=quoted(repr(bots)))
        )
    return [(bot_name(bot), bot) for bot in map(as_bot, bots)]


def checked_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", as_int(seed), 0, MASK)


def make_plan(rules: Rules | str, bots: Bots, seed: int | None, starter: int | None, rotate: bool) -> Plan:
    """Checks the arguments of a simulation, or with ``rotate`` of a match, and returns its plan."""
    rules = as_rules(rules)
    check_none_missing(rules.house_rules)
    named = named_bots(bots)
    if not rotate and (isinstance(bots, str) or callable(bots)):
        named *= rules.players
    if len(named) != rules.players:
        raise HatredError(
            plural(
                "These rules need {n} bot, one for each seat; you gave {given}.",
                "These rules need {n} bots, one for each seat; you gave {given}.",
                rules.players,
                given=len(named),
            )
        )
    if starter is not None:
        starter = whole_number("starter", as_int(starter), 0, rules.players - 1)
    names, functions = zip(*named, strict=True)
    return Plan(rules, functions, names, checked_seed(seed), starter, rules.players if rotate else 1)

"""A batch of compiled games in which an agent plays one seat. ``rl``'s vector environment is built on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hatred_nb.engine.moves import Move
from hatred_nb.fast.layout import MAX_CARDS, Array

AGENT = 0  # the agent's seat; the dealer is drawn by lot, so no seat has an advantage

# Where each field of ``rl/observations.py`` begins in an observation. A style writes only those that it has.
STARTS = np.dtype(
    [
        (name, "u8")
        for name in (
            *("hand", "holds", "centre", "fits", "played", "pile_tops", "pile_sizes", "hand_sizes"),
            *("stock_size", "to_move", "has_played", "passes"),
            *("has_taken", "blocked", "shown", "shows"),
            *("set_aside_size", "side_sizes", "sides"),
        )
    ]
)
SIDE_DEPTH = 3  # how many cards of each side pile an observation holds

# Settings of the whole batch. A move is *listed* as in ``legal_moves``: with a rank only for a card from the hand,
# and with what a wild card counts as only where several ranks fit.
SETTING = np.dtype(
    [
        ("opponent", "i8"),
        ("ask_forced", "i8"),
        ("starts", STARTS),
        ("action", "u2", (1 << 15,)),  # the action number of each listed move
        ("unshuffled", "u1", (MAX_CARDS,)),
        ("deck", "u1", (MAX_CARDS,)),
    ]
)

# What Python and the kernel exchange about one game. The kernel deals if ``fresh``, or else makes ``move``, if any.
NO_MOVE = 1 << 15  # a code greater than that of any listed move
SLOT = np.dtype(
    [
        ("deal", "u8"),
        ("bot_seed", "u8"),
        *((name, "i8") for name in ("fresh", "move", "over", "winner", "turn")),
    ]
)


class Stepper(NamedTuple):
    """What a style provides: its kernel, bound to the games' tables, and a function that packs a listed move."""

    advance: Callable[[Array, Array, Array, Array, Array, Array], None]
    listed: Callable[[Move], int]


class Batch:
    """Each method plays the games in ``rows`` until the agent must move, and fills their observations and masks."""

    def __init__(
        self,
        stepper: Stepper,
        count: int,
        *,
        opponent: int,
        ask_forced: bool,
        moves: Sequence[Move],
        fields: Mapping[str, slice],
        divisors: Array,
    ) -> None:
        self._advance, self._divisors = stepper.advance, divisors
        self._listed = np.array([stepper.listed(move) for move in moves], np.int64)
        self._setting = np.zeros(1, SETTING)
        self._setting["opponent"], self._setting["ask_forced"] = opponent, ask_forced
        self._setting["action"][0, self._listed] = range(len(moves))
        for name, span in fields.items():
            self._setting["starts"][name] = span.start
        self.slots = np.zeros(count, SLOT)

    def deal(self, rows: Array, deals: Array, bot_seeds: Array, observations: Array, masks: Array) -> None:
        slots = self.slots
        slots["fresh"][rows], slots["deal"][rows], slots["bot_seed"][rows] = True, deals, bot_seeds
        self._run(rows, observations, masks)

    def act(self, rows: Array, actions: Array, observations: Array, masks: Array) -> None:
        """Applies the actions of ``rows``, which must be legal: the kernel checks nothing. ``actions`` covers all
        games.
        """
        self._listed.take(actions.astype(np.intp, copy=False), out=self.slots["move"], mode="clip")
        self._run(rows, observations, masks)

    def observe(self, rows: Array, observations: Array, masks: Array) -> None:
        self.slots["move"] = NO_MOVE
        self._run(rows, observations, masks)

    def _run(self, rows: Array, observations: Array, masks: Array) -> None:
        rows = rows.astype(np.int64, copy=False)  # numpy's indices have 32 bits in a browser
        self._advance(self._setting, self._divisors, self.slots, rows, observations, masks)

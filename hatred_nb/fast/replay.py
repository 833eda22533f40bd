"""Replays games in compiled code, and records a snapshot of the position before each turn or move."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move, discard, from_hand, from_table
from hatred_nb.engine.rules import RANGES, STYLE_TRAITS, Rules
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NOBODY, Array, move_of
from hatred_nb.fast.loading import Kernel

NO_CARD = -1  # it cannot be 0, which is a joker
SIDES = max(shape.side_piles for shape in STYLE_TRAITS.values())

_NUMBERS = ("turn", "moves_made", "seat", "has_played", "has_taken", "passes", "blocked", "move", "choices")

# Cards are ranks. Seats count from the one that is to move.
SNAPSHOT = np.dtype(
    [
        *((name, "i4") for name in (*_NUMBERS, "stock_size", "stock_top", "set_aside_size")),
        *((name, "i4", (MAX_SEATS,)) for name in ("hand_size", "pile_size", "pile_top", "pile_second")),
        *((name, "i4", (MAX_SEATS, SIDES)) for name in ("side_size", "side_top")),
        ("holds", "i4", (MAX_SEATS, KING + 1)),
        ("centre", "i4", (RANGES["centre_piles"][1],)),
    ]
)

# The kinds of a *written* move, which is a ``move_of`` that holds just what the move's text does, less the suit.
# Those below SIDES play from that side pile.
FROM_HAND, FROM_PILE, TO_SIDE, ENDING, TAKING_PILE, TAKING_STOCK = range(SIDES, SIDES + 6)
FIRST_LEGAL = -1  # in a script, this stands for the first legal move

_WORDS = {ENDING: END, TAKING_PILE: TAKE_PILE, TAKING_STOCK: TAKE_STOCK}


def slot(field: str, *index: int) -> int:
    """Returns the index of a value in a snapshot that is viewed as a row of integers."""
    slots: Any = np.arange(SNAPSHOT.itemsize // 4, dtype=np.int32).view(SNAPSHOT)
    return int(slots[field][0, *index])


@lru_cache(maxsize=4096)
def written(text: str) -> int:
    """Packs a legal move's text as a written move, or returns FIRST_LEGAL for ""."""
    if not text:
        return FIRST_LEGAL
    move = Move.from_text(text)
    if move.to is None:
        return move_of(next(kind for kind, word in _WORDS.items() if word == move), 0, 0, 0)
    if move.source == "hand":
        kind = TO_SIDE if move.kind == "discard" else FROM_HAND
    else:
        kind = FROM_PILE if move.side is None else move.side - 1
    return move_of(kind, move.rank or 0, move.to - 1, move.as_rank or 0)


def move_from(code: int) -> Move:
    """Unpacks a written move, in the spelling of ``legal_moves``."""
    kind, rank, to, as_rank = code >> 12, code >> 8 & 15, (code >> 4 & 15) + 1, code & 15 or None
    if kind in _WORDS:
        return _WORDS[kind]
    if kind == TO_SIDE:
        return discard(rank, to)
    if kind == FROM_HAND:
        return from_hand(rank, to, as_rank)
    return from_table(None if kind == FROM_PILE else kind + 1, to, as_rank)


class GamesToReplay(NamedTuple):
    """Games whose moves come from ``scripts``, or from ``policies`` if there are no scripts."""

    rules: Rules
    deals: Array
    bot_seeds: Array
    starter: int | None
    policies: Array  # each seat's policy, indexed by game and then by seat
    scripts: Sequence[list[str]]  # each game's moves as text, with "" for the first legal one
    moves: Array  # each game's number of moves, which is too few to finish it if a bot lost by a fault


class Replayer(NamedTuple):
    """One style's replay kernel, and the function that makes its table."""

    kernel: Kernel
    empty_table: Callable[[Rules], Array]

    def note(
        self, games: GamesToReplay, every_move: bool, slots: Array, columns: Array, first_row: int
    ) -> Array:
        """Fills each column from its slot of the snapshots, from ``first_row`` on. Returns each game's count of rows."""
        unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
        snapshots, row_counts = np.zeros(1, SNAPSHOT), np.zeros(len(games.deals), np.int64)
        self.kernel(
            self.empty_table(games.rules),
            unshuffled,
            deck,
            games.deals,
            games.bot_seeds,
            NOBODY if games.starter is None else games.starter,
            games.policies,
            np.fromiter(map(written, chain.from_iterable(games.scripts)), np.int64),
            games.moves.astype(np.int64),
            int(every_move),
            snapshots,
            snapshots.view(np.int32),
            slots,
            columns,
            first_row,
            row_counts,
        )
        return row_counts

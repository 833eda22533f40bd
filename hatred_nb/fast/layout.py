"""What the records of both styles share. Compiled code passes a numpy record about for nothing."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatred_nb.engine.cards import DECK
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import CHOICES, OPTIONS, RANGES, Rules, twists
from hatred_nb.i18n import each_of, msg

Array = NDArray[Any]
Record = Any  # one element of an array of records; compiled code reads its fields as attributes

MAX_SEATS = RANGES["players"][1]
MAX_CARDS = len(DECK) * RANGES["decks"][1] + RANGES["jokers"][1]
NOBODY = -1
NEURONS = 32  # of a network's hidden layer; the weights have a column for each

# A table begins with its rules. A choice among words is held as its index.
OPTION_FIELDS = [(name, "i8") for name in OPTIONS]

OUTCOME = np.dtype(
    [
        ("starter", "i1"),
        ("winner", "i1"),
        ("turns", "u2"),
        ("moves", "u4"),
        ("cards_left", "u2"),
        ("blocked", "?"),
        ("stuck", "?"),  # the game ended with no pile empty
    ]
)


def aligned(dtype: np.dtype[np.void]) -> Array:
    """One zeroed record that starts on a cache line, so that no vector straddles two."""
    room = np.zeros(dtype.itemsize + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + dtype.itemsize].view(dtype)


def table_of_rules(rules: Rules, dtype: np.dtype[np.void], known_twists: Iterable[str]) -> Array:
    """An array of one table, with no cards. Rules reach a kernel in no other way, so here it can refuse them."""
    if unknown := twists(rules, apart_from=known_twists):
        text = msg(
            "The simulator and the searching bots cannot play with {options}.", options=each_of(unknown)
        )
        raise RulesError(text)
    tables = np.zeros(1, dtype)
    for name in OPTIONS:
        value = getattr(rules, name)
        tables[name] = CHOICES[name].index(value) if name in CHOICES else value
    return tables


def move_of(kind: Any, rank: Any, place: Any, counts_as: Any) -> int:
    """A move packed into one number, four bits to each part. Each style has its own kinds."""
    move: int = kind << 12 | rank << 8 | place << 4 | counts_as
    return move

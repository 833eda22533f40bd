"""Constants and numpy records that both styles share. Records are used since compiled code passes them at no cost."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatred_nb.engine.cards import DECK
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import CHOICES, OPTIONS, RANGES, Rules, variant_options
from hatred_nb.i18n import each_of, msg

Array = NDArray[Any]
Record = Any  # one element of an array of records; compiled code reads its fields as attributes

MAX_SEATS = RANGES["players"][1]
MAX_CARDS = len(DECK) * RANGES["decks"][1] + RANGES["jokers"][1]
NOBODY = -1
NEURONS = 32  # the size of a network's hidden layer; the weights have a column for each neuron

# The first fields of a table are the rules. An option whose value is a word is stored as that word's index.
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
    """Returns an array of one zeroed record that starts on a cache line, so that no vector load spans two lines."""
    buffer = np.zeros(dtype.itemsize + 64, np.uint8)
    start = -buffer.ctypes.data % 64
    return buffer[start : start + dtype.itemsize].view(dtype)


def table_of_rules(rules: Rules, dtype: np.dtype[np.void], supported_variants: Iterable[str]) -> Array:
    """Returns an array of one table with these rules and no cards.

    Rules reach a kernel only through this function, so it refuses the options that the kernels do not
    implement.
    """
    if unknown := variant_options(rules, apart_from=supported_variants):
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
    """Packs a move into one integer, with four bits for each part. Each style defines its own kinds of move."""
    move: int = kind << 12 | rank << 8 | place << 4 | counts_as
    return move

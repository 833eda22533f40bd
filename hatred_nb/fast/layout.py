"""A position and a finished game as numpy records, which compiled code passes about for nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatred_nb.engine.cards import DECK, KING
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import RANGES, Rules

Array = NDArray[Any]
Record = Any  # one element of an array of records; compiled code reads its fields as attributes

MAX_SEATS = RANGES["players"][1]
WORDS = -(-RANGES["centre_piles"][1] // 4)
MAX_CARDS = len(DECK) * RANGES["decks"][1] + RANGES["jokers"][1]
NOBODY = -1

OPTIONS = ("players", "decks", "jokers", "pile_size", "hand_size", "centre_piles", "any_start", "any_higher")

# Cards are ranks, since suits never matter. A mask has bit r set for rank r.
TABLE = np.dtype(
    [
        *((name, "i8") for name in OPTIONS),
        ("seat", "i8"),
        ("turn", "i8"),
        ("moves", "i8"),
        ("passes", "i8"),
        ("has_played", "i8"),
        ("has_taken", "i8"),
        ("blocked", "i8"),
        ("winner", "i8"),
        ("stock", "i8"),  # the stock is cards[stock:stock_end]
        ("stock_end", "i8"),
        ("needs", "i8", (WORDS,)),  # a 16-bit mask of the ranks that fit each centre pile, four to a word
        ("pile", "u2", (MAX_SEATS,)),  # a pile is cards[pile[seat]:pile_end[seat]]
        ("pile_end", "u2", (MAX_SEATS,)),
        ("size", "u2", (MAX_SEATS,)),  # of each hand
        ("hand", "u2", (MAX_SEATS,)),  # a mask of the ranks held
        ("held", "u1", (MAX_SEATS, KING + 1)),  # how many of each rank
        ("cards", "u1", (MAX_CARDS,)),  # top first
    ],
    align=True,
)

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


def empty_table(rules: Rules, dtype: np.dtype[np.void] = TABLE) -> Array:
    """An array of one table, which holds the rules and no cards."""
    tables = np.zeros(1, dtype)
    for name in OPTIONS:
        tables[name] = getattr(rules, name)
    return tables


def packed(position: Position, moves: int = 0) -> Array:
    """An array of one table, which holds this position, reached after so many moves."""
    tables = empty_table(position.rules)
    table = tables[0]
    for name in ("seat", "turn", "passes", "has_played", "has_taken", "blocked"):
        table[name] = getattr(position, name)
    table["moves"] = moves
    table["winner"] = NOBODY if position.winner is None else position.winner
    cards: list[int] = []
    for seat, (hand, pile) in enumerate(zip(position.hands, position.piles, strict=True)):
        table["pile"][seat], table["pile_end"][seat] = len(cards), len(cards) + len(pile)
        cards += [card.rank for card in pile]
        table["size"][seat] = len(hand)
        for card in hand:
            table["held"][seat, card.rank] += 1
            table["hand"][seat] |= 1 << card.rank
    table["stock"], table["stock_end"] = len(cards), len(cards) + len(position.stock)
    cards += [card.rank for card in position.stock]
    table["cards"][: len(cards)] = cards
    for place, top in enumerate(position.centre_ranks):
        table["needs"][place // 4] |= sum(1 << rank for rank in position.fitting_ranks(top)) << place % 4 * 16
    return tables

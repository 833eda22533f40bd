"""A position of the classic style as one numpy record."""

import numpy as np

from hatred_nb.engine.cards import QUEEN
from hatred_nb.engine.rules import RANGES, SHAPES
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, OPTIONS

SIDES = SHAPES["classic"].side_piles
_PLACES = RANGES["centre_piles"][1]

# Cards are ranks. Every heap lies bottom first, so that its top is at its size less one. A position that
# was set up may have more cards in a hand or a pile than a deal gives.
TABLE = np.dtype(
    [
        *((name, "i8") for name in OPTIONS),
        *((name, "i8") for name in ("seat", "turn", "moves", "passes", "has_played", "over", "winner")),
        ("generator", "u8"),
        ("stock_size", "i8"),
        ("aside_size", "i8"),
        ("tops", "i8", (_PLACES,)),  # what the top of each centre pile counts as
        ("centre_sizes", "i8", (_PLACES,)),
        ("hand_sizes", "i8", (MAX_SEATS,)),
        ("pile_sizes", "i8", (MAX_SEATS,)),
        ("side_sizes", "i8", (MAX_SEATS, SIDES)),
        ("centre", "u1", (_PLACES, QUEEN)),
        ("hands", "u1", (MAX_SEATS, MAX_CARDS)),  # the card held longest first
        ("piles", "u1", (MAX_SEATS, MAX_CARDS)),
        ("stock", "u1", (MAX_CARDS,)),
        ("aside", "u1", (MAX_CARDS,)),
        ("sides", "u1", (MAX_SEATS, SIDES, MAX_CARDS)),
    ],
    align=True,
)

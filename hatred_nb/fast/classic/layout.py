"""The numpy records and move codes of the classic style's compiled code."""

import numpy as np

from hatred_nb.engine.cards import KING, QUEEN
from hatred_nb.engine.rules import RANGES, STYLE_TRAITS, Rules
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NEURONS, OPTION_FIELDS, Array, move_of, table_of_rules

SUPPORTED_VARIANTS = ("jokers", "any_start", "any_higher")  # the options that the kernels implement

# The kinds of move. Those from 0 to 3 play from that side pile. A discard's place is a side pile.
HAND, PILE, DISCARD, END = 4, 5, 6, 7
END_TURN = move_of(END, 0, 0, 0)
WILD = KING  # in a plan, this rank stands for kings and jokers alike

SIDES = STYLE_TRAITS["classic"].side_piles
_PLACES = RANGES["centre_piles"][1]

# Cards are ranks. Each array of cards is stored bottom first, so that its top is at its size less one. A position
# that was set up may have more cards in a hand or a pile than a deal gives.
TABLE = np.dtype(
    [
        *OPTION_FIELDS,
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
        ("hands", "u1", (MAX_SEATS, MAX_CARDS)),  # each hand's cards, in the order drawn
        ("piles", "u1", (MAX_SEATS, MAX_CARDS)),
        ("stock", "u1", (MAX_CARDS,)),
        ("aside", "u1", (MAX_CARDS,)),
        ("sides", "u1", (MAX_SEATS, SIDES, MAX_CARDS)),
    ],
    align=True,
)

# A ClassicKnowledge, how many cards at the start of each hand and pile are unknown, and scratch space for dealing.
UNSEEN = np.dtype(
    [
        *((name, "i8", (KING + 1,)) for name in ("counts", "drawable", "loose")),
        ("more_loose", "i8"),
        *((name, "i8", (MAX_SEATS,)) for name in ("in_hands", "in_piles")),
        ("cards", "u1", (MAX_CARDS,)),
    ]
)


MAX_PLAYS = 30  # the most plays in one plan
NODES = 600

# A plan: the steps of one turn, and its score.
LINE = np.dtype([("score", "f8"), ("end", "i8"), ("length", "i8"), ("steps", "i8", (MAX_PLAYS + 1,))])

# Rows of ``parts``, which holds sums of features that several stops share, and each kind of stop's output weights.
SETTING, OUTPUTS, SIDE, OTHER_SIDES = 0, 1, 4, 8

# The planner's scratch space. A node is the position after some plays.
WORKSPACE = np.dtype(
    [
        ("parts", "f4", (OTHER_SIDES + SIDES, NEURONS)),
        ("scales", "f8", (3,)),  # what a pile card is worth, by kind of stop
        ("leads", "f8", (3,)),  # the score from the pile sizes alone, by kind of stop
        ("rival_sides", "i8", (SIDES,)),
        ("reaches", "i8", (SIDES,)),
        ("other_reaches", "i8", (SIDES,)),
        ("other_tops", "i8", (SIDES,)),
        ("nodes", "i8"),
        ("best", "i8"),
        ("last_step", "i8"),
        *((name, "i8", (NODES,)) for name in ("key", "hand", "centre", "stop", "parent", "step")),
        ("sides", "i8", (NODES, SIDES)),
        ("promise", "f8", (NODES,)),
    ]
)


def empty_table(rules: Rules) -> Array:
    return table_of_rules(rules, TABLE, SUPPORTED_VARIANTS)


# What a playout counts for the coach: pile cards played by the seat (or planned for its next turn), and by the others.
TALLY = np.dtype([("own_pile", "i8"), ("rival_pile", "i8")])

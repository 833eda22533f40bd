"""The numpy records and move codes of the hatred style's compiled code."""

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import RANGES, Rules
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NOBODY, OPTION_FIELDS, Array, table_of_rules

SUPPORTED_VARIANTS = ("jokers", "any_start", "any_higher")  # the options that the kernels implement

# A play is ``move_of(PLAY, ...)``, and each other move is a negative number.
PLAY, END, TAKE_PILE, TAKE_STOCK = 0, -1, -2, -3

WORDS = -(-RANGES["centre_piles"][1] // 4)

# Cards are ranks, since suits never matter. A mask has bit r set for rank r.
TABLE = np.dtype(
    [
        *OPTION_FIELDS,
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
        ("size", "u2", (MAX_SEATS,)),  # the number of cards in each hand
        ("hand", "u2", (MAX_SEATS,)),  # a mask of the ranks held
        ("held", "u1", (MAX_SEATS, KING + 1)),  # how many cards of each rank a hand has
        ("cards", "u1", (MAX_CARDS,)),  # the cards of the piles and the stock, each top first
    ],
    align=True,
)

RANK_SLOTS = 16  # room for every rank, in a row that fills a vector
# The most moves that the policy lists: natural cards, jokers and the end of the turn.
MAX_CHOICES = 2 * KING + 2 * RANGES["centre_piles"][1] + 1

# What every seat can know from the moves so far.
PUBLIC = np.dtype(
    [
        ("shown", "u1", (MAX_SEATS, KING + 1)),  # how many cards of each rank went into each hand face up
        ("shows", "u2", (MAX_SEATS,)),  # a mask of the ranks in ``shown``
        ("left", "u1", (KING + 1,)),  # how many cards of each rank are yet to be played
        ("hidden", "i2", (MAX_SEATS,)),  # how many cards of each hand are not shown
        ("may_be", "i2", (MAX_SEATS, RANK_SLOTS)),  # the most hidden cards that can have each rank
        ("lacks", "u2", (MAX_SEATS,)),  # a mask of the ranks that no hidden card can have
        ("single_plays", "u2", (MAX_SEATS,)),  # turns with one play, since the last turn with two or more
        ("greedy_seats", "u2"),  # a mask of the seats that are assumed to play as greedy does
        ("wary_seats", "u2"),  # a mask of the seats assumed to stop early, as in ``policy.plain_move``
        ("choices", "i2", (MAX_CHOICES,)),  # scratch space for the policy's candidate moves
    ],
    align=True,
)

# A card that is not known: in a seat's hand, with a mask of the ranks that it cannot be, or else at a place in ``cards``.
UNKNOWN_CARD = np.dtype([("seat", "i8"), ("barred", "i8"), ("place", "i8"), ("rank", "i8")])

LANES = 256  # how many games are played in lockstep
# The state of the games in lockstep. The last index is the game. It is one record, so that the compiler can see
# that no two fields overlap.
GAMES = np.dtype(
    [
        ("number", "u8", (LANES,)),
        ("deck", "u1", (MAX_CARDS + 1, LANES)),
        ("hands", "u1", (MAX_SEATS, KING + 1, LANES)),  # how many cards of each rank a hand has
        ("sizes", "i2", (MAX_SEATS, LANES)),
        ("tops", "i2", (MAX_SEATS, LANES)),  # where each pile's top is in the deck; negative once it is empty
        ("hand", "u1", (KING + 1, LANES)),  # ``hand``, ``size`` and ``top`` belong to the player to move
        ("size", "i2", (LANES,)),
        ("top", "i2", (LANES,)),
        ("wanted", "u1", (KING + 1, LANES)),
        *((name, "i2", (LANES,)) for name in ("stock", "live", "turns", "takes", "plays", "played", "owed")),
        *((name, "u2", (LANES,)) for name in ("row", "queue")),
        *((name, "u1", (LANES,)) for name in ("card", "fits", "moved", "swept", "open", "starter")),
    ]
)


def empty_table(rules: Rules) -> Array:
    return table_of_rules(rules, TABLE, SUPPORTED_VARIANTS)


def packed(position: Position, moves: int = 0) -> Array:
    """Returns an array of one table that holds this position, reached after ``moves`` moves."""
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


# TALLY is what a playout counts, so that the coach can say how two moves differ.
SOON = 5  # how many rounds a tally counts pile cards for, including the present round

TALLY = np.dtype(
    [
        # Kings in hand and pile when the stock runs out, or the game ends if that is sooner. Of the
        # other seats, the one with the fewest counts.
        ("own_kings", "i8"),
        ("rival_kings", "i8"),
        # Cards taken from piles in the SOON rounds: by the seat, and by all the others.
        ("own_pile", "i8"),
        ("rival_pile", "i8"),
    ]
)

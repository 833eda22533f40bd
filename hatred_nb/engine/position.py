"""Where every card lies and whose move it is: the value from which everything else starts."""

from typing import NamedTuple, TypeVar

from hatred_nb.engine.cards import ACE, Cards
from hatred_nb.engine.rules import SHAPES, Rules, shape

T = TypeVar("T")


class Position(NamedTuple):
    rules: Rules
    hands: tuple[Cards, ...]  # the card held longest first
    piles: tuple[Cards, ...]  # top first
    stock: Cards  # top first
    centre: tuple[Cards, ...]  # bottom first
    centre_ranks: tuple[int, ...]  # what each top card counts as; 0 for an empty place
    set_aside: Cards = ()
    seat: int = 0  # whose turn it is, or was when the game ended
    turn: int = 1
    has_played: bool = False
    has_taken: bool = False
    passes: int = 0  # turns in a row that count towards a blocked or a stuck table
    blocked: bool = False  # the table has been blocked, so any card may start a centre pile
    over: bool = False
    winner: int | None = None  # None in a draw too
    sides: tuple[tuple[Cards, ...], ...] = ()  # by seat, each bottom first; none in a style without them
    generator: int = 0  # the state from which the next reshuffle draws

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat]

    @property
    def pile(self) -> Cards:
        return self.piles[self.seat]

    @property
    def own_sides(self) -> tuple[Cards, ...]:
        return self.sides[self.seat] if self.sides else ()

    @property
    def cards_left(self) -> tuple[int, ...]:
        return cards_left(self.rules, tuple(map(len, self.piles)), tuple(map(len, self.hands)))

    def fitting_ranks(self, top: int) -> range:
        return fitting_ranks(self.rules, self.blocked, top)

    def decided(self) -> "Position":
        """The game is over: whoever has the fewest cards left wins, and a tie is a draw."""
        left = self.cards_left
        return self._replace(over=True, winner=left.index(min(left)) if left.count(min(left)) == 1 else None)


def fitting_ranks(rules: Rules, blocked: bool, top: int) -> range:
    """The ranks that may go on a centre pile whose top card counts as ``top`` (0 if it is empty)."""
    last = SHAPES[rules.style].last_rank
    if top == 0:
        return range(ACE, (last if rules.any_start or blocked else ACE) + 1)
    return range(top + 1, (last if rules.any_higher or top == last else top + 1) + 1)


def cards_left(rules: Rules, pile_sizes: tuple[int, ...], hand_sizes: tuple[int, ...]) -> tuple[int, ...]:
    """How many cards each seat must still be rid of, to win."""
    return (
        tuple(map(sum, zip(pile_sizes, hand_sizes, strict=True))) if shape(rules).hand_counts else pile_sizes
    )


def empty_sides(rules: Rules) -> tuple[tuple[Cards, ...], ...]:
    count = shape(rules).side_piles
    return (((),) * count,) * rules.players if count else ()


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])

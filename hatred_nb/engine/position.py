"""``Position``: where every card lies, and whose move it is."""

from dataclasses import dataclass
from typing import Any, TypeVar

from hatred_nb.engine.cards import ACE, Cards
from hatred_nb.engine.rules import STYLE_TRAITS, Rules, traits_of

T = TypeVar("T")
_new_object = object.__new__


@dataclass(slots=True, unsafe_hash=True)
class Position:
    """All the cards, hidden ones included. Making a move changes it in place, so copy one that is kept or shared."""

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

    def __new__(cls, *fields: Any, **_: Any) -> "Position":
        position = _new_object(cls)
        if len(fields) == len(cls.__slots__):  # a pickle gives every field here, and calls no __init__
            cls.__init__(position, *fields)
        return position

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, tuple(getattr(self, name) for name in self.__slots__)

    def copy(self) -> "Position":
        """Returns a copy. The fields are written out because this runs at every move, and a loop is several
        times slower.
        """
        copied = _new_object(Position)
        copied.rules = self.rules
        copied.hands = self.hands
        copied.piles = self.piles
        copied.stock = self.stock
        copied.centre = self.centre
        copied.centre_ranks = self.centre_ranks
        copied.set_aside = self.set_aside
        copied.seat = self.seat
        copied.turn = self.turn
        copied.has_played = self.has_played
        copied.has_taken = self.has_taken
        copied.passes = self.passes
        copied.blocked = self.blocked
        copied.over = self.over
        copied.winner = self.winner
        copied.sides = self.sides
        copied.generator = self.generator
        return copied

    def _replace(self, **changes: Any) -> "Position":
        copied = self.copy()
        for name, value in changes.items():
            setattr(copied, name, value)
        return copied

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

    def decide(self) -> None:
        """Ends the game. The seat with the fewest cards left wins, and a tie is a draw."""
        left = self.cards_left
        self.over = True
        self.winner = left.index(min(left)) if left.count(min(left)) == 1 else None


def fitting_ranks(rules: Rules, blocked: bool, top: int) -> range:
    """Returns the ranks that may go on a centre pile whose top card counts as ``top`` (0 if it is empty)."""
    return ranks_after(top, rules.style, rules.any_start or blocked, rules.any_higher)


def ranks_after(top: int, style: str, any_start: bool, any_higher: bool) -> range:
    last = STYLE_TRAITS[style].last_rank
    if top == 0:
        return range(ACE, (last if any_start else ACE) + 1)
    return range(top + 1, (last if any_higher or top == last else top + 1) + 1)


def cards_left(rules: Rules, pile_sizes: tuple[int, ...], hand_sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Returns how many cards each seat must still get rid of to win."""
    return (
        tuple(map(sum, zip(pile_sizes, hand_sizes, strict=True)))
        if traits_of(rules).hand_counts
        else pile_sizes
    )


def empty_sides(rules: Rules) -> tuple[tuple[Cards, ...], ...]:
    count = traits_of(rules).side_piles
    return (((),) * count,) * rules.players if count else ()


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Returns the tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)

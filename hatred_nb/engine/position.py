"""Where every card lies and whose move it is: the value from which everything else starts."""

from typing import NamedTuple, TypeVar

from hatred_nb.engine.cards import ACE, KING, Cards
from hatred_nb.engine.rules import Rules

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
    passes: int = 0  # turns in a row with no card played or taken
    blocked: bool = False  # the table has been blocked, so any card may start a centre pile
    over: bool = False
    winner: int | None = None

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat]

    @property
    def pile(self) -> Cards:
        return self.piles[self.seat]

    def fitting_ranks(self, top: int) -> range:
        return fitting_ranks(self.rules, self.blocked, top)


def fitting_ranks(rules: Rules, blocked: bool, top: int) -> range:
    """The ranks that may go on a centre pile whose top card counts as ``top`` (0 if it is empty)."""
    if top == 0:
        return range(ACE, (KING if rules.any_start or blocked else ACE) + 1)
    return range(top + 1, (KING if rules.any_higher or top == KING else top + 1) + 1)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])

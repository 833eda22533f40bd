"""The events of a game's history. Seats count from 0, and centre and side piles from 1."""

from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal

from hatred_nb.engine.cards import Card, Cards


@dataclass(frozen=True)
class _Event:
    """The base of all events. Each has ``kind`` as a field, so that a DataFrame of events has that column."""

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        """Accepts both forms that a pickle may hold: the fields by name, or as a list in their order."""
        names = (each.name for each in fields(self) if each.init)
        vars(self).update(state if isinstance(state, dict) else zip(names, state, strict=True))


@dataclass(frozen=True)
class Compared(_Event):
    """The opening comparison. ``shown`` has each seat's cards, from the top of its pile down."""

    kind: str = field(default="compared", init=False, repr=False)
    shown: tuple[Cards, ...]
    starter: int


@dataclass(frozen=True)
class Played(_Event):
    """A card went to a centre pile, where it counts as ``rank``."""

    kind: str = field(default="played", init=False, repr=False)
    seat: int
    card: Card
    to: int
    rank: int
    source: Literal["hand", "pile", "side"] = "hand"
    side: int | None = None


@dataclass(frozen=True)
class Discarded(_Event):
    """A card went from the hand to the side pile ``to``."""

    kind: str = field(default="discarded", init=False, repr=False)
    seat: int
    card: Card
    to: int


@dataclass(frozen=True)
class Took(_Event):
    """A seat took a card from its pile or the stock. ``card`` is None for those who did not see it."""

    kind: str = field(default="took", init=False, repr=False)
    seat: int
    source: Literal["pile", "stock"]
    card: Card | None


@dataclass(frozen=True, init=False)
class Refilled(_Event):
    """A seat refilled its hand from the stock. ``cards`` is None for those who did not see them."""

    kind: str = field(default="refilled", init=False, repr=False)
    seat: int
    count: int
    cards: Cards | None

    def __init__(self, seat: int, count: int, cards: Cards | None) -> None:
        own = (
            self.__dict__
        )  # nearly every turn makes one, and this is faster than a frozen dataclass's __init__
        own["seat"], own["count"], own["cards"] = seat, count, cards


@dataclass(frozen=True)
class Reshuffled(_Event):
    """The cards set aside became the stock. They are listed as they were set aside, not as they now lie."""

    kind: str = field(default="reshuffled", init=False, repr=False)
    cards: Cards


@dataclass(frozen=True)
class Finished(_Event):
    """A centre pile was completed and was set aside."""

    kind: str = field(default="finished", init=False, repr=False)
    centre_pile: int


@dataclass(frozen=True)
class Ended(_Event):
    """A turn ended. ``passed`` if no card was played, taken or discarded in it."""

    kind: str = field(default="ended", init=False, repr=False)
    seat: int
    passed: bool


@dataclass(frozen=True)
class Blocked(_Event):
    kind: str = field(default="blocked", init=False, repr=False)


@dataclass(frozen=True)
class Stuck(_Event):
    """The game stops with no pile empty: nobody has played for too long, or it is ``out_of_turns``."""

    kind: str = field(default="stuck", init=False, repr=False)
    out_of_turns: bool


@dataclass(frozen=True)
class Drawn(_Event):
    kind: str = field(default="drawn", init=False, repr=False)


@dataclass(frozen=True)
class Won(_Event):
    kind: str = field(default="won", init=False, repr=False)
    seat: int


Event = (
    Compared
    | Played
    | Discarded
    | Took
    | Refilled
    | Reshuffled
    | Finished
    | Ended
    | Blocked
    | Stuck
    | Drawn
    | Won
)
Events = tuple[Event, ...]
MAY_HIDE_CARDS = frozenset({Took, Refilled})


def seen_by(event: Event, seat: int | None) -> Event:
    """Returns the event without the cards that another seat drew from the stock."""
    if type(event) is Took and event.source == "stock" and event.seat != seat:
        return _took_unseen(event.seat)
    if type(event) is Refilled and event.seat != seat:
        return _refilled_unseen(event.seat, event.count)
    return event


# An event never changes, so each of the common ones is made once and shared. A card is given as its rank and
# suit, which are quicker to look up.


@cache
def played(seat: int, rank: int, suit: str, to: int, counts_as: int, source: Any, side: int | None) -> Played:
    return Played(seat, Card(rank, suit), to, counts_as, source, side)


@cache
def discarded(seat: int, rank: int, suit: str, to: int) -> Discarded:
    return Discarded(seat, Card(rank, suit), to)


@cache
def took(seat: int, source: Any, rank: int, suit: str) -> Took:
    return Took(seat, source, Card(rank, suit))


@cache
def ended(seat: int, passed: bool) -> Ended:
    return Ended(seat, passed)


@cache
def _took_unseen(seat: int) -> Took:
    return Took(seat, "stock", None)


@cache
def _refilled_unseen(seat: int, count: int) -> Refilled:
    return Refilled(seat, count, None)

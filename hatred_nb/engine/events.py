"""What happens in a game. Seats count from 0, and centre and side piles from 1."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from hatred_nb.engine.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class Compared:
    """The opening comparison. ``shown`` has each seat's cards, from the top of its pile down."""

    kind: ClassVar[str] = "compared"
    shown: tuple[Cards, ...]
    starter: int


@dataclass(frozen=True, slots=True)
class Played:
    """A card went to a centre pile, where it counts as ``rank``."""

    kind: ClassVar[str] = "played"
    seat: int
    card: Card
    to: int
    rank: int
    source: Literal["hand", "pile", "side"] = "hand"
    side: int | None = None


@dataclass(frozen=True, slots=True)
class Discarded:
    """A card went from the hand to the side pile ``to``."""

    kind: ClassVar[str] = "discarded"
    seat: int
    card: Card
    to: int


@dataclass(frozen=True, slots=True)
class Took:
    """``card`` is None for those who did not see it."""

    kind: ClassVar[str] = "took"
    seat: int
    source: Literal["pile", "stock"]
    card: Card | None


@dataclass(frozen=True, slots=True)
class Refilled:
    """``cards`` is None for those who did not see them."""

    kind: ClassVar[str] = "refilled"
    seat: int
    count: int
    cards: Cards | None


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The cards set aside became the stock. They are listed as they were set aside, not as they now lie."""

    kind: ClassVar[str] = "reshuffled"
    cards: Cards


@dataclass(frozen=True, slots=True)
class Finished:
    """A centre pile was completed and was set aside."""

    kind: ClassVar[str] = "finished"
    centre_pile: int


@dataclass(frozen=True, slots=True)
class Ended:
    """A turn ended. ``passed`` if no card was played, taken or discarded in it."""

    kind: ClassVar[str] = "ended"
    seat: int
    passed: bool


@dataclass(frozen=True, slots=True)
class Blocked:
    kind: ClassVar[str] = "blocked"


@dataclass(frozen=True, slots=True)
class Stuck:
    """The game stops with no pile empty: nobody has played for too long, or it is ``out_of_turns``."""

    kind: ClassVar[str] = "stuck"
    out_of_turns: bool


@dataclass(frozen=True, slots=True)
class Drawn:
    kind: ClassVar[str] = "drawn"


@dataclass(frozen=True, slots=True)
class Won:
    kind: ClassVar[str] = "won"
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


def seen_by(event: Event, seat: int | None) -> Event:
    """The event without the faces of cards that another seat drew from the stock."""
    if type(event) is Took and event.source == "stock" and event.seat != seat:
        return Took(event.seat, "stock", None)
    if type(event) is Refilled and event.seat != seat:
        return Refilled(event.seat, event.count, None)
    return event

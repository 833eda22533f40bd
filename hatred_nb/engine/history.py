"""A game's log of events, and each seat's history of it. Both are linked lists, so adding an event takes constant time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from hatred_nb.engine.events import MAY_HIDE_CARDS, Event, seen_by

_Public = tuple[Event, "_Public"] | None  # the latest event as an onlooker saw it, and those before it
_Private = (
    tuple[int, Event, "_Private"] | None
)  # a seat's latest draw: its index, the event, and the earlier draws

# The public events, how many they are, and the private ones of each seat. It holds hidden cards.
Log = tuple[_Public, int, tuple[_Private, ...]]

_new_object = object.__new__


def new_log(players: int, events: Iterable[Event] = ()) -> Log:
    return with_events((None, 0, (None,) * players), events)


def with_events(log: Log, events: Iterable[Event]) -> Log:
    """Returns the log with these events added."""
    public, length, private = log
    for event in events:
        if type(event) in MAY_HIDE_CARDS and (hidden := seen_by(event, None)) is not event:
            seat, drawn = event.seat, [*private]  # type: ignore[union-attr]
            drawn[seat] = (length, event, drawn[seat])
            private, event = tuple(drawn), hidden
        public = (event, public)
        length += 1
    return public, length, private


def history_of(log: Log, seat: int | None) -> "History":
    """Returns a seat's history, which refers to no other seat's private events."""
    history = _new_object(History)
    history._public, history._length, private = log
    history._private = None if seat is None else private[seat]
    history._listed = None
    return history


class History(Sequence[Event]):
    """Events, oldest first. ``reversed(history)`` reaches the latest without walking the rest."""

    __slots__ = ("_length", "_listed", "_private", "_public")

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._public: _Public = None
        self._private: _Private = None
        self._length = 0
        self._listed: tuple[Event, ...] | None = None
        for event in events:
            self._public = (event, self._public)
            self._length += 1

    def _all(self) -> tuple[Event, ...]:
        if self._listed is None:
            events, public, private = [], self._public, self._private
            while public is not None:
                event, public = public
                events.append(event)
            events.reverse()
            while private is not None:
                index, event, private = private
                events[index] = event
            self._listed = tuple(events)
        return self._listed

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Event]:
        public, private, index = self._public, self._private, self._length
        while public is not None:
            event, public = public
            index -= 1
            if private is not None and private[0] == index:
                _, event, private = private
            yield event

    def __iter__(self) -> Iterator[Event]:
        return iter(self._all())

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if index == -1 and self._length:
            return next(reversed(self))
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return self._all() == tuple(other) if isinstance(other, History | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self._all(),)

    def __repr__(self) -> str:
        return f"History({list(self)})"

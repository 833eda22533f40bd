"""An immutable list of events that grows in constant time, by sharing its past."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from hatred_nb.engine.events import MAY_HIDE_CARDS, Event, seen_by

_Link = tuple[Event, "_Link"] | None


class History(Sequence[Event]):
    """Events, oldest first. ``reversed(history)`` reaches the latest without walking the rest."""

    __slots__ = ("_last", "_length", "_listed")

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._last: _Link = None
        self._length = 0
        self._listed: tuple[Event, ...] | None = None
        for event in events:
            self._last = (event, self._last)
            self._length += 1

    def _then(self, events: Sequence[Event], seat: int | None) -> "History":
        longer = History.__new__(History)  # this runs for every seat at every move, so it skips __init__
        last = self._last
        for event in events:
            last = (seen_by(event, seat) if type(event) in MAY_HIDE_CARDS else event, last)
        longer._last, longer._length, longer._listed = last, self._length + len(events), None
        return longer

    def _all(self) -> tuple[Event, ...]:
        if self._listed is None:
            self._listed = tuple(reversed(self))[::-1]
        return self._listed

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Event]:
        link = self._last
        while link is not None:
            event, link = link
            yield event

    def __iter__(self) -> Iterator[Event]:
        return iter(self._all())

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if index == -1 and self._last is not None:
            return self._last[0]
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return self._all() == tuple(other) if isinstance(other, History | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self._all(),)

    def __repr__(self) -> str:
        return f"History({list(self)})"

"""Whose pages are open."""

import time
from collections import Counter

from hatred_nb.signals import Signal

AWAY_SECONDS = 30  # after which the others may hand a seat to a bot


class Presence:
    """A page is counted under its holder, or under None if it only watches."""

    def __init__(self, changed: Signal) -> None:
        self._changed = changed
        self._pages: Counter[str | None] = Counter()
        self._left: dict[str | None, float] = {}
        self._began = self.last_seen = time.monotonic()
        self._long_gone: set[str] = set()

    def come(self, holder: str | None) -> None:
        self._pages[holder] += 1
        self._long_gone.discard(holder or "")
        self._changed.emit()

    def go(self, holder: str | None) -> None:
        self._pages -= Counter([holder])
        self._left[holder] = self.last_seen = time.monotonic()
        self._changed.emit()

    def move(self, before: str | None, after: str | None) -> None:
        """A page has taken a seat, or lost it."""
        self._pages -= Counter([before])
        self.come(after)

    def pages(self, holder: str | None) -> int:
        return self._pages[holder]

    @property
    def is_empty(self) -> bool:
        return not self._pages

    def is_long_gone(self, holder: str | None) -> bool:
        return holder in self._long_gone

    def look(self, holders: list[str]) -> None:
        """Note which of these have been away too long by now."""
        before = time.monotonic() - AWAY_SECONDS
        gone = {
            each for each in holders if not self._pages[each] and self._left.get(each, self._began) < before
        }
        if gone != self._long_gone:
            self._long_gone = gone
            self._changed.emit()

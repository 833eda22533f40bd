"""A copy of what the visitor's browser stores, as items named ``kind:name``. For a pupil the server stores
them.

The page only writes the items and sends them back. Any of them may be damaged, so whoever reads one checks it.
"""

from collections.abc import Mapping
from itertools import islice

from hatred_nb.signals import Signal

MAX_ITEMS = 50_000
_MAX_KEY_LENGTH = 250


class Storage:
    """The items by kind and name, with the changes that the page has not been sent yet."""

    def __init__(self) -> None:
        self.changed = Signal()  # emitted by ``load``, and not by ``put``
        self._items: dict[str, dict[str, object]] = {}
        self._written: dict[str, object] = {}
        self._unsent: dict[str, object] = {}

    def of(self, kind: str) -> Mapping[str, object]:
        return self._items.get(kind, {})

    def items(self) -> dict[str, object]:
        return {
            f"{kind}:{name}": value for kind, items in self._items.items() for name, value in items.items()
        }

    def put(self, kind: str, name: str, value: object) -> None:
        """Stores a value, or with None deletes the item."""
        if self.of(kind).get(name) != value:
            self._set(kind, name, value)
            self._written[f"{kind}:{name}"] = self._unsent[f"{kind}:{name}"] = value

    def load(self, items: Mapping[str, object]) -> None:
        """Takes items from the page or the database. They are not sent back."""
        room = MAX_ITEMS - sum(map(len, self._items.values()))
        for key, value in islice(items.items(), max(0, room)):
            if len(key) <= _MAX_KEY_LENGTH:
                kind, _, name = key.partition(":")
                self._set(kind, name, value)
                self._written.pop(key, None)
        self.changed.emit()

    def _set(self, kind: str, name: str, value: object) -> None:
        if value is None:
            self._items.get(kind, {}).pop(name, None)
        else:
            self._items.setdefault(kind, {})[name] = value

    def resend(self) -> None:
        """Marks all our changes as unsent, since the page may have missed some."""
        self._unsent = self._written | self._unsent

    def take_unsent(self) -> dict[str, object]:
        unsent, self._unsent = self._unsent, {}
        return unsent


def as_mapping(value: object) -> Mapping[str, object]:
    return value if isinstance(value, dict) else {}

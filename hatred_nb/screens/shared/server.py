"""What shared tables and classes need of the server that holds them."""

from typing import Any, NamedTuple, Protocol

from hatred_nb.i18n import HatredError
from hatred_nb.screens.elements import Invitation


class StoreError(HatredError):
    """Nothing was written, and what was stored before is as it was."""


class Item(NamedTuple):
    """A JSON value, or None to delete the item. It is deleted by itself once it ``expires``."""

    kind: str
    owner: str
    name: str
    value: Any
    expires: float | None = None


class Store(Protocol):
    def read(self, kind: str, owner: str, name: str | None = None) -> dict[str, Any]:
        """The values by name: all of the owner's, or the one that is named."""

    def write(self, *items: Item, dropping: str | None = None) -> None:
        """All or nothing. ``dropping`` deletes all that belongs to this owner, or to ``<owner>/<anything>``."""

    def count(self, kind: str) -> int: ...


class Links(Protocol):
    @property
    def base(self) -> str:
        """The site's own path, such as "/" or "/cards/"."""

    def invitation(self, path: str) -> Invitation:
        """The address of a path below the base, as others can reach it."""

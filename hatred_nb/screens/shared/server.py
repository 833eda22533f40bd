"""What shared tables and classes need of the server that holds them."""

from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar, get_type_hints

from hatred_nb.i18n import HatredError, msg
from hatred_nb.screens.elements import Invitation
from hatred_nb.screens.protocol import fits

T = TypeVar("T")
_field_types = cache(get_type_hints)


class StoreError(HatredError):
    """Nothing was written, and what was stored before is as it was."""


class DamagedRecord(HatredError):
    def __init__(self) -> None:
        super().__init__(msg("Its record on the server is damaged, and has been left as it is."))


def from_record(kind: type[T], record: object) -> T:
    """The dataclass that was stored as this JSON object. Only a field with a plain default may be missing."""
    types = _field_types(kind)  # type: ignore[arg-type]
    needed = {name for name in types if not hasattr(kind, name)}
    if not (isinstance(record, dict) and needed <= record.keys() <= types.keys()):
        raise DamagedRecord
    if not all(fits(value, types[name]) for name, value in record.items()):
        raise DamagedRecord
    return kind(**record)


class Item(NamedTuple):
    """A JSON value, or None to delete the item. It is deleted by itself once it ``expires``."""

    kind: str
    owner: str
    name: str
    value: Any
    expires: float | None = None


class Store(Protocol):
    write_failure: StoreError | None  # why a recent write was refused

    def read(self, kind: str, owner: str, name: str | None = None) -> dict[str, Any]:
        """The values by name: all of the owner's, or the one that is named. One that is not JSON is None."""

    def write(self, *items: Item, dropping: str | None = None) -> None:
        """All or nothing. ``dropping`` deletes all that belongs to this owner, or to ``<owner>/<anything>``."""

    def count(self, kind: str) -> int: ...


class Links(Protocol):
    @property
    def base(self) -> str:
        """The site's own path, such as "/" or "/cards/"."""

    def invitation(self, path: str) -> Invitation:
        """The address of a path below the base, as others can reach it."""

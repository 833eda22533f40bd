"""Checking the kind of an argument."""

from typing import Any, TypeVar

from hatred_nb.i18n import HatredError, msg

T = TypeVar("T")


def expect(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise HatredError(
            msg(
                "{name} must be {wanted}, not {given}.",
                name=name,
                wanted=kind.__name__,
                given=type(value).__name__,
            )
        )
    return value


def as_int(value: Any) -> Any:
    """A float that is exactly a whole number, such as ``1e6``, as an int. All else is left for its own check."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value

"""Checking the kind of an argument."""

from typing import TypeVar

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

"""Checks the types of arguments."""

from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from hatred_nb.i18n import HatredError, msg

T = TypeVar("T")


def expect(value: object, kind: type[T], name: str) -> T:
    """Returns the value if it has this type, or else raises a HatredError that names the argument."""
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
    """Converts a float that is a whole number, such as ``1e6``, to an int. Any other value is returned unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value


def has_type(value: object, kind: Any) -> bool:
    """Returns whether a JSON value matches this type annotation."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(has_type(value, part) for part in parts)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if origin is list:
        return isinstance(value, list) and all(has_type(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(has_type(item, parts[1]) for item in value.values())
    assert kind in (object, str, int, float, bool, NoneType), kind
    return kind is object or type(value) is kind or (kind is float and type(value) is int)

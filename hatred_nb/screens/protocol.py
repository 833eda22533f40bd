"""What a page may ask of a screen, and how requests and states travel.

A request travels as ``{"do": name, ...fields}``. The front end's types are generated from these classes
and from the screens' states, by ``tools/frontend_types.py``.
"""

import json
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say

Text = Phrase | str  # a phrase is put into the viewer's language as it is sent

REQUESTS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True)
class Request:
    """``class PlayMove(Request, do="move")`` is a frozen dataclass that travels under that name."""

    do: ClassVar[str]

    def __init_subclass__(cls, *, do: str) -> None:
        if do in REQUESTS and REQUESTS[do].__qualname__ != cls.__qualname__:
            raise TypeError(f"{REQUESTS[do].__name__} already travels as {do!r}")
        cls.do, REQUESTS[do] = do, cls
        dataclass(frozen=True)(cls)


class BadRequest(HatredError):
    """Not a request that any page of ours sends."""


def read_request(sent: object) -> Request:
    name = sent.get("do") if isinstance(sent, dict) else None
    if not (isinstance(sent, dict) and isinstance(name, str) and name in REQUESTS):
        raise BadRequest(msg("There is no request “{name}”. Reload the page.", name=quoted(name)))
    values = {field: sent.get(field) for field in field_types(name)}
    for field, kind in field_types(name).items():
        if not fits(values[field], kind):
            raise BadRequest(
                msg("The request “{name}” has a bad “{field}”. Reload the page.", name=name, field=field)
            )
    return REQUESTS[name](**values)


@cache
def field_types(name: str) -> dict[str, Any]:
    hints = get_type_hints(REQUESTS[name])
    return {field: kind for field, kind in hints.items() if get_origin(kind) is not ClassVar}


def fits(value: object, kind: Any) -> bool:
    """Whether a JSON value has this type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, parts[1]) for item in value.values())
    assert kind in (object, str, int, float, bool, NoneType), kind
    return kind is object or type(value) is kind or (kind is float and type(value) is int)


def as_json(message: object, lang: str) -> str:
    """A state or an answer as it travels, with its phrases in words."""

    def plain(value: Any) -> object:
        if hasattr(value, "_words"):
            return say(value, lang)
        if isinstance(value, Request):
            return {"do": value.do, **vars(value)}
        return {name: field for name, field in vars(value).items() if field}  # an answer

    return json.dumps(message, default=plain, separators=(",", ":"), allow_nan=False)

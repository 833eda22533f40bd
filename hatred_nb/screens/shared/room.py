"""A page with no felt: waiting for friends, joining a class, the projector, or a word of refusal."""

from typing import Literal, NotRequired, TypedDict

from hatred_nb.engine.records.names import LONGEST_NAME
from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Invitation, Results, Setting
from hatred_nb.screens.protocol import Request, Text


class TextForm(TypedDict):
    """The page sends the request with the typed ``value``."""

    request: Request
    label: Text
    value: str
    submit: Text
    longest: int


class Person(TypedDict):
    name: Text
    status: Text | None
    present: bool
    setting: NotRequired[Setting]


class RoomState(TypedDict):
    kind: Literal["room"]
    title: Text
    lines: list[Text]
    join: TextForm | None
    invitation: Invitation | None
    people: list[Person]
    other: TextForm | None  # a lesser form
    results: Results | None
    large: bool  # for a projector


def room(title: Text, *lines: Text) -> RoomState:
    return RoomState(
        kind="room",
        title=title,
        lines=list(lines),
        join=None,
        invitation=None,
        people=[],
        other=None,
        results=None,
        large=False,
    )


def name_form(request: Request, name: str, submit: Text) -> TextForm:
    return TextForm(request=request, label=msg("Your name"), value=name, submit=submit, longest=LONGEST_NAME)

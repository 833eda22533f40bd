"""The requests of a shared table, and the state of a page without cards, such as a waiting room or a notice."""

from typing import Literal, NotRequired, TypedDict

from hatred_nb.engine.records.fields import MAX_NAME_LENGTH
from hatred_nb.i18n import msg
from hatred_nb.screens.protocol import Invitation, Request, Setting, Text


class Join(Request, do="join"):
    """Take a seat, or a place in a class, under this name."""

    value: str


class Rename(Request, do="rename"):
    value: str


class SeatBot(Request, do="seat-bot"):
    """Give a spare seat to a bot, or with "" keep it for a person."""

    seat: int
    value: str


class AskTakeBack(Request, do="ask-take-back"): ...


class AnswerTakeBack(Request, do="answer-take-back"):
    agree: bool


class Resign(Request, do="resign"): ...


class Rematch(Request, do="rematch"): ...


class CancelRematch(Request, do="cancel-rematch"): ...


class HandToBot(Request, do="hand-to-bot"):
    seat: int


class ReclaimSeat(Request, do="reclaim"): ...


class MoveSeat(Request, do="move-seat"): ...


class SetSound(Request, do="sound"):
    value: bool


class TextForm(TypedDict):
    """A form with one text field. The page sends the request with the typed ``value``."""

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
    other: TextForm | None  # a secondary form, such as the one for changing one's name


def room(title: Text, *lines: Text) -> RoomState:
    return RoomState(
        kind="room",
        title=title,
        lines=list(lines),
        join=None,
        invitation=None,
        people=[],
        other=None,
    )


def name_form(request: Request, name: str, submit: Text) -> TextForm:
    return TextForm(
        request=request, label=msg("Your name"), value=name, submit=submit, longest=MAX_NAME_LENGTH
    )

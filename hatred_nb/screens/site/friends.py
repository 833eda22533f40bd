"""The way from the start page to a table with a friend, where there is a server to hold one."""

import os
from typing import NamedTuple, TypedDict

from hatred_nb.i18n import Message, msg
from hatred_nb.screens.protocol import Request, Text

NO_SERVER = msg(
    "Playing by link needs the command “hatred play”, whose server holds the cards. "
    "Here you can play at one device: choose “Person” for both players."
)
ON_BINDER = msg(
    "On Binder a link to this server would hold its token, which lets anyone run code here. "
    "To play a friend, start “hatred play” on a computer of your own."
)


def is_on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ


class PlayFriend(Request, do="friend"): ...


class Friends(NamedTuple):
    """``base`` is the path of the server that holds shared tables. Without one, ``refusal`` says why."""

    base: str | None = None
    refusal: Message = NO_SERVER


NO_FRIENDS = Friends()


class OpenTable(TypedDict):
    """One of the visitor's shared tables, as the server lists them."""

    id: str
    path: str
    label: Text
    detail: Text
    isYourTurn: bool

"""The small things that states are made of: buttons, settings and dialogs."""

from collections.abc import Sequence
from typing import NotRequired, Required, TypedDict

from hatred_nb.screens.protocol import Request, Text

Value = str | int | float | bool


class SizeLimit(TypedDict):
    """The page checks it too, since a message of many megabytes would drop the socket."""

    maxBytes: int
    tooLarge: Text


class Button(TypedDict, total=False):
    request: Required[Request]
    label: Required[Text]
    detail: Text
    primary: bool
    playable: bool  # the way onward, which keys and browser checks treat as they do a card
    disabled: bool
    current: bool
    leadsOn: bool  # focus goes on to the cards, and does not stay on the button
    confirm: Text | None  # a question to ask first
    meanwhile: "Button"  # stands in its place until the moves have been shown
    file: SizeLimit  # the page lets a file be chosen, and sends it as the request's ``data``


class Setting(TypedDict):
    """A switch, or with ``options`` a list. The page sends the request with the new ``value``."""

    request: Request
    label: Text
    value: Value
    options: NotRequired[Sequence[tuple[Value, Text]]]


class PasteBox(TypedDict):
    label: Text
    submit: Text
    limit: SizeLimit


class CardRow(TypedDict):
    title: Text
    cards: list[tuple[str, str]]  # each card's face and spoken name


class RuleLine(TypedDict):
    text: Text
    mark: Text | None


class ArticleSection(TypedDict):
    title: Text
    rules: list[RuleLine]


class Article(TypedDict):
    preface: Text
    sections: list[ArticleSection]


class Invitation(TypedDict):
    link: str
    code: list[str]  # its QR code, as rows of 0 and 1
    warning: Text | None  # if others cannot reach the link


class Dialog(TypedDict, total=False):
    title: Required[Text]
    text: Text
    lines: list[Text]  # after the rows
    rows: list[tuple[Text, Text]]
    article: Article
    spread: list[CardRow]
    copy: str  # text to copy
    link: str  # the same, but an address, which may be relative to the page
    onlyHere: Text  # said of a link to localhost
    invitation: Invitation
    paste: PasteBox
    buttons: list[Button]
    dismiss: Text  # the label of a button that only puts the dialog away
    escape: Request  # what the Escape key asks for
    cheer: bool
    compact: bool
    aside: bool  # leaves the centre and the hand in sight


class Results(TypedDict):
    title: Text
    head: list[Text]
    rows: list[list[Text]]


class Download(TypedDict):
    name: str
    type: str
    text: str

"""What a page may ask of a screen, and how requests and states travel.

A request travels as ``{"do": name, ...fields}``. The front end's types are generated from these classes
and from the screens' states, by ``tools/frontend_types.py``.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import (
    Any,
    ClassVar,
    NamedTuple,
    NotRequired,
    Protocol,
    Required,
    TypedDict,
    TypeVar,
    dataclass_transform,
    get_origin,
    get_type_hints,
)

from hatred_nb.arguments import has_type
from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say
from hatred_nb.jobs import failure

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
        if not has_type(values[field], kind):
            raise BadRequest(
                msg("The request “{name}” has a bad “{field}”. Reload the page.", name=name, field=field)
            )
    return REQUESTS[name](**values)


@cache
def field_types(name: str) -> dict[str, Any]:
    hints = get_type_hints(REQUESTS[name])
    return {field: kind for field, kind in hints.items() if get_origin(kind) is not ClassVar}


def as_json(message: object, lang: str) -> str:
    """A state or an answer as it travels, with its phrases in words."""

    def plain(value: Any) -> object:
        if hasattr(value, "_words"):
            return say(value, lang)
        if isinstance(value, Request):
            return {"do": value.do, **vars(value)}
        return {name: field for name, field in vars(value).items() if field}  # an answer

    return json.dumps(message, default=plain, separators=(",", ":"), allow_nan=False)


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


class ResultsTable(TypedDict):
    title: Text
    head: list[Text]
    rows: list[list[Text]]


class Download(TypedDict):
    name: str
    type: str
    text: str


class Links(Protocol):
    @property
    def base(self) -> str:
        """The site's own path, such as "/" or "/cards/"."""

    def invitation(self, path: str) -> Invitation:
        """The address of a path below the base, as others can reach it."""


R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Answer:
    """A ``refused`` request has changed nothing. A ``fault`` is a mistake of ours, in Python or in the page."""

    notice: Text | None = None
    refused: bool = False
    fault: bool = False
    dialog: Dialog | None = None
    download: Download | None = None
    goto: str | None = None  # another page to open


class Route(NamedTuple):
    kind: type[Request]
    answer: Callable[[Any], Answer | None]
    revision: int | None


def on(kind: type[R], answer: Callable[[R], Answer | None], *, at: int | None = None) -> Route:
    """With ``at``, only a request that was made on that revision of the screen counts."""
    return Route(kind, answer, at)


class Screen(Protocol):
    def routes(self) -> Iterable[Route]:
        """What the viewer may ask now. Of two routes for one request, the first serves."""

    def redraw(self) -> None:
        """Show the state as it stands, to a page that may have missed any of those before."""


def dispatch(sent: object, routes: Iterable[Route]) -> Answer:
    """Answer whatever a page has sent. It never raises."""

    def follow_route() -> Answer | None:
        request = read_request(sent)
        revision = sent.get("revision") if isinstance(sent, Mapping) else None
        route = next((route for route in routes if route.kind is type(request)), None)
        if route is None or route.revision not in (None, revision):
            return Answer(refused=True)
        return route.answer(request)

    return answer_from(follow_route)


def answer_from(work: Callable[[], Answer | None]) -> Answer:
    """What the work returns, or its error as an answer."""
    try:
        return work() or Answer()
    except HatredError as error:
        return Answer(error, refused=True, fault=isinstance(error, BadRequest))
    except Exception as error:
        return Answer(failure(error), fault=True)

"""What passes between a page and a screen: requests, answers, and the buttons and dialogs that states are made
of.

A request is sent as ``{"do": name, ...fields}``. ``tools/frontend_types.py`` generates the front end's types
from these classes and from the screens' states.
"""

import base64
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import (
    Any,
    ClassVar,
    Literal,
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
from hatred_nb.i18n import HatredError, Message, Phrase, msg, quoted, say
from hatred_nb.jobs import failure

Text = Phrase | str  # a phrase is translated into the viewer's language when it is sent

REQUESTS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True)
class Request:
    """The base of all requests. ``class PlayMove(Request, do="move")`` is a frozen dataclass that is sent under
    that name.
    """

    do: ClassVar[str]

    def __init_subclass__(cls, *, do: str) -> None:
        if do in REQUESTS and REQUESTS[do].__qualname__ != cls.__qualname__:
            raise TypeError(f"{REQUESTS[do].__name__} already travels as {do!r}")
        cls.do, REQUESTS[do] = do, cls
        dataclass(frozen=True)(cls)


class BadRequest(HatredError):
    """The request is unknown or has a bad field, so it did not come from our own page."""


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


@lru_cache(maxsize=4096)
def _label(text: str, lang: str) -> str:
    """Translates a message without arguments. Every state has dozens of the same ones."""
    return say(msg(text), lang)


def as_json(message: object, lang: str) -> str:
    """Returns a state or an answer as JSON, with its messages translated into ``lang``."""

    def plain(value: Any) -> object:
        if type(value) is Message and not value.args:
            return _label(value.text, lang)
        if hasattr(value, "_words"):
            return say(value, lang)
        if isinstance(value, Request):
            return {"do": value.do, **vars(value)}
        # An Answer is sent without its empty fields.
        return {name: field for name, field in vars(value).items() if field}

    return json.dumps(message, default=plain, separators=(",", ":"), allow_nan=False, check_circular=False)


Value = str | int | float | bool


class SizeLimit(TypedDict):
    """A file's size limit. The page checks it too, since a message of many megabytes would close the socket."""

    maxBytes: int
    tooLarge: Text


# The names of the icons in frontend/common/icons.js.
Icon = Literal[
    "add", "again", "back", "book", "bot", "calendar", "cards", "chart", "check", "clock", "close", "copy",
    "delete", "down", "download", "edit", "eye", "first", "flag", "forward", "hint", "last", "learn",
    "link", "list", "lock", "menu", "open", "pause", "people", "person", "play", "print", "review",
    "screen", "settings", "share", "trophy", "undo", "up", "upload",
]  # fmt: skip


def uploaded_bytes(data: str, max_bytes: int) -> bytes:
    """Decodes a file that the page has sent. One that is too large is cut, but stays over the limit."""
    try:
        return base64.b64decode(data[: max_bytes * 2])
    except ValueError:
        raise BadRequest(msg("The file did not arrive whole. Try again.")) from None


class Button(TypedDict, total=False):
    request: Required[Request]
    label: Required[Text]
    detail: Text
    icon: Icon
    primary: bool  # the page's one main action
    danger: bool  # it deletes something, or gives it up
    playable: bool  # keys and browser tests treat it as the next card to click
    disabled: bool
    current: bool
    leadsOn: bool  # after a click, the focus moves to the cards
    confirm: Text | None  # a question to ask first
    meanwhile: "Button"  # the button to show instead while moves are still being animated
    file: SizeLimit  # if set, the page asks for a file, and sends it as the request's ``data``


class Setting(TypedDict):
    """A switch, or with ``options`` a list. The page sends the request with the new ``value``."""

    request: Request
    label: Text
    value: Value
    options: NotRequired[Sequence[tuple[Value, Text]]]


class Menu(TypedDict):
    """A button that opens a list of rarely used buttons and settings."""

    label: Text
    buttons: list[Button]
    settings: list[Setting]


class PasteBox(TypedDict):
    """The form that opens a saved game, from a file or from pasted text."""

    choose: Text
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
    warning: Text | None  # a warning, if others cannot reach the link


class ResultsTable(TypedDict):
    title: Text
    head: list[Text]
    rows: list[list[Text]]


class CoachVerdict(TypedDict):
    """The coach's line in a game's ending. The page sends ``request`` by itself once the ending is on screen."""

    text: Text
    isReady: bool
    request: Request | None
    button: Button | None


class Dialog(TypedDict, total=False):
    title: Required[Text]
    text: Text
    lines: list[Text]  # lines of text after the rows
    rows: list[tuple[Text, Text]]
    sheet: ResultsTable  # a match's score, whose last row has the totals
    verdict: CoachVerdict
    article: Article
    spread: list[CardRow]
    copy: str  # text to copy
    message: Text  # a line to copy and send
    link: str  # an address to copy after the message, which may be relative to the page
    onlyHere: Text  # a warning to show if the link is to localhost
    invitation: Invitation
    paste: PasteBox
    buttons: list[Button]
    dismiss: Text  # the label of the button that closes a game's ending
    reopen: Text  # and of the one that shows it again
    escape: Request  # what the Escape key asks for
    cheer: bool
    compact: bool
    aside: bool  # whether to place the dialog clear of the centre and the hand


class Download(TypedDict):
    name: str
    type: str
    text: str


class Links(Protocol):
    """The server's addresses, which screens need for links and invitations."""

    @property
    def base(self) -> str:
        """The site's own path, such as "/" or "/cards/"."""

    def invitation(self, path: str) -> Invitation:
        """Returns the link that others can use to reach a path below the base."""


R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Answer:
    """The reply to a request. A ``refused`` one has changed nothing. A ``fault`` is a bug, in Python or in the page."""

    notice: Text | None = None
    refused: bool = False
    fault: bool = False
    dialog: Dialog | None = None
    download: Download | None = None
    goto: str | None = None  # another page to open
    needs: list[str] | None = None  # stored items that the page must send whole, before it asks again


class Route(NamedTuple):
    kind: type[Request]
    answer: Callable[[Any], Answer | None]
    revision: int | None


def on(kind: type[R], answer: Callable[[R], Answer | None], *, at: int | None = None) -> Route:
    """Returns a route. With ``at``, it refuses a request that was made on any other revision of the screen."""
    return Route(kind, answer, at)


class Screen(Protocol):
    """Anything that a ``Connection`` can show on a page."""

    def routes(self) -> Iterable[Route]:
        """Yields the requests that are allowed now, with their handlers. Of two routes for one request, the
        first is used.
        """

    def redraw(self) -> None:
        """Shows the whole current state, for a page that may have missed earlier ones."""


def dispatch(sent: object, routes: Iterable[Route]) -> Answer:
    """Calls the handler for whatever a page has sent, and returns the answer. It never raises."""

    def follow_route() -> Answer | None:
        request = read_request(sent)
        revision = sent.get("revision") if isinstance(sent, Mapping) else None
        route = next((route for route in routes if route.kind is type(request)), None)
        if route is None or route.revision not in (None, revision):
            return Answer(refused=True)
        return route.answer(request)

    return answer_from(follow_route)


def answer_from(work: Callable[[], Answer | None]) -> Answer:
    """Calls ``work``, and turns any error into an answer."""
    try:
        return work() or Answer()
    except HatredError as error:
        return Answer(error, refused=True, fault=isinstance(error, BadRequest))
    except Exception as error:
        return Answer(failure(error), fault=True)

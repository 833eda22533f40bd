"""Leading a request to the part of a screen that answers it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from hatred_nb.i18n import HatredError
from hatred_nb.jobs import failure
from hatred_nb.screens.elements import Dialog, Download
from hatred_nb.screens.protocol import BadRequest, Request, Text, read_request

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

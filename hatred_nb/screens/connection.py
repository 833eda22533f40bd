"""One page's conversation with one screen. A host only carries its messages, which are JSON text."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import TypedDict

from hatred_nb.jobs import Runner
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Download
from hatred_nb.screens.memory import Stored
from hatred_nb.screens.protocol import Request, as_json
from hatred_nb.screens.routes import Answer, Route, Screen, dispatch, on
from hatred_nb.screens.settings import Settings


class Refresh(Request, do="refresh"):
    """The link was broken, so anything may have been lost."""


class Work(Request, do="work"):
    """Go on with a long job. The page asks a step at a time, so that it can ask for other things between."""


class Message(TypedDict, total=False):
    """Whatever is not a state. Nothing is ever drawn from ``keep``, which may hold a whole game."""

    id: str
    answer: Answer
    more: bool  # the page should send Work
    keep: dict[str, object]
    download: Download


class Connection:
    """Make a screen with ``context``, and then ``open`` it. Each request gets one answer, after its states."""

    def __init__(
        self,
        show: Callable[[str], None],
        send: Callable[[str], None],
        settings: Settings,
        runner: Runner,
        first_revision: int = 1,
    ) -> None:
        self._show, self._send = show, send
        self.context = Context(
            self._show_state, self._offer, settings, runner=runner, revisions=count(first_revision)
        )
        self._screen: Screen | None = None
        self._shown = 0

    def open(self, screen: Screen) -> None:
        self._screen = screen
        self.context.settings.changed.connect(screen.redraw)
        screen.redraw()

    def receive(self, sent: object) -> None:
        self.answer(sent, dispatch(sent, self._routes()))

    def answer(self, sent: object, answer: Answer) -> None:
        self._send_kept()
        name = sent.get("id") if isinstance(sent, dict) else None
        self._tell({"id": str(name)[:100], "answer": answer, "more": self.context.runner.needs_prompting})

    def _routes(self) -> Iterator[Route]:
        yield on(Stored, lambda request: self.context.memory.hear(request.items))
        yield on(Refresh, self._refresh)
        yield on(Work, lambda _: self.context.runner.work())
        if self._screen:
            yield from self._screen.routes()

    def _refresh(self, _: Refresh) -> None:
        self.context.memory.send_again()
        if self._screen:
            self._screen.redraw()

    def _show_state(self, state: Mapping[str, object]) -> None:
        self._shown += 1  # a host may pass on only a state that differs from the last
        lang = self.context.settings.lang
        self._show(as_json({**state, "lang": lang, "serial": self._shown}, lang))
        self._send_kept()

    def _send_kept(self) -> None:
        if items := self.context.memory.take_unsent():
            self._tell({"keep": items})

    def _offer(self, download: Download) -> None:
        self._tell({"download": download})

    def _tell(self, message: Message) -> None:
        self._send(as_json(message, self.context.settings.lang))

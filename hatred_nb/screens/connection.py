"""Joins one page to one screen: it receives requests, and sends answers and states. A host only carries the JSON."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypedDict, TypeVar

from hatred_nb.jobs import Job, Runner, Task
from hatred_nb.screens.context import Context, OrElse, Settings, refusal, start_job
from hatred_nb.screens.protocol import (
    Answer,
    Download,
    Request,
    Route,
    Screen,
    answer_from,
    as_json,
    dispatch,
    on,
)

T = TypeVar("T")
_Reply = Callable[[Answer], None]
_MAX_RESTORED = 60  # the most requests in a Restore; the largest form needs about forty


class Stored(Request, do="stored"):
    """The items in the browser's storage, or those that another tab has changed. A null is a deleted item."""

    items: dict[str, object]


class Refresh(Request, do="refresh"):
    """Asks for the state again after a broken connection, in which any message may have been lost."""


class Work(Request, do="work"):
    """Continues a long job. The page asks for one step at a time, so that it can send other requests in between."""


class Restore(Request, do="restore"):
    """Brings a new screen to what the page still shows, by repeating these requests after a reconnect.

    They are its hello, and then the ``restore`` of its last state. Each is made once the jobs of those before it
    are done, and the first that is refused ends them. Only the last state is sent, marked as ``restored``.
    """

    requests: list[object]


class PageMessage(TypedDict, total=False):
    """A message to the page that is not a state. ``keep`` has items to store, and the page never draws from them."""

    id: str
    answer: Answer
    more: bool  # the page should send Work
    keep: dict[str, object]
    download: Download


class _PageJobs:
    """Wraps the host's runner, to track the jobs that one page has started."""

    def __init__(self, runner: Runner, on_end: Callable[[], None]) -> None:
        self._runner, self._on_end = runner, on_end
        self.running: set[Task[Any]] = set()

    def start(self, task: Task[Any]) -> None:
        self.running.add(task)
        task.ended.connect(partial(self.running.discard, task))
        task.ended.connect(self._on_end)
        self._runner.start(task)

    @property
    def has_pending_work(self) -> bool:
        return self._runner.has_pending_work

    def work(self) -> None:
        self._runner.work()


class _Queued(NamedTuple):
    work: Callable[[], Answer | None]
    reply: _Reply | None
    is_ready: Callable[[], bool] = lambda: True


class Connection:
    """Connects one page to one screen. Create the screen with ``context``, and then ``open`` it.

    Requests are answered in order, each after its states.
    """

    def __init__(
        self,
        show: Callable[[str], None],
        send: Callable[[str], None],
        settings: Settings,
        runner: Runner,
        first_revision: int = 1,
        max_moves: int | None = None,
    ) -> None:
        self._show, self._send = show, send
        self._jobs = _PageJobs(runner, self._serve)
        self.context = Context(
            self._show_state,
            self._offer,
            settings,
            runner=self._jobs,
            wait_for=self._wait_for,
            max_moves=max_moves,
            revisions=count(first_revision),
        )
        self._screen: Screen | None = None
        self._shown = 0
        self._queue: deque[_Queued] = deque()
        self._is_serving = False
        self._reply: _Reply | None = None  # replies to the request that is being served
        self._is_restoring = False
        self._held_state: Mapping[str, object] | None = None  # the latest state, while restoring

    @property
    def waiting(self) -> int:
        """How many requests have yet to be answered."""
        return len(self._queue)

    def open(self, screen: Screen) -> None:
        self._screen = screen
        self.context.settings.changed.connect(screen.redraw)
        screen.redraw()

    def close(self) -> None:
        """Cancels the page's waiting requests and running jobs."""
        self._queue.clear()
        for task in list(self._jobs.running):
            task.cancel()

    def receive(self, sent: object) -> None:
        self._queue.append(_Queued(lambda: dispatch(sent, self._routes()), self._reply_to(sent)))
        self._serve()

    def refuse(self, sent: object, answer: Answer) -> None:
        self._queue.append(_Queued(lambda: answer, self._reply_to(sent)))
        self._serve()

    def _reply_to(self, sent: object) -> _Reply:
        name = str(sent.get("id") if isinstance(sent, dict) else None)[:100]

        def reply(answer: Answer) -> None:
            self._send_stored_items()
            self._tell({"id": name, "answer": answer, "more": self._jobs.has_pending_work})

        return reply

    def _serve(self) -> None:
        if self._is_serving:
            return
        self._is_serving = True
        try:
            while self._queue and self._queue[0].is_ready():
                work, self._reply, _ = self._queue.popleft()
                answer = answer_from(work)
                if reply := self._take_reply():
                    reply(answer)
        finally:
            self._is_serving, self._reply = False, None

    def _take_reply(self) -> _Reply | None:
        reply, self._reply = self._reply, None
        return reply

    def _wait_for(
        self, job: Job[T], then: Callable[[T], Answer | None], or_else: OrElse = refusal
    ) -> Answer | None:
        task, go_on = start_job(self._jobs, job, then, or_else)
        if not task.is_running:
            return go_on()
        self._queue.appendleft(_Queued(go_on, self._take_reply(), lambda: not task.is_running))
        return None

    def _routes(self) -> Iterator[Route]:
        yield on(Stored, lambda request: self.context.storage.load(request.items))
        yield on(Refresh, self._refresh)
        yield on(Work, lambda _: self._jobs.work())
        yield on(Restore, self._restore)
        if self._screen:
            yield from self._screen.routes()

    def _refresh(self, _: Refresh) -> None:
        self.context.storage.resend()
        if self._screen:
            self._screen.redraw()

    def _restore(self, request: Restore) -> None:
        reply, remaining = self._take_reply(), request.requests[:_MAX_RESTORED]
        self._is_restoring = True

        def repeat() -> Answer:
            routes = self._screen.routes() if self._screen else ()
            return dispatch(remaining.pop(0), (route._replace(revision=None) for route in routes))

        def go_on(answer: Answer) -> None:
            is_done = not remaining or answer.refused or answer.fault
            step = (
                _Queued(partial(self._finish_restoring, answer), reply) if is_done else _Queued(repeat, go_on)
            )
            self._queue.appendleft(step._replace(is_ready=lambda: not self._jobs.running))

        go_on(Answer())

    def _finish_restoring(self, last: Answer) -> Answer:
        state, self._held_state, self._is_restoring = self._held_state, None, False
        if state:
            self._show_state({**state, "restored": True})
        return Answer(needs=last.needs)

    def _show_state(self, state: Mapping[str, object]) -> None:
        if self._is_restoring:
            self._held_state = state
            return
        self._shown += 1  # the serial makes each state differ, since a host may drop one that equals the last
        lang = self.context.settings.lang
        self._show(as_json({**state, "lang": lang, "serial": self._shown}, lang))
        self._send_stored_items()

    def _send_stored_items(self) -> None:
        if items := self.context.storage.take_unsent():
            self._tell({"keep": items})

    def _offer(self, download: Download) -> None:
        self._tell({"download": download})

    def _tell(self, message: PageMessage) -> None:
        self._send(as_json(message, self.context.settings.lang))

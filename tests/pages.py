"""Stand-ins for the browser, which send requests to a screen and record all that it sends back."""

import base64
import json

from hatred_nb.jobs import InThisThread
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.context import Settings
from hatred_nb.screens.site.screen import SiteScreen


class DeferredRunner:
    """Runs a job only after the request that started it has been handled, as the server's pool does."""

    has_pending_work = False

    def __init__(self):
        self.waiting, self.is_paused = [], False

    def start(self, task):
        self.waiting.append(task)

    def work(self):
        while self.waiting and not self.is_paused:
            if (task := self.waiting.pop(0)).is_running:
                InThisThread().start(task)


class ScreenPage:
    """The page of any screen, which ``make`` makes from a context. ``stored`` is the browser's storage."""

    def __init__(self, make, stored=None, lang=None, runner=None, max_moves=None):
        self.received, self.stored, self.runner = (
            [],
            {} if stored is None else stored,
            runner or InThisThread(),
        )
        self._make, self._max_moves = make, max_moves
        self._connect(lang)

    def _connect(self, lang=None):
        first_revision = 1 + 10**6 * len(self.received)
        self.connection = Connection(
            self.receive_state, self.receive, Settings(lang), self.runner, first_revision, self._max_moves
        )
        self.screen = self._make(self.connection.context)
        self.connection.open(self.screen)
        self.runner.work()

    def receive_state(self, text):
        self.state = json.loads(text)
        self.received.append(self.state)

    def receive(self, text):
        message = json.loads(text)
        for key, value in message.get("keep", {}).items():
            if value is None:
                self.stored.pop(key, None)
            else:
                self.stored[key] = value
        self.received.append(message)

    def send(self, request):
        self.connection.receive(request)
        self.runner.work()

    @property
    def scene(self):
        return self.state["frames"][-1]["scene"]

    @property
    def marks(self):
        """The stored marks, by the step's key."""
        return {
            key.removeprefix("step:"): mark for key, mark in self.stored.items() if key.startswith("step:")
        }

    def ask(self, do, **fields):
        """Sends a request and returns the answer, after running any long job to its end."""
        if isinstance(fields.get("data"), bytes):
            fields["data"] = base64.b64encode(fields["data"]).decode()
        self.send({"do": do, "id": "1", "revision": self.state.get("revision"), **fields})
        answer = self._last_reply().get("answer")
        while self._last_reply().get("more"):
            self.send({"do": "work"})
        return answer

    def _last_reply(self):
        return next(message for message in reversed(self.received) if "answer" in message)

    def press(self, label):
        """Clicks the button with this label."""
        return self.ask(
            **next(button for button in buttons_in(self.state) if button["label"] == label)["request"]
        )

    def move(self, *moves):
        return [self.ask("move", move=move) for move in moves][-1]

    def first_move(self):
        """Returns the first move that the page offers."""
        return next(iter(next(iter(self.state["offers"].values()))["targets"].values()))[0]["move"]

    def play_out(self):
        while self.state["status"] == "your-move":
            if self.state["offers"]:
                self.move(self.first_move())
            else:
                self.ask("lift")


class Page(ScreenPage):
    """The page of a widget."""

    def __init__(self, widget):
        self.widget, self.received, self.stored = widget, [], {}
        self.receive_state(widget._state)
        widget.observe(lambda change: self.receive_state(change.new), "_state")
        widget.send = lambda message: self.receive(json.dumps(message))

    def send(self, request):
        self.widget._handle_custom_msg(request, [])


class Tab(ScreenPage):
    """A tab with the site in it. ``state`` is that of the open section, and ``site`` the whole."""

    def __init__(
        self,
        query="",
        stored=None,
        *,
        languages=(),
        reloaded=False,
        lessons=(),
        key=None,
        clock=None,
        make=None,
        **options,
    ):
        super().__init__(
            make or (lambda context: SiteScreen(context, lambda: lessons)),
            stored,
            **{"runner": DeferredRunner(), **options},
        )
        self.ask("stored", items=self._abridged(reloaded))
        self.greeting = self.ask("hello", query=query, languages=list(languages), key=key, clock=clock)

    def _abridged(self, has_tabs_items=True):
        return {
            key: {**item, "text": None} if isinstance(item, dict) and "summary" in item else item
            for key, item in self.stored.items()
            if has_tabs_items or not key.startswith("tab:")
        }

    def ask(self, do, **fields):
        """Like the page, it sends the stored items that a request needs, and then asks again."""
        answer = super().ask(do, **fields)
        if "needs" not in answer:
            return answer
        super().ask("stored", items={key: self.stored.get(key) for key in answer["needs"]})
        return super().ask(do, **fields)

    def receive_state(self, text):
        super().receive_state(text)
        self.site, self.state = self.state, self.state["section"] or {}

    @property
    def game(self):
        return self.screen.visitor.session.game

    @property
    def address(self):
        return "&".join(
            f"{name}={value}" for name, value in self.site["address"].items() if value is not None
        )

    @property
    def fields(self):
        form = self.state["form"]
        return {field["name"]: field["value"] for group in form["groups"] + form["more"] for field in group}

    def fill(self, **values):
        for name, value in values.items():
            assert self.ask("field", name=name.replace("seat_", "seat "), value=value) == {}

    def reload(self):
        return Tab(self.address, self.stored, reloaded=True)

    def reconnect(self):
        """Gives the open page a new screen, and returns the states that it is then sent."""
        requests = [*self.site["restore"], *self.state.get("restore", ())]
        hello = {"do": "hello", "query": self.address, "languages": [], "key": None}
        self.connection.close()
        self.screen.close()
        received = len(self.received)
        self._connect()
        self.ask("stored", items=self._abridged())
        self.ask("restore", requests=[hello, *requests])
        return [message for message in self.received[received:] if message.get("section")]

    def receive_from_other_tabs(self):
        gone = {f"game:{name}": None for name in self.connection.context.storage.of("game")}
        self.ask(
            "stored",
            items=gone | {key: value for key, value in self.stored.items() if not key.startswith("tab:")},
        )


def buttons_in(state):
    if isinstance(state, dict) and "request" in state and "label" in state:
        yield state
    for part in state.values() if isinstance(state, dict) else state if isinstance(state, list) else ():
        yield from buttons_in(part)

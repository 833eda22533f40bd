"""Stand-ins for the browser: they send a screen requests, and keep all that it sends."""

import base64
import json

from hatred_nb.jobs import InThisThread
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.settings import Settings
from hatred_nb.screens.site.screen import SiteScreen


class BarePage:
    """``make`` is given a context and makes the screen. ``stored`` is the browser's storage, which tabs share."""

    def __init__(self, make, stored=None, lang=None):
        self.heard, self.stored = [], {} if stored is None else stored
        self.connection = Connection(self.see, self.hear, Settings(lang), InThisThread())
        self.screen = make(self.connection.context)
        self.connection.open(self.screen)

    def see(self, text):
        self.state = json.loads(text)
        self.heard.append(self.state)

    def hear(self, text):
        message = json.loads(text)
        for key, value in message.get("keep", {}).items():
            if value is None:
                self.stored.pop(key, None)
            else:
                self.stored[key] = value
        self.heard.append(message)

    def send(self, request):
        self.connection.receive(request)

    @property
    def scene(self):
        return self.state["frames"][-1]["scene"]

    @property
    def marks(self):
        """By task key."""
        return {
            key.removeprefix("step:"): mark for key, mark in self.stored.items() if key.startswith("step:")
        }

    def ask(self, do, **fields):
        """The answer, once any long job has been seen through as the page would."""
        if isinstance(fields.get("data"), bytes):
            fields["data"] = base64.b64encode(fields["data"]).decode()
        self.send({"do": do, "id": "1", "revision": self.state.get("revision"), **fields})
        answer = self.heard[-1]["answer"]
        while self.heard[-1]["more"]:
            self.send({"do": "work"})
        return answer

    def press(self, label):
        """Click the button that bears these words."""
        return self.ask(
            **next(button for button in buttons_in(self.state) if button["label"] == label)["request"]
        )

    def move(self, *moves):
        return [self.ask("move", move=move) for move in moves][-1]

    def first_move(self):
        """The first legal move, as the offers have it."""
        return next(iter(next(iter(self.state["offers"].values()))["targets"].values()))[0]["move"]

    def play_out(self):
        while self.state["status"] == "your-move":
            if self.state["offers"]:
                self.move(self.first_move())
            else:
                self.ask("lift")


class Page(BarePage):
    """The page of a widget."""

    def __init__(self, widget):
        self.widget, self.heard, self.stored = widget, [], {}
        self.see(widget._state)
        widget.observe(lambda change: self.see(change.new), "_state")
        widget.send = lambda message: self.hear(json.dumps(message))

    def send(self, request):
        self.widget._handle_custom_msg(request, [])


class Tab(BarePage):
    """A tab with the site in it. ``state`` is that of the open section, and ``site`` the whole."""

    def __init__(
        self, query="", stored=None, *, languages=(), reloaded=False, lessons=(), key=None, make=None
    ):
        super().__init__(make or (lambda context: SiteScreen(context, lambda: lessons)), stored)
        told = {key: value for key, value in self.stored.items() if reloaded or not key.startswith("tab:")}
        self.ask("stored", items=told)
        self.greeting = self.ask("hello", query=query, languages=list(languages), key=key)

    def see(self, text):
        super().see(text)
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

    def hear_other_tabs(self):
        gone = {f"game:{name}": None for name in self.connection.context.memory.of("game")}
        self.ask(
            "stored",
            items=gone | {key: value for key, value in self.stored.items() if not key.startswith("tab:")},
        )


def buttons_in(state):
    if isinstance(state, dict) and "request" in state and "label" in state:
        yield state
    for part in state.values() if isinstance(state, dict) else state if isinstance(state, list) else ():
        yield from buttons_in(part)

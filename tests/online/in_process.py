"""The server's router, screens and real store in this process, with no socket between them and the page."""

import csv
from urllib.parse import urlsplit

from hatred_nb.server.links import ServerLinks
from hatred_nb.server.router import Router
from tests.pages import DeferredRunner, Tab


class InProcessServer:
    def __init__(self, folder, title=None):
        self.folder, self.title = folder, title
        self.router = Router(folder, ServerLinks("localhost", 8866, "/"), title, DeferredRunner())

    def restart(self):
        self.router.store.close()
        self.router.runner.waiting.clear()
        self.router = Router(self.folder, self.router.links, self.title, self.router.runner)

    def tick(self):
        """Runs the server's timer once, and any jobs that it starts."""
        for work in self.router.periodic_work():
            work()
        self.router.runner.work()

    def visit(self, link, stored=None):
        return ServerTab(self, link, stored)

    def table(self, query="rules=quick", names=("Ann", "Bob")):
        """Makes a shared table, and returns a tab for each of its players."""
        pages = [self.visit(f"/table/new?{query}")]
        pages[0].ask("join", value=names[0])
        for name in names[1:]:
            pages.append(self.visit(pages[0].site["path"]))
            pages[-1].ask("join", value=name)
        return pages

    def link(self, whose):
        return next(line.split()[1] for line in self.router.announcement() if line.startswith(whose))

    def teacher(self):
        return TeacherTab(self, self.link("Teacher"))

    def pupil(self, name, link=None):
        """Joins the class, and returns the page once the pupil has noted her code."""
        page = self.visit(link or self.link("Pupils"))
        assert page.ask("join", value=name) == {}
        page.ask("confirm-code")
        return page


class ServerTab(Tab):
    def __init__(self, server, link, stored=None):
        self.server, self.link, parts = server, link, urlsplit(link)
        self.site = {"path": None}
        super().__init__(
            parts.query,
            stored,
            reloaded=True,
            key=parts.fragment.removeprefix("key=") or None,
            make=self._new_screen,
            runner=server.router.runner,
        )

    def _new_screen(self, context):
        kind, _, name = (self.site["path"] or urlsplit(self.link).path).strip("/").partition("/")
        return self.server.router.screen(kind, name, context, None)

    def reopen(self):
        """Closes the page, and returns it opened again."""
        self.screen.close()
        return type(self)(
            self.server, f"{self.site['path'] or urlsplit(self.link).path}?{self.address}", self.stored
        )

    def state_after_tick(self):
        self.server.tick()
        return self.state


class TeacherTab(ServerTab):
    @property
    def panel(self):
        return self.state_after_tick()["classroom"]

    @property
    def class_key(self):
        return self.site["address"]["class"]

    @property
    def rows(self):
        """The grid's rows by name."""
        return {row["name"]: row for row in self.panel["report"]["grid"]["rows"]}

    def texts(self, name):
        return [cell.get("text") for cell in self.rows[name]["cells"]]

    def submit(self, form, do, **fields):
        self.ask("show-form", name=form)
        return self.ask(do, **fields)

    def assign(self, kind, *lessons, **fields):
        """Sets an assignment, and returns its key."""
        usual = {"title": "", "due": None, "rules": "quick", "bot": "greedy", "now": True}
        assert (
            self.submit("assignment", "set-assignment", kind=kind, lessons=list(lessons), **usual | fields)
            == {}
        )
        return self.site["address"]["show"]

    def act(self, assignment, action):
        return self.ask("assignment-action", assignment=assignment, action=action)

    def look(self, name):
        self.ask("look", pupil=self.rows[name]["key"])
        return self.panel["pupil"]

    def code(self, name):
        return self.look(name)["lines"][-1].split()[-1]

    def sheet(self, format="marks", delimiter=","):
        text = self.ask("marks", format=format)["download"]["text"]
        assert text.isascii() or text.startswith("\ufeff")
        return list(csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=delimiter))


def play_together(pages, moves=10**6):
    for _ in range(moves):
        mover = next((page for page in pages if page.state.get("offers")), None)
        if mover is None:
            return
        assert mover.move(mover.first_move()) == {}


def mover_first(pages):
    return sorted(pages, key=lambda page: not page.state["offers"])

"""The server's router, screens and real store in this process, with no socket between them and the page."""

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
        return dict(line.split(": ", 1) for line in list(self.router.announcement())[:2])[whose]

    def pupil(self, name):
        page = self.visit(self.link("Pupils"))
        page.ask("join", value=name)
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
        return self.server.visit(
            f"{self.site['path'] or urlsplit(self.link).path}?{self.address}", self.stored
        )

    def state_after_tick(self):
        """Runs the server's timer once, and returns the state."""
        self.server.router.tick()
        self.runner.work()
        return self.state


def play_together(pages, moves=10**6):
    for _ in range(moves):
        mover = next((page for page in pages if page.state["offers"]), None)
        if mover is None:
            return
        assert mover.move(mover.first_move()) == {}


def mover_first(pages):
    return sorted(pages, key=lambda page: not page.state["offers"])

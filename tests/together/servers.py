"""The socket host's screens and its real store, with no socket between them and the page."""

from urllib.parse import urlsplit

from hatred_nb.server.links import ServerLinks
from hatred_nb.server.router import Router
from tests.pages import Later, Tab


class Building:
    def __init__(self, folder, title=None):
        self.folder, self.title = folder, title
        self.router = Router(folder, ServerLinks("localhost", 8866, "/"), title, Later())

    def restart(self):
        self.router.store.close()
        self.router.runner.waiting.clear()
        self.router = Router(self.folder, self.router.links, self.title, self.router.runner)

    def visit(self, link, stored=None):
        return Visit(self, link, stored)

    def table(self, query="rules=quick", names=("Ann", "Bob")):
        """The pages of a table's maker and friends."""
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


class Visit(Tab):
    def __init__(self, building, link, stored=None):
        self.building, self.link, parts = building, link, urlsplit(link)
        self.site = {"path": None}
        super().__init__(
            parts.query,
            stored,
            reloaded=True,
            key=parts.fragment.removeprefix("key=") or None,
            make=self._new_screen,
            runner=building.router.runner,
        )

    def _new_screen(self, context):
        kind, _, name = (self.site["path"] or urlsplit(self.link).path).strip("/").partition("/")
        return self.building.router.screen(kind, name, context, None)

    def again(self):
        """The page is closed, and opened again."""
        self.screen.close()
        return self.building.visit(
            f"{self.site['path'] or urlsplit(self.link).path}?{self.address}", self.stored
        )

    def look(self):
        """The state once a moment has passed."""
        self.building.router.tick()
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

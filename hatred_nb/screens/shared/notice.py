"""A web page that only says why there is nothing else to show."""

from collections.abc import Iterator

from hatred_nb.screens.context import Context
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.shared.room import RoomState
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.shell import SERVER_LABELS, language_route, settle, shell
from hatred_nb.screens.site.state import Hello


class NoticePage:
    def __init__(self, context: Context, notice: RoomState, home: str) -> None:
        self._context, self._notice, self._home = context, notice, home
        self._is_greeted = False

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._greet)
        yield language_route(self._context)

    def _greet(self, hello: Hello) -> None:
        settle(self._context, hello.languages, read_address(hello.query).lang)
        self._is_greeted = True
        self.redraw()

    def redraw(self) -> None:
        state = shell(
            self._context, self._notice if self._is_greeted else None, SERVER_LABELS, keeps=["setting:lang"]
        )
        state["home"] = self._home
        self._context.show(state)

    def close(self) -> None:
        """It holds nothing."""

"""The projector's page: the class's link, and who has joined or the results of their games."""

from collections.abc import Iterator

from hatred_nb.i18n import msg
from hatred_nb.online.classes import Classroom, is_code
from hatred_nb.screens.classroom.pupil_page import NO_CLASS
from hatred_nb.screens.classroom.reports import results
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.state import RoomState, room
from hatred_nb.screens.protocol import Links, Route, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.state import SERVER_LABELS, Hello, apply_settings, language_route, site_state


class ProjectorPage:
    """The read-only page for a projector. It never holds the teacher's secret."""

    def __init__(self, context: Context, classroom: Classroom, links: Links, code: str) -> None:
        self._context, self._classroom, self._links, self._code = context, classroom, links, code
        self._shown: RoomState | None = None
        classroom.ticked.connect(self._refresh)

    def close(self) -> None:
        self._classroom.ticked.disconnect(self._refresh)

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)

    def _handle_hello(self, hello: Hello) -> None:
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._shown = self._room()
        self.redraw()

    def _refresh(self) -> None:
        if self._shown and (state := self._room()) != self._shown:
            self._shown = state
            self.redraw()

    def _room(self) -> RoomState:
        classroom, record = self._classroom, self._classroom.record
        if classroom.is_deleted or not is_code(self._code, record.projector):
            return NO_CLASS
        state = room(
            msg("Class {title}", title=record.title), msg("Joined: {count}", count=len(classroom.pupils))
        )
        state["invitation"], state["large"] = self._links.invitation(f"class/{record.link}"), True
        if record.task in ("deal", "pairs"):
            tables = list(results(classroom))
            state["results"] = tables[0 if record.task == "pairs" else -1]
            return state
        state["people"] = [
            {"name": name, "status": None, "present": classroom.pupils[key].pages > 0}
            for key, name in classroom.names().items()
        ]
        return state

    def redraw(self) -> None:
        self._context.show(site_state(self._context, self._shown, SERVER_LABELS, keeps=["setting:lang"]))

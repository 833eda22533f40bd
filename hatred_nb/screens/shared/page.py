"""The web page of a table among friends, from its link."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlencode

from hatred_nb.i18n import HatredError, msg
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms.rules import rules_in_words
from hatred_nb.screens.learn.requests import OpenLesson
from hatred_nb.screens.names import checked_name, kept_name
from hatred_nb.screens.routes import Answer, Route, on
from hatred_nb.screens.shared.hall import Hall, holder_of
from hatred_nb.screens.shared.requests import Join
from hatred_nb.screens.shared.room import RoomState, name_form, room
from hatred_nb.screens.shared.seat import SeatScreen
from hatred_nb.screens.shared.server import Links
from hatred_nb.screens.shared.table import KEPT_DAYS, SharedTable, Terms
from hatred_nb.screens.site.address import AFTER_A_LINK, GAME_PARAMETERS, read_address
from hatred_nb.screens.site.shell import SERVER_LABELS, language_route, settle, shell
from hatred_nb.screens.site.state import Hello, Section

NEW = "new"  # in place of a table's name: the page opens one
_SECRET_BYTES = 18


class TablePage:
    def __init__(self, context: Context, hall: Hall, links: Links, name: str) -> None:
        self._context, self._hall, self._links, self._name = context, hall, links, name
        self._room: RoomState | None = None  # while there is no table to show
        self._terms: Terms | None = None  # of the table to open
        self._seat: SeatScreen | None = None

    def close(self) -> None:
        if self._seat:
            self._seat.close()

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._greet)
        yield language_route(self._context)
        if self._seat:
            yield on(OpenLesson, self._open_lesson)
            yield from self._seat.routes()
        elif terms := self._terms:
            yield on(Join, lambda request: self._open_table(terms, checked_name(request.value)))

    def _open_lesson(self, request: OpenLesson) -> Answer:
        return Answer(goto=f"{self._links.base}?{urlencode({'lesson': request.value})}")

    def _greet(self, hello: Hello) -> None:
        if self._seat:
            return self.redraw()
        address = read_address(hello.query)
        settle(self._context, hello.languages, address.lang, address.pace)
        try:
            if self._name != NEW:
                return self._find_table(hello.key and hello.key.rstrip(AFTER_A_LINK), address.pace)
            if address.problems:
                self._room = room(msg("This link does not work"), *address.problems)
            else:
                chosen = {"deal": address.deal, "dealer": address.dealer, "starter": address.starter}
                self._terms = Terms(
                    address.rules, address.pace, {name: n for name, n in chosen.items() if n is not None}
                )
                self._room = room(msg("Play a friend"), rules_in_words(address.rules))
                self._room["join"] = name_form(Join(""), kept_name(self._context.memory), msg("Get a link"))
                if address.is_for_friend:
                    self._open_table(self._terms, kept_name(self._context.memory))
        except HatredError as error:
            self._room, self._terms = room(msg("The table cannot be opened"), error), None
        return None if self._seat else self.redraw()

    def _find_table(self, key: str | None, pace: float | None) -> None:
        read = self._hall.reader(self._name)

        def table_or_error() -> SharedTable | HatredError | None:
            try:
                return read()
            except HatredError as error:
                return error

        def arrive(found: SharedTable | HatredError | None) -> None:
            try:
                if isinstance(found, HatredError):
                    raise found
                self._come_to_table(found and self._hall.load(found), key, pace)
            except HatredError as error:
                self._room = room(msg("The table cannot be opened"), error)
                self.redraw()

        self._context.wait_for(Job.calling(table_or_error, object(), "local"), arrive)

    def _come_to_table(self, table: SharedTable | None, key: str | None, pace: float | None) -> None:
        if table is None:
            raise HatredError(
                msg(
                    "There is no such table. Check the link: a table is also deleted {days} days after its last move.",
                    days=KEPT_DAYS,
                )
            )
        self._context.settings.change(pace=table.terms.pace if pace is None else pace)
        kept = self._context.memory.of("seat").get(self._name)
        if key and table.seat_of(holder_of(key)) is not None:
            secret = key
        else:
            secret = (
                kept
                if isinstance(kept, str) and len(kept) >= _SECRET_BYTES
                else secrets.token_urlsafe(_SECRET_BYTES)
            )
        self._sit_at(table, secret)

    def _open_table(self, terms: Terms, name: str) -> None:
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        table = self._hall.open_table(terms, holder_of(secret), name)
        self._context.memory.put("setting", "name", name or None)
        self._sit_at(table, secret)

    def _sit_at(self, table: SharedTable, secret: str) -> None:
        """A newcomer's browser has its secret before it asks for a seat, so no break can part the two."""
        self._name, path, holder = table.name, f"table/{table.name}", holder_of(secret)
        if table.has_room or table.seat_of(holder) is not None:
            self._context.memory.put("seat", table.name, secret)
        self._seat = SeatScreen(
            replace(self._context, show=self._show, has_header=True, opens_lessons=True),
            table,
            holder,
            lambda: self._links.invitation(path),
            lambda: self._links.invitation(f"{path}#key={secret}"),
        )
        self._seat.open()

    def redraw(self) -> None:
        if self._seat:
            self._seat.redraw()
        else:
            self._show(self._room)

    def _show(self, section: Section | None) -> None:
        state = shell(self._context, section, SERVER_LABELS, keeps=("seat:", "setting:"))
        state["home"] = self._links.base
        if self._seat:
            state["path"], state["call"] = f"{self._links.base}table/{self._name}", self._seat.call
            state["address"] = dict.fromkeys(GAME_PARAMETERS)
        self._context.show(state)

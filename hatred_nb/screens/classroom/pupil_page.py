"""The page behind the pupils' link: joining or signing in, and then the pupil's session."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from hatred_nb.i18n import HatredError, msg
from hatred_nb.online.classes import CLOSED, ClassRegistry, Classroom
from hatred_nb.online.pupils import Pupil, is_code, spaced
from hatred_nb.online.store import StoreError
from hatred_nb.screens.classroom.pupil_session import PupilSession
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.page import MAX_PAGES
from hatred_nb.screens.friends.state import Join, RoomState, name_form, room
from hatred_nb.screens.protocol import Answer, Links, Request, Route, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.state import (
    SERVER_LABELS,
    Hello,
    SiteState,
    apply_settings,
    language_route,
    site_state,
)

NO_CLASS = room(msg("This link does not work"), msg("Ask your teacher for the class’s current link."))


class EnterCode(Request, do="code"):
    value: str


class ShowMyCode(Request, do="my-code"): ...


class LeaveClass(Request, do="sign-out"): ...


class PupilPage:
    """The page at the pupils' link: a form to join or sign in, and then the pupil's session.

    The code in the browser's storage alone says who is signed in, so all the tabs of a device are one pupil.
    A pupil who has joined can also use an earlier link, so replacing the link only shuts out newcomers.
    """

    def __init__(
        self, context: Context, registry: ClassRegistry, classroom: Classroom, links: Links, link: str
    ) -> None:
        self._context, self._registry, self._classroom = context, registry, classroom
        self._links, self._link = links, link
        self._query: str | None = None  # the page's address, once it has said hello
        self._clock_offset: float | None = None  # how far the page's clock is ahead of ours, in milliseconds
        self._session: PupilSession | None = None
        self._was_removed = False
        classroom.changed.connect(self._follow_class)
        context.storage.changed.connect(self._follow_code)

    def close(self) -> None:
        self._classroom.changed.disconnect(self._follow_class)
        self._close_session()

    def _close_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    @property
    def _is_running(self) -> bool:
        return not (self._classroom.is_deleted or self._classroom.record.is_archived)

    @property
    def _is_invited(self) -> bool:
        return self._is_running and is_code(self._link, self._classroom.record.link)

    @property
    def _pupil(self) -> Pupil | None:
        """The pupil whose code the browser has."""
        code = self._context.storage.of("pupil").get(self._classroom.key)
        return self._classroom.find(code) if code and self._is_running else None

    def routes(self) -> Iterator[Route]:
        self._recover()
        yield on(Hello, self._handle_hello)
        if self._session:
            yield on(ShowMyCode, self._show_code)
            yield on(LeaveClass, lambda _: self._store_code(None))
            yield from self._session.routes()
        yield language_route(self._context)
        if self._query is not None and self._is_running and not self._session:
            yield on(EnterCode, self._enter_code)
            if self._is_invited:
                yield on(Join, lambda request: self._store_code(self._classroom.join(request.value)))

    def _recover(self) -> None:
        if self._session and self._session.has_failed:
            self._close_session()
            self._follow_code()

    def _handle_hello(self, hello: Hello) -> None:
        if self._query is not None:
            return self.redraw()
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._query, self._clock_offset = hello.query, hello.clock and hello.clock - 1000 * time.time()
        if pupil := self._classroom.find(hello.key):
            return self._sign_in(pupil)
        return None if self._follow_code() else self.redraw()

    def _hello_for(self, query: str) -> Hello:
        return Hello(
            query, [], None, None if self._clock_offset is None else 1000 * time.time() + self._clock_offset
        )

    def _enter_code(self, request: EnterCode) -> None:
        pupil = self._classroom.find(request.value)
        if pupil is None:
            raise HatredError(msg("Nobody in this class has that code. Your teacher can tell you yours."))
        self._sign_in(pupil)

    def _sign_in(self, pupil: Pupil) -> None:
        if not pupil.record.knows_code:
            with suppress(StoreError):  # she will only be shown her code again
                self._classroom.save_pupil(pupil, knows_code=True)
        self._store_code(pupil)

    def _store_code(self, pupil: Pupil | None) -> None:
        self._context.storage.put("pupil", self._classroom.key, pupil and pupil.record.code)
        if not self._follow_code():
            self.redraw()

    def _follow_code(self) -> bool:
        """Opens the session of the pupil whose code the browser has. Returns whether the page has changed."""
        pupil, before = self._pupil, self._session and self._session.pupil
        if self._query is None or pupil is before:
            return False
        if before:
            self._close_session()
            self._query = ""
        self._was_removed = bool(before and before.key not in self._classroom.pupils)
        if pupil and len(pupil.pages) < MAX_PAGES:
            context = replace(self._context, show=self._show)
            self._session = PupilSession(context, self._registry, self._classroom, pupil, self._hello_for)
            self._session.open(self._query)
        else:
            self.redraw()
        return True

    def _follow_class(self) -> None:
        if self._follow_code():
            return
        if self._session:
            self._session.follow_class()
        else:
            self.redraw()

    def _show_code(self, _: ShowMyCode) -> Answer:
        assert self._session
        record = self._session.pupil.record
        text = msg(
            "Your code is {code}. Type it on another device to carry on there, or open this link. Keep both to yourself.",
            code=spaced(record.code),
        )
        return Answer(
            dialog={
                "title": record.name,
                "text": text,
                "invitation": self._links.invitation(
                    f"class/{self._classroom.record.link}#key={record.code}"
                ),
                "buttons": [{"request": LeaveClass(), "label": msg("Sign out on this device")}],
            }
        )

    def redraw(self) -> None:
        self._recover()
        if self._session:
            self._session.redraw()
        else:
            self._show(site_state(self._context, None if self._query is None else self._join_page()))

    def _join_page(self) -> RoomState:
        record = self._classroom.record
        state = room(msg("Class {title}", title=record.title))
        if self._classroom.is_deleted:
            return NO_CLASS
        if record.is_archived:
            return room(state["title"], msg("Your teacher has archived this class."))
        if self._pupil:
            return room(msg("Too many pages are open under your name. Close one, and reload."))
        if self._was_removed:
            state["lines"].append(msg("Your teacher has removed you from the class."))
        if not self._is_invited:
            state = room(NO_CLASS["title"], *state["lines"], *NO_CLASS["lines"])
        elif record.is_open:
            state["lines"].append(msg("Your teacher will see your name and how you get on."))
            state["join"] = name_form(Join(""), "", msg("Join the class"))
        else:
            state["lines"].append(CLOSED)
        label = msg("Been here before? Type your code") if state["join"] else msg("Your personal code")
        state["other"] = {
            "request": EnterCode(""),
            "label": label,
            "value": "",
            "submit": msg("Carry on"),
            "longest": 30,
        }
        return state

    def _show(self, state: SiteState) -> None:
        # Record the address, so that a replacement session opens at the same place.
        if state["address"]:
            self._query = urlencode({name: value for name, value in state["address"].items() if value})
        state["labels"], state["keeps"] = SERVER_LABELS, ["pupil:", "setting:lang"]
        if self._session:
            state["buttons"].append({"request": ShowMyCode(), "label": self._session.pupil.record.name})
        self._context.show(state)

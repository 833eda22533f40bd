"""The page behind the pupils' link: joining or signing in, and then the pupil's session."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import urlencode

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.online.classes import Classroom, Pupil, is_code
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


def spaced(code: str) -> str:
    return f"{code[:5]}-{code[5:]}".upper()


class PupilPage:
    """The page at the pupils' link: a form to join or sign in, and then the pupil's session.

    A pupil who has joined can also use an earlier link, so replacing the link only shuts out newcomers.
    """

    def __init__(
        self,
        context: Context,
        classroom: Classroom,
        links: Links,
        link: str,
        own_lessons: Callable[[], Sequence[Lesson]],
    ) -> None:
        self._context, self._classroom, self._links, self._link = context, classroom, links, link
        self._own_lessons, self._key = own_lessons, classroom.record.key
        self._hello: Hello | None = None
        self._session: PupilSession | None = None
        self._was_removed = False
        classroom.changed.connect(self._follow_class)

    def close(self) -> None:
        self._classroom.changed.disconnect(self._follow_class)
        self._close_session()

    def _close_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    @property
    def _is_invited(self) -> bool:
        return not self._classroom.is_deleted and is_code(self._link, self._classroom.record.link)

    def routes(self) -> Iterator[Route]:
        self._recover()
        yield on(Hello, self._handle_hello)
        if self._session:
            yield on(ShowMyCode, self._show_code)
            yield on(LeaveClass, self._sign_out)
            yield from self._session.routes()
        yield language_route(self._context)
        if self._hello and not self._session:
            yield on(EnterCode, self._enter_code)
            if self._is_invited:
                yield on(Join, lambda request: self._sign_in(self._classroom.join(request.value)))

    def _recover(self) -> None:
        if self._session and self._session.has_failed:
            pupil = self._session.pupil
            self._close_session()
            self._sign_in(pupil)

    def _handle_hello(self, hello: Hello) -> None:
        if not self._hello:
            apply_settings(self._context, hello.languages, read_address(hello.query).lang)
            self._hello, find = hello, self._classroom.find
            if pupil := find(hello.key) or find(self._context.storage.of("pupil").get(self._key)):
                return self._sign_in(pupil)
        return self.redraw()

    def _enter_code(self, request: EnterCode) -> None:
        pupil = self._classroom.find(request.value)
        if pupil is None:
            raise HatredError(msg("Nobody in this class has that code. Your teacher can tell you yours."))
        self._sign_in(pupil)

    def _sign_in(self, pupil: Pupil) -> None:
        assert self._hello
        if pupil.pages >= MAX_PAGES:
            self._show(
                site_state(
                    self._context,
                    room(msg("Too many pages are open under your name. Close one, and reload.")),
                )
            )
            return
        self._was_removed = False
        self._context.storage.put("pupil", self._key, pupil.record.code)
        context = replace(self._context, show=self._show)
        self._session = PupilSession(context, self._classroom, pupil, self._own_lessons, self._links.base)
        self._session.open(replace(self._hello, languages=[self._context.settings.lang]))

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

    def _sign_out(self, _: LeaveClass) -> None:
        assert self._hello
        self._hello = Hello("", self._hello.languages, None)
        self._close_and_forget()

    def _close_and_forget(self) -> None:
        self._close_session()
        self._context.storage.put("pupil", self._key, None)
        self.redraw()

    def _follow_class(self) -> None:
        if not self._session:
            self.redraw()
        elif self._session.pupil.key in self._classroom.pupils:
            self._session.follow_class()
        else:
            self._was_removed = True
            self._close_and_forget()

    def redraw(self) -> None:
        self._recover()
        if self._session:
            self._session.redraw()
        else:
            self._show(site_state(self._context, self._join_page() if self._hello else None))

    def _join_page(self) -> RoomState:
        if self._classroom.is_deleted:
            return NO_CLASS
        record = self._classroom.record
        state = room(msg("Class {title}", title=record.title))
        if self._was_removed:
            state["lines"].append(msg("Your teacher has removed you from the class."))
        if not self._is_invited:
            state = room(NO_CLASS["title"], *state["lines"], *NO_CLASS["lines"])
        elif record.is_open:
            state["lines"].append(msg("Your teacher will see your name and how you get on."))
            state["join"] = name_form(Join(""), "", msg("Join the class"))
        else:
            state["lines"].append(msg("This class is closed to newcomers. Ask your teacher to open it."))
        label = msg("Been here before? Type your code")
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
        if self._hello and state["address"]:
            query = urlencode({name: value for name, value in state["address"].items() if value})
            self._hello = replace(self._hello, query=query)
        state["labels"], state["keeps"] = SERVER_LABELS, ["pupil:", "setting:lang"]
        if self._session:
            state["buttons"].append({"request": ShowMyCode(), "label": self._session.pupil.record.name})
        self._context.show(state)

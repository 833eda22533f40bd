"""A signed-in pupil's page: her list of assignments, the one that she is doing, or the rest of the site."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg, one_after_another, say
from hatred_nb.lessons.courses import title_of
from hatred_nb.lessons.lesson import Lesson, subtitle_of
from hatred_nb.online.assignment_marks import is_done
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import ClassRegistry, Classroom
from hatred_nb.online.pupils import Activity, OpenPage, Pupil
from hatred_nb.online.store import StoreError
from hatred_nb.screens.classroom import wording
from hatred_nb.screens.classroom.assigned_table import TO_CLASSWORK, AssignedTable
from hatred_nb.screens.classroom.classwork import classwork
from hatred_nb.screens.classroom.state import ConfirmCode, OpenAssignment
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.state import room
from hatred_nb.screens.learn.screen import LearnScreen
from hatred_nb.screens.learn.state import LessonState, MapState, OpenMap, QuestionState
from hatred_nb.screens.protocol import Answer, Request, Route, Text, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.screen import PAGES, SITE_PARAMETERS, SiteScreen
from hatred_nb.screens.site.state import (
    FollowAddress,
    GoToPage,
    Hello,
    Section,
    SiteState,
    apply_settings,
    site_state,
)
from hatred_nb.screens.table.frames import PlayerNames

_MY_CLASS = msg("Class")
_NO_ADDRESS = dict.fromkeys((*SITE_PARAMETERS, "assignment"))


class ExpectPupil(Request, do="expect-pupil"):
    """Stops the restoring of a page that another pupil has signed in to, or that has missed a "Do this now"."""

    pupil: str
    calls: int


class PupilSession:
    """Shows one of three places: the site, an assignment, or else the list of assignments.

    Its storage is on the server, so a browser cannot claim a mark by saying that it has stored one. ``hello``
    returns the ``Hello`` that the page would send now, with the given query.
    """

    def __init__(
        self,
        context: Context,
        registry: ClassRegistry,
        classroom: Classroom,
        pupil: Pupil,
        hello: Callable[[str], Hello],
    ) -> None:
        self._hello = hello
        self._show_page, self._registry, self._classroom, self.pupil = (
            context.show,
            registry,
            classroom,
            pupil,
        )
        self._page = OpenPage()
        self._page.storage.load(pupil.storage.items())
        self._context = replace(context, storage=self._page.storage, has_header=True)
        self._site: SiteScreen | None = None  # it is made when it is first needed
        self._is_at_site = False
        self._key: str | None = None  # the open assignment, whose work is in one of the next two
        self._learn = LearnScreen(replace(self._context, show=self._show_lesson), ())
        self._table: AssignedTable | None = None
        self._calls_seen = pupil.record.followed
        self._is_open = False
        self.has_failed = False  # a write failed, so this session is ahead of the store and must be replaced

    def open(self, query: str) -> None:
        address, pupil = read_address(query), self.pupil
        apply_settings(self._context, [self._context.settings.lang], address.lang, address.pace)
        self._is_open = True
        pupil.pages.append(self._page)
        pupil.changed.connect(self._follow_pupil)
        self._page.storage.put("setting", "name", pupil.record.name)
        current = self._classroom.current_assignment
        if not pupil.record.knows_code or (current and is_done(current, pupil.results.get(current.key))):
            self._calls_seen = self._classroom.record.calls  # she sees her code first, and does nothing twice
        if not self._follow_call():
            self._follow_address(query)

    def close(self) -> None:
        self._is_open = False
        self.pupil.pages.remove(self._page)
        self.pupil.changed.disconnect(self._follow_pupil)
        self._leave()
        if self._site:
            self._site.close()

    @property
    def _assignment(self) -> Assignment | None:
        return self._classroom.coursework.assignments.get(self._key or "")

    def routes(self) -> Iterator[Route]:
        self.pupil.pages.sort(key=lambda page: page is self._page)
        expected = ExpectPupil(self.pupil.key, self._classroom.record.calls)
        yield on(ExpectPupil, lambda request: Answer(refused=request != expected))
        yield on(ConfirmCode, self._confirm_code)
        yield on(OpenAssignment, lambda request: self._open_assignment(request.key))
        yield on(GoToPage, self._go)
        yield on(FollowAddress, lambda request: self._follow_address(request.query))
        if self._is_at_site and self._site:
            yield from self._site.routes()
        elif self._table:
            yield from self._table.screen.routes()
        elif self._learn.step:
            yield from self._learn.routes()

    def _confirm_code(self, _: ConfirmCode) -> None:
        self._classroom.save_pupil(self.pupil, knows_code=True)
        self._calls_seen = self.pupil.record.followed
        self.pupil.changed.emit()
        self._follow_call()

    # Moving between the places

    def _leave(self) -> None:
        self._is_at_site, self._key = False, None
        self._learn.select_lesson(None)
        self._close_table()

    def _close_table(self) -> None:
        table, self._table = self._table, None
        if table:
            table.close()

    def _go(self, request: GoToPage) -> Answer | None:
        if self._is_at_site and self._site and request.value != "class":
            return next(route for route in self._site.routes() if route.kind is GoToPage).answer(request)
        return self._follow_address(f"page={request.value}")

    def _follow_address(self, query: str) -> Answer | None:
        query, settings = query.removeprefix("?"), self._context.settings
        given, address = dict(parse_qsl(query)), read_address(query)
        if (
            "assignment" in given
            or given.get("page") == "class"
            or address.written.keys() <= {"lang", "pace"}
        ):
            if not (self._table and self._key == given.get("assignment")):
                self._open_assignment(given.get("assignment"), address.lesson)
            if self._table:
                self._table.screen.follow(address.page, address.seat, address.move, address.retry)
            return None
        self._leave()
        self._is_at_site = True
        if self._site:
            return self._site.follow(address)
        self._site = SiteScreen(
            replace(self._context, show=self._show_site), self._registry.own_lessons, is_pupil=True
        )
        return self._site.handle_hello(self._hello(f"lang={settings.lang}&pace={settings.pace}&{query}"))

    def _open_assignment(self, key: str | None, lesson: str | None = None) -> None:
        """Opens the assignment, at the named lesson or else at the first unfinished one. None opens the list."""
        self._leave()
        self._key = key
        if (assignment := self._assignment) and (lessons := self._lessons_of(assignment)):
            named = next((each for each in lessons if each.name == lesson), None)
            self._learn.set_own_lessons(lessons)
            self._learn.select_lesson(named or self.pupil.marks.first_unfinished(lessons) or lessons[0])
        self.redraw()

    def _lessons_of(self, assignment: Assignment) -> list[Lesson]:
        return wording.assigned_lessons(assignment, self._registry.lessons())

    # Following changes

    def _follow_call(self) -> bool:
        """Goes to the assignment of a "Do this now" that this page has not seen. Returns whether there was one."""
        calls, current = self._classroom.record.calls, self._classroom.current_assignment
        is_new, self._calls_seen = self._calls_seen < calls, calls
        if not (is_new and current):
            return False
        with suppress(StoreError):  # her next page will then be sent there too
            self._classroom.save_pupil(self.pupil, followed=calls)
        if self._key == current.key:
            self.redraw()
        else:
            self._open_assignment(current.key)
        return True

    def follow_class(self) -> None:
        if self._site:
            _take_lessons(self._site.learn, list(self._registry.own_lessons()))
        if assignment := self._assignment:
            _take_lessons(self._learn, self._lessons_of(assignment))
        if not self._follow_call():
            self.redraw()

    def _follow_pupil(self) -> None:
        if not (self._is_at_site or self._key):
            self.redraw()

    # Drawing

    def redraw(self) -> None:
        assignment = self._assignment
        if not self._is_open:
            return
        if self._is_at_site and self._site:
            self._site.redraw()
        elif assignment and self._learn.step:
            self._learn.redraw()
        elif assignment and assignment.rules:
            self._draw_game(assignment)
        else:
            self._leave()
            self._show_section(classwork(self._classroom, self.pupil), Activity(msg("List of assignments")))

    def _draw_game(self, assignment: Assignment) -> None:
        game, reason = None, msg("Your teacher has not given you a partner yet. The game will begin here.")
        if assignment.is_closed or assignment.kind == "deal":
            reason = msg("You have no game in this assignment.")
        try:
            game = self._classroom.coursework.game_of(assignment, self.pupil)
        except HatredError as error:
            reason = msg("The game cannot be opened. {cause}", cause=error)
        if self._table and self._table.game is game:
            return self._table.redraw()
        self._close_table()
        if game is None:
            return self._show_section(
                room(wording.assignment_title(assignment), reason), Activity(msg("Waits for a game"))
            )
        self._table = AssignedTable(
            replace(self._context, show=self._show_game), self._classroom, game, self.pupil
        )
        return self._table.open()

    def _show_game(self, section: Section) -> None:
        if (table := self._table) and (assignment := self._assignment):
            game = table.game.session.game
            stage = msg("Game over") if game.over else msg("turn {turn}", turn=game.turns)
            # The picture shows only public cards, since other pupils may see the teacher's screen.
            names = PlayerNames((msg("Opponent"),) * game.rules.players, table.seat)
            words = one_after_another([wording.assignment_title(assignment), stage], " · ")
            self._show_section(section, Activity(words, picture=partial(_picture, game.view(None), names)))

    def _show_lesson(self, section: LessonState | QuestionState | MapState) -> None:
        if section["kind"] != "map":
            coach = section["coach"]
            coach["buttons"] = [
                TO_CLASSWORK if each["request"] == OpenMap() else each for each in coach["buttons"]
            ]
            if self._assignment and self._assignment.is_closed:
                closed = msg("closed, so it no longer counts")
                coach["count"] = one_after_another([coach["count"], closed], " · ")
            self._show_section(section, _lesson_activity(self._learn))
        elif (
            assignment := self._assignment
        ) and assignment.lessons:  # she has come to the end of its lessons
            self._open_assignment(None)

    def _show_section(self, section: Section, activity: Activity) -> None:
        state, step = site_state(self._context, section), self._learn.step
        state["pages"], state["page"] = list(PAGES), "class"
        state["address"] = {
            **_NO_ADDRESS,
            "assignment": self._key,
            "lesson": step.lesson.name if step else None,
        }
        state["address"].update(self._table.screen.parameters if self._table else {})
        if self._table and self._table.is_awaited:
            state["call"] = {"words": msg("Your turn"), "sound": False}
        self._show(state, activity)

    def _show_site(self, state: SiteState) -> None:
        if self._is_at_site and self._site:
            if state["page"] == "play" and not state["address"].get("page"):
                state["address"]["page"] = "play"  # an address with no page is the list of assignments
            state["address"]["assignment"] = None
            self._show(state, _site_activity(self._site, state))
        elif self._is_open:
            self._store()

    def _show(self, state: SiteState, activity: Activity) -> None:
        if self.has_failed or not self._is_open:
            return
        self._store()
        self._page.set_activity(activity)
        current = self._classroom.current_assignment
        if self._is_at_site and current and not is_done(current, self.pupil.results.get(current.key)):
            state["buttons"].append(
                {"request": OpenAssignment(current.key), "label": msg("To the class’s task"), "primary": True}
            )
        state["pages"] = [("class", _MY_CLASS), *state["pages"]]
        state["restore"].insert(0, ExpectPupil(self.pupil.key, self._classroom.record.calls))
        self._show_page(state)

    def _store(self) -> None:
        storage = self._page.storage
        if items := storage.take_unsent():
            try:
                self._classroom.coursework.keep(self.pupil, items, storage)
            except StoreError:
                self.has_failed = True
                raise


def _take_lessons(learn: LearnScreen, own: list[Lesson]) -> None:
    """Gives the screen the lessons as they are now. If the open one has been edited, it is opened again."""
    learn.set_own_lessons(own)
    lessons = {lesson.name: lesson for course in learn.courses for lesson in course.lessons}
    if learn.step and (lesson := lessons.get(learn.step.lesson.name)) is not learn.step.lesson:
        learn.select_lesson(lesson)


def _lesson_activity(learn: LearnScreen) -> Activity:
    step = learn.step
    assert step
    words = one_after_another([title_of(step.lesson), subtitle_of(step.lesson, step.index)], " · ")
    picture = partial(_picture, step.board.view, step.board.player_names) if step.board else None
    return Activity(words, step.lesson.steps[step.index], picture)


def _site_activity(site: SiteScreen, state: SiteState) -> Activity:
    match state["section"] and state["section"]["kind"]:
        case "lesson" | "question" if site.learn.step:
            return _lesson_activity(site.learn)
        case "table" | "replay" if table := site.table:
            words: Text = (
                msg("Game over")
                if table.session.is_over
                else msg("Game, turn {turn}", turn=table.board.game.turns)
            )
            words = msg("Review") if table.replay else words
            return Activity(words, picture=partial(_picture, table.board.view, table.board.player_names))
    return Activity(next((title for page, title in PAGES if page == state["page"]), ""))


def _picture(view: View, player_names: PlayerNames, lang: str) -> str:
    names = [
        msg("Pupil") if seat == player_names.you else name for seat, name in enumerate(player_names.names)
    ]
    return view_svg(view, lang, [say(name, lang) for name in names])

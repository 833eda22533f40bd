"""A signed-in pupil's page: the whole site, with the class's task and the pupil's paired game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from hatred_nb.browser_storage import Storage
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import msg, one_after_another, say
from hatred_nb.lessons.courses import title_of
from hatred_nb.lessons.lesson import Lesson, subtitle_of
from hatred_nb.online.class_tasks import class_deal, record_deal_result
from hatred_nb.online.classes import Activity, Classroom, Pupil
from hatred_nb.online.store import StoreError
from hatred_nb.online.tables import SharedTable
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.page import SharedTableScreen
from hatred_nb.screens.friends.state import room
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Button, Request, Route, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.custom_game import Friends
from hatred_nb.screens.site.screen import PAGES, SiteScreen
from hatred_nb.screens.site.state import FollowAddress, GoToPage, Hello, Section, SiteState, site_state
from hatred_nb.screens.table.frames import PlayerNames
from hatred_nb.session import game_id

_ENDED = room(
    msg("The teacher has ended the game"), msg("Wait for the next task, or choose something above.")
)


class GoToTask(Request, do="task"): ...


class ExpectTask(Request, do="expect-task"):
    """Checks that ``count`` tasks have been set, so that restoring a page does not lead away from a new task."""

    count: int


class PupilSession:
    """Shows the site and the class's task to a signed-in pupil.

    Its storage is on the server, so a browser cannot claim a mark by saying that it has stored one.
    """

    def __init__(
        self,
        context: Context,
        classroom: Classroom,
        pupil: Pupil,
        own_lessons: Callable[[], Sequence[Lesson]],
        base: str,
    ) -> None:
        self._outer, self._classroom, self.pupil = context, classroom, pupil
        self._context = replace(context, storage=Storage(), show=self._show_site)
        self._site = SiteScreen(self._context, own_lessons, Friends(base))
        self._seat: SharedTableScreen | None = None
        self._is_at_seat = False  # whether the paired game is shown, or the notice that it was ended
        self._tasks_seen = pupil.record.followed
        self._has_arrived = self._is_closed = False
        self.has_failed = False  # a write failed, so this session is ahead of the store and must be replaced

    def open(self, hello: Hello) -> None:
        self._context.storage.load(self.pupil.storage.items())
        self._context.storage.put("setting", "name", self.pupil.record.name)
        self.pupil.pages += 1
        self.pupil.storage.changed.connect(self._copy_pupils_storage)
        self._site.handle_hello(hello, then=self._arrive)

    def _arrive(self) -> None:
        self._has_arrived = True
        self.follow_class()
        if self._seat and not self._is_at_seat and self._site.is_at_play:
            self._go_to_task()

    def close(self) -> None:
        self._is_closed = True
        self.pupil.pages -= 1
        self.pupil.storage.changed.disconnect(self._copy_pupils_storage)
        self._leave_seat()
        self._site.close()

    def _leave_seat(self) -> None:
        seat, self._seat = self._seat, None
        if seat:
            seat.close()

    def _copy_pupils_storage(self) -> None:
        mine, theirs = self._context.storage.items(), self.pupil.storage.items()
        if changes := {
            key: theirs.get(key) for key in mine.keys() | theirs.keys() if mine.get(key) != theirs.get(key)
        }:
            self._context.storage.load(changes)

    def follow_class(self) -> None:
        if self._is_closed or not self._has_arrived:
            return
        record, table = self._classroom.record, self._classroom.table_of(self.pupil)
        if table is not (self._seat and self._seat.table):
            self._leave_seat()
            if table:
                self._seat = SharedTableScreen(
                    replace(self._context, show=self._show_seat, has_header=True, opens_lessons=True),
                    table,
                    self.pupil.key,
                )
                self._seat.open()
        is_new, self._tasks_seen = self._tasks_seen < record.tasks, record.tasks
        if is_new:
            self._classroom.save_pupil(self.pupil, followed=record.tasks)
        if is_new and self._task_button():
            self._go_to_task()
        else:
            self.redraw()

    def _lesson(self) -> Lesson | None:
        lessons = (lesson for course in self._site.learn.courses for lesson in course.lessons)
        return next((lesson for lesson in lessons if lesson.name == self._classroom.record.lesson), None)

    def _task_button(self) -> Button | None:
        task = self._classroom.record.task
        if (task == "lesson" and self._lesson()) or task == "deal" or self._seat:
            return Button(request=GoToTask(), label=msg("To the class’s task"), primary=True)
        return None

    def _is_at_task(self, section: Section | None) -> bool:
        task, step, session = self._classroom.record.task, self._site.learn.step, self._site.visitor.session
        if task == "lesson":
            return bool(
                section and section["kind"] == "lesson" and step
            )  # any lesson counts, since the course continues
        if task == "deal" and (dealt := class_deal(self._classroom)):
            is_at_table = bool(section and section["kind"] in ("table", "replay"))
            return bool(is_at_table and session and game_id(session.game) == game_id(dealt))
        return self._is_at_seat

    def _go_to_task(self) -> None:
        task, dealt = self._classroom.record.task, class_deal(self._classroom)
        self._is_at_seat = self._seat is not None
        if task == "lesson":
            self._site.open_lesson(self._lesson())
        elif task == "deal" and dealt:
            self._site.continue_deal(dealt)
        else:
            self.redraw()

    def routes(self) -> Iterator[Route]:
        yield on(ExpectTask, lambda request: Answer(refused=request.count != self._classroom.record.tasks))
        if self._task_button():
            yield on(GoToTask, lambda _: self._go_to_task())
        if self._seat:
            yield on(FollowAddress, self._follow_address)
        if not self._is_at_seat:
            yield from self._site.routes()
            return
        if self._seat:
            yield from self._seat.routes()
        for route in self._site.routes():
            if route.kind in (GoToPage, FollowAddress, OpenLesson):
                yield route._replace(answer=partial(self._leave_for, route))

    def _follow_address(self, request: FollowAddress) -> None:
        """Opens the address after Back or Forward. The play page is the paired game, as after a reload."""
        address = read_address(request.query)
        self._is_at_seat = not address.lesson and address.page in (None, "play")
        if self._is_at_seat:
            self.redraw()
        else:
            self._site.follow(address)

    def _leave_for(self, route: Route, request: Request) -> Answer | None:
        self._is_at_seat = False
        return route.answer(request)

    def redraw(self) -> None:
        if not self._is_at_seat:
            self._site.redraw()
        elif self._seat:
            self._seat.redraw()
        else:
            self._show_in_place_of_site(_ENDED, Activity(_ENDED["title"]))

    def _show_site(self, state: SiteState) -> None:
        if self._is_closed:
            return
        session = self._site.visitor.session
        if session:
            record_deal_result(self._classroom, session.game, self._context.storage)
        self._store()
        if not self._is_at_seat:
            self._show(state, self._activity_on_site(state))

    def _show_seat(self, section: Section) -> None:
        self._store()
        if not (self._seat and (session := self._seat.table.session)):
            return None
        if not self._is_at_seat:
            return (
                None if self._seat.call is None else self._site.redraw()
            )  # redraw the site, so that the tab's title says "Your turn"
        turn = session.game.turns
        words = msg("Game over") if session.is_over else msg("Paired game, turn {turn}", turn=turn)
        # The picture shows only public cards, since the other player may see the teacher's screen.
        picture = partial(_picture, session.game.view(None), self._public_names(self._seat.table))
        return self._show_in_place_of_site(section, Activity(words, picture=picture))

    def _public_names(self, table: SharedTable) -> PlayerNames:
        return PlayerNames((msg("Opponent"),) * len(table.seats), table.seat_of(self.pupil.key))

    def _show_in_place_of_site(self, section: Section, activity: Activity) -> None:
        state = site_state(self._context, section)
        state["pages"], state["page"], state["address"] = PAGES, "play", {"page": None, "lesson": None}
        self._show(state, activity)

    def _store(self) -> None:
        if items := self._context.storage.take_unsent():
            try:
                self._classroom.keep(self.pupil, items)
            except StoreError:
                self.has_failed = True
                raise

    def _show(self, state: SiteState, activity: Activity) -> None:
        if self.has_failed:
            return
        self.pupil.set_activity(activity)
        if (button := self._task_button()) and not self._is_at_task(state["section"]):
            state["buttons"].append(button)
        state["call"] = self._seat.call if self._seat else None
        state["restore"].insert(0, ExpectTask(self._classroom.record.tasks))
        self._outer.show(state)

    def _activity_on_site(self, state: SiteState) -> Activity:
        step, table = self._site.learn.step, self._site.table
        match state["section"] and state["section"]["kind"]:
            case "lesson" | "question" if step:
                words = one_after_another(
                    [title_of(step.lesson), subtitle_of(step.lesson, step.index)], " · "
                )
                return Activity(
                    words,
                    step.lesson.steps[step.index],
                    partial(_picture, step.board.view, step.board.player_names) if step.board else None,
                )
            case "table" | "replay" if table:
                turn = table.board.game.turns
                words = msg("Game over") if table.session.is_over else msg("Game, turn {turn}", turn=turn)
                words = msg("Review") if table.replay else words
                return Activity(words, picture=partial(_picture, table.board.view, table.board.player_names))
        return Activity(next((title for page, title in PAGES if page == state["page"]), ""))


def _picture(view: View, player_names: PlayerNames, lang: str) -> str:
    names = [
        msg("Pupil") if seat == player_names.you else name for seat, name in enumerate(player_names.names)
    ]
    return view_svg(view, lang, [say(name, lang) for name in names])

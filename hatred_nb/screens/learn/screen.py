"""The lessons: their map, and the way from one step to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from hatred_nb.i18n import msg, quoted
from hatred_nb.lessons.courses import RULES_COURSES, courses_with, find_lesson
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Button
from hatred_nb.screens.learn.map import lesson_map
from hatred_nb.screens.learn.marks import Marks
from hatred_nb.screens.learn.migration import migrated_items
from hatred_nb.screens.learn.requests import (
    NextStep,
    OpenLesson,
    OpenMap,
    PlayFullGame,
    ResumeStep,
    SaveSummary,
    SetName,
)
from hatred_nb.screens.learn.state import LessonState
from hatred_nb.screens.learn.step import StepScreen
from hatred_nb.screens.learn.summary import summary_html
from hatred_nb.screens.routes import Answer, Route, on

LONGEST_NAME = 80
_MOST_RESUMED = 2000  # moves


class LearnScreen:
    """With ``play``, a course on the rules ends in a whole game of its style."""

    def __init__(
        self, context: Context, own: Sequence[Lesson], play: Callable[[str], None] | None = None
    ) -> None:
        self._context, self._play = context, play
        self._marks = Marks(context.memory)
        self.step: StepScreen | None = None  # None on the map
        self._is_untouched = True  # nothing has been heard of what the browser keeps
        self.set_own_lessons(own)
        context.memory.changed.connect(self._follow_memory)

    def set_own_lessons(self, own: Sequence[Lesson]) -> None:
        self._own, self.courses = own, courses_with(own)
        self._migrate()

    def _migrate(self) -> None:
        for item, value in migrated_items(self._context.memory, self._own).items():
            kind, _, name = item.partition(":")
            self._context.memory.put(kind, name, value)

    def turn_to(self, lesson: Lesson | None, index: int | None = None, moves: Sequence[str] = ()) -> None:
        """A lesson, at its first unsolved step unless told, or with None the map. It shows at the next redraw."""
        if lesson is None:
            self.step = None
            return
        index = self._marks.first_unsolved(lesson) or 0 if index is None else index

        def show(state: LessonState) -> None:
            if self.step is step:  # a cell may still hold the game of a step that has been left
                self._context.show(state)

        self.step = step = StepScreen(
            replace(self._context, show=show), lesson, index, self._onward(lesson, index), moves
        )

    def _open(self, lesson: Lesson | None, index: int | None = None) -> None:
        self.turn_to(lesson, index)
        self.redraw()

    def _follow_memory(self) -> None:
        """A notebook's lesson is made before its page can say how far the learner had got."""
        self._migrate()
        was_untouched, self._is_untouched, step = self._is_untouched, False, self.step
        if step is None:
            self.redraw()
        elif was_untouched and self._play is None and step.is_untried:
            lesson, index = step.lesson, self._marks.first_unsolved(step.lesson) or 0
            if index != step.index or self._marks.moves_made(lesson.steps[index]):
                self._open(lesson)

    def _following(self, lesson: Lesson, index: int) -> tuple[Lesson | None, int]:
        """The next step of the same course."""
        if index + 1 < len(lesson.steps):
            return lesson, index + 1
        lessons = next(course.lessons for course in self.courses if lesson in course.lessons)
        return next(iter(lessons[lessons.index(lesson) + 1 :]), None), 0

    def _onward(self, lesson: Lesson, index: int) -> Button:
        following, _ = self._following(lesson, index)
        if following is lesson:
            return {"request": NextStep(), "label": msg("Next")}
        if following:
            is_puzzle = any(course.is_puzzles and lesson in course.lessons for course in self.courses)
            return {"request": NextStep(), "label": msg("Next puzzle") if is_puzzle else msg("Next lesson")}
        if self._play and any(lesson is course.lessons[-1] for course in RULES_COURSES.values()):
            return {"request": PlayFullGame(), "label": msg("Play a full game")}
        return {"request": NextStep(), "label": msg("Finish")}

    def routes(self) -> Iterator[Route]:
        yield on(OpenLesson, lambda request: self._open(find_lesson(request.value, self.courses)))
        yield on(OpenMap, lambda _: self._open(None))
        yield on(SetName, lambda request: self._keep_name(request.value))
        yield on(SaveSummary, self._summary)
        if step := self.step:
            yield on(ResumeStep, partial(self._resume, step.lesson))
            yield from step.routes()
            if step.is_solved:
                at = step.board.revision
                yield on(NextStep, lambda _: self._open(*self._following(step.lesson, step.index)), at=at)
                yield on(PlayFullGame, lambda _: self._play_full_game(step.game.rules.style), at=at)

    def _resume(self, lesson: Lesson, request: ResumeStep) -> Answer:
        if not (0 <= request.index < len(lesson.steps) and lesson.steps[request.index].key == request.key):
            return Answer(refused=True)
        self.turn_to(lesson, request.index, request.moves[:_MOST_RESUMED])
        self.redraw()
        return Answer()

    def _play_full_game(self, style: str) -> None:
        if self._play:
            self.turn_to(None)
            self._play(style)

    @property
    def _name(self) -> str:
        name = self._context.memory.of("setting").get("name")
        return name[:LONGEST_NAME] if isinstance(name, str) else ""

    def _keep_name(self, name: str) -> None:
        self._context.memory.put("setting", "name", quoted(name[:LONGEST_NAME], LONGEST_NAME).strip() or None)

    def _summary(self, request: SaveSummary) -> Answer:
        self._keep_name(request.name)
        page = summary_html(
            self._marks, self.courses, self._name, quoted(request.date), self._context.settings.lang
        )
        return Answer(download={"name": "lessons.html", "type": "text/html", "text": page})

    def redraw(self) -> None:
        if self.step:
            self.step.redraw()
        else:
            self._context.show(lesson_map(self.courses, self._marks, self._name))

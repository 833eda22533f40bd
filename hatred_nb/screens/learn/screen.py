"""The lessons section: the map of lessons, moving from step to step, and the summary to hand in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape

from hatred_nb.i18n import Message, msg, quoted, say
from hatred_nb.lessons.courses import CLASSIC, RULES_COURSES, Course, courses_with, find_lesson, title_of
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.lessons.marks import Marks, migrated_items
from hatred_nb.lessons.questions import Question
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.question import QuestionScreen
from hatred_nb.screens.learn.state import (
    CourseTiles,
    LessonState,
    MapState,
    NextStep,
    OpenLesson,
    OpenMap,
    PlayFullGame,
    QuestionState,
    ResumeStep,
    SaveSummary,
    SetName,
    Tile,
)
from hatred_nb.screens.learn.step import StepScreen
from hatred_nb.screens.protocol import Answer, Button, Route, Text, on


def lesson_map(courses: Sequence[Course], marks: Marks, name: str) -> MapState:
    puzzles = [lesson for course in courses if course.is_puzzles for lesson in course.lessons]

    def count(*lessons: Lesson) -> Message:
        found = marks.of(*lessons)
        return msg("{done} of {all}", done=sum(map(bool, found)), all=len(found))

    def tile(lesson: Lesson, series: Sequence[Lesson]) -> Tile:
        return {
            "name": lesson.name,
            "title": title_of(lesson),
            "number": series.index(lesson) + 1,
            "done": all(marks.of(lesson)),
            "count": count(lesson),
        }

    def section(course: Course) -> CourseTiles:
        return {
            "title": msg(course.title),
            "count": count(*course.lessons) if course.is_puzzles else None,
            "lessons": [
                tile(lesson, puzzles if course.is_puzzles else course.lessons) for lesson in course.lessons
            ],
        }

    return {
        "kind": "map",
        "title": msg("Lessons and puzzles"),
        "buttons": _next_buttons(courses, puzzles, marks),
        "courses": [section(course) for course in courses],
        "handIn": {"label": msg("Your name"), "name": name, "submit": msg("Download a summary to hand in")},
    }


def _next_buttons(courses: Sequence[Course], puzzles: Sequence[Lesson], marks: Marks) -> list[Button]:
    lessons = [lesson for course in courses for lesson in course.lessons]
    # A learner who has begun a later course continues with that one.
    begun = [course for course in courses if not course.is_puzzles and any(marks.of(*course.lessons))]
    first = lessons.index(begun[-1].lessons[0]) if begun else 0
    buttons = []
    if onward := marks.first_unfinished(lessons[first:] + lessons[:first]):
        label = (
            msg("Continue: {title}", title=title_of(onward))
            if any(marks.of(*lessons))
            else msg("Start learning")
        )
        buttons.append(Button(request=OpenLesson(onward.name), label=label, primary=True))
    if (classic := marks.first_unfinished(CLASSIC.lessons)) and classic is not onward:
        buttons.append(Button(request=OpenLesson(classic.name), label=msg("Learn the classic game")))
    if puzzle := marks.first_unfinished(puzzles):
        buttons.append(Button(request=OpenLesson(puzzle.name), label=msg("Solve a puzzle")))
    return buttons


def summary_html(marks: Marks, courses: Sequence[Course], name: str, date: str, lang: str) -> str:
    def row(tag: str, *cells: Text) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(say(cell, lang))}</{tag}>" for cell in cells) + "</tr>"

    def tally(tag: str, title: Text, lessons: Sequence[Lesson]) -> str:
        found = marks.of(*lessons)
        solved = f"{sum(map(bool, found))} / {len(found)}{' ✓' * all(found)}"
        return row(tag, title, solved, str(found.count("helped") or ""))

    rows = []
    for course in courses:
        if course.is_puzzles:
            rows.append(tally("th", msg(course.title), course.lessons))
        else:
            rows.append(row("th", msg(course.title), msg("Steps solved"), msg("With help")))
            rows += [tally("td", title_of(lesson), [lesson]) for lesson in course.lessons]
    every = marks.of(*(lesson for course in courses for lesson in course.lessons))
    rows.append(
        row("th", msg("In all"), f"{sum(map(bool, every))} / {len(every)}", str(every.count("helped")))
    )
    title = escape(say(msg("Hatred and Malice: my lessons"), lang))
    return (
        f'<!DOCTYPE html><html lang="{lang}"><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width"><style>'
        "body{font:13px system-ui,sans-serif;max-width:640px;margin:16px auto;padding:0 12px}"
        "table{width:100%;border-collapse:collapse}td,th{padding:1px 6px;text-align:left;border-bottom:1px solid #ccc}"
        f"th{{padding-top:9px}}</style><h1>{title}</h1>"
        f"<p><b>{escape(name or '_' * 30)}</b> · {escape(date)}</p><table>{''.join(rows)}</table></html>"
    )


MAX_NAME_LENGTH = 80
_MAX_RESUMED = 2000  # the most moves that ResumeStep replays
_TO_MAP = Button(request=OpenMap(), label=msg("All lessons"))


def screen_of(step: BaseStep) -> type[StepScreen] | type[QuestionScreen]:
    return QuestionScreen if isinstance(step, Question) else StepScreen


class LearnScreen:
    """Shows the map or one step. With ``play``, a course on the rules ends by offering a whole game."""

    def __init__(
        self, context: Context, own: Sequence[Lesson], play: Callable[[str], None] | None = None
    ) -> None:
        self._context, self._play = context, play
        self._marks = Marks(context.storage)
        self.step: StepScreen | QuestionScreen | None = None  # None on the map
        self._is_untouched = True  # the page has not sent its storage yet
        self.set_own_lessons(own)
        context.storage.changed.connect(self._on_storage_changed)

    def set_own_lessons(self, own: Sequence[Lesson]) -> None:
        self._own, self.courses = own, courses_with(own)
        self._migrate()

    def _migrate(self) -> None:
        for item, value in migrated_items(self._context.storage, self._own).items():
            kind, _, name = item.partition(":")
            self._context.storage.put(kind, name, value)

    def select_lesson(
        self, lesson: Lesson | None, index: int | None = None, moves: Sequence[str] = ()
    ) -> None:
        """Selects a lesson, by default at its first unsolved step, or with None the map. It is shown at the next redraw."""
        if lesson is None:
            self.step = None
            return
        index = self._marks.first_unsolved(lesson) or 0 if index is None else index

        def show(state: LessonState | QuestionState) -> None:
            if self.step is step:  # a notebook's cell may still play on the game of a step that was left
                self._context.show(state)

        self.step = step = screen_of(lesson.steps[index])(
            replace(self._context, show=show), lesson, index, _TO_MAP, self._onward(lesson, index), moves
        )

    def _open(self, lesson: Lesson | None, index: int | None = None) -> None:
        self.select_lesson(lesson, index)
        self.redraw()

    def _on_storage_changed(self) -> None:
        """Jumps to the learner's stored progress, since a notebook's lesson is created before the page can send that."""
        self._migrate()
        was_untouched, self._is_untouched, step = self._is_untouched, False, self.step
        if step and was_untouched and self._play is None and step.is_untried:
            lesson, index = step.lesson, self._marks.first_unsolved(step.lesson) or 0
            if index != step.index or self._marks.moves_made(lesson.steps[index]):
                self._open(lesson)
        if not isinstance(self.step, StepScreen):  # the map and a poll show what is stored
            self.redraw()

    def _following(self, lesson: Lesson, index: int) -> tuple[Lesson | None, int]:
        """Returns the next step of the same course, as a lesson and an index."""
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
        yield on(SetName, lambda request: self._store_name(request.value))
        yield on(SaveSummary, self._summary)
        if step := self.step:
            yield on(ResumeStep, partial(self._resume, step.lesson))
            yield from step.routes()
            if step.is_solved:
                at = step.revision
                yield on(NextStep, lambda _: self._open(*self._following(step.lesson, step.index)), at=at)
                yield on(PlayFullGame, lambda _: self._play_full_game(step.rules.style), at=at)

    def _resume(self, lesson: Lesson, request: ResumeStep) -> Answer:
        if not (0 <= request.index < len(lesson.steps) and lesson.steps[request.index].key == request.key):
            return Answer(refused=True)
        self.select_lesson(lesson, request.index, request.moves[:_MAX_RESUMED])
        self.redraw()
        return Answer()

    def _play_full_game(self, style: str) -> None:
        if self._play:
            self.select_lesson(None)
            self._play(style)

    @property
    def _name(self) -> str:
        name = self._context.storage.of("setting").get("name")
        return name[:MAX_NAME_LENGTH] if isinstance(name, str) else ""

    def _store_name(self, name: str) -> None:
        self._context.storage.put(
            "setting", "name", quoted(name[:MAX_NAME_LENGTH], MAX_NAME_LENGTH).strip() or None
        )

    def _summary(self, request: SaveSummary) -> Answer:
        self._store_name(request.name)
        page = summary_html(
            self._marks, self.courses, self._name, quoted(request.date), self._context.settings.lang
        )
        return Answer(download={"name": "lessons.html", "type": "text/html", "text": page})

    def redraw(self) -> None:
        if self.step:
            self.step.redraw()
        else:
            self._context.show(lesson_map(self.courses, self._marks, self._name))

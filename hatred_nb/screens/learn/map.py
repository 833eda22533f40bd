"""The map of lessons."""

from collections.abc import Sequence

from hatred_nb.i18n import Message, msg
from hatred_nb.lessons.courses import CLASSIC, Course, title_of
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.elements import Button
from hatred_nb.screens.learn.marks import Marks
from hatred_nb.screens.learn.requests import OpenLesson
from hatred_nb.screens.learn.state import CourseTiles, MapState, Tile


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
        "buttons": _ways_onward(courses, puzzles, marks),
        "courses": [section(course) for course in courses],
        "handIn": {"label": msg("Your name"), "name": name, "submit": msg("Download a summary to hand in")},
    }


def _ways_onward(courses: Sequence[Course], puzzles: Sequence[Lesson], marks: Marks) -> list[Button]:
    lessons = [lesson for course in courses for lesson in course.lessons]
    # Whoever began with a later course goes on with that one.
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

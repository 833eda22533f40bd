"""Our lessons, by course. Stored progress names a step by its lesson and its place: add steps at the end."""

from collections.abc import Sequence
from typing import NamedTuple

from hatred_nb.i18n import N_, HatredError, either, msg, quoted
from hatred_nb.lessons.courses import classic as course_classic
from hatred_nb.lessons.courses import core as course_core
from hatred_nb.lessons.courses import tactics as course_tactics
from hatred_nb.lessons.courses import variants as course_variants
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.puzzles.collection import PUZZLES


class Course(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]
    is_puzzles: bool = False


def _puzzles(title: str, grade: str) -> Course:
    return Course(title, tuple(puzzle for puzzle in PUZZLES if puzzle.grade == grade), is_puzzles=True)


CORE = Course(N_("The rules in ten minutes"), course_core.LESSONS)
CLASSIC = Course(N_("Classic Spite and Malice, and the Skip-Bo rules"), course_classic.LESSONS)
RULES_COURSES = {
    "hatred": CORE,
    "classic": CLASSIC,
}  # by style, which is also the name of its plainest preset
COURSES = (
    CORE,
    Course(N_("Other ways to play"), course_variants.VARIANTS),
    Course(N_("The blocked table"), course_variants.BLOCKED),
    Course(N_("Tactics"), course_tactics.LESSONS),
    CLASSIC,
    Course(N_("Tactics of the classic game"), course_classic.TACTICS),
    _puzzles(N_("Easy puzzles"), "easy"),
    _puzzles(N_("Medium puzzles"), "medium"),
    _puzzles(N_("Hard puzzles"), "hard"),
)
OUR_LESSONS = {lesson.name: lesson for course in COURSES for lesson in course.lessons}


def courses_with(own: Sequence[Lesson]) -> tuple[Course, ...]:
    return (Course(N_("From your teacher"), tuple(own)), *COURSES) if own else COURSES


def find_lesson(name: str, courses: Sequence[Course]) -> Lesson:
    lessons = [lesson for course in courses for lesson in course.lessons]
    for lesson in lessons:
        if lesson.name == name.strip().lower():
            return lesson
    puzzles = f"{PUZZLES[0].name} … {PUZZLES[-1].name}"
    names = either([*(lesson.name for lesson in lessons if lesson not in PUZZLES), puzzles])
    raise HatredError(msg("There is no lesson “{name}”. Choose {names}.", name=quoted(name), names=names))

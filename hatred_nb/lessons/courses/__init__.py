"""Our lessons, by course."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from hatred_nb.i18n import N_, HatredError, Phrase, msg, quoted
from hatred_nb.lessons.courses import classic as course_classic
from hatred_nb.lessons.courses import core as course_core
from hatred_nb.lessons.courses import guesses as course_guesses
from hatred_nb.lessons.courses import tactics as course_tactics
from hatred_nb.lessons.courses import variants as course_variants
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.puzzles import PUZZLES


class Course(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]
    is_puzzles: bool = False


def _puzzles(title: str, grade: str) -> Course:
    return Course(title, tuple(puzzle for puzzle in PUZZLES if puzzle.grade == grade), is_puzzles=True)


CORE = Course(N_("The rules in ten minutes"), course_core.LESSONS)
CLASSIC = Course(N_("Classic Spite and Malice, and the Skip-Bo rules"), course_classic.LESSONS)
# The course for each style, whose name is also that of its plainest preset.
RULES_COURSES = {"hatred": CORE, "classic": CLASSIC}
COURSES = (
    CORE,
    Course(N_("Other ways to play"), course_variants.VARIANTS),
    Course(N_("The blocked table"), course_variants.BLOCKED),
    Course(N_("Tactics"), course_tactics.LESSONS),
    CLASSIC,
    Course(N_("Tactics of the classic game"), course_classic.TACTICS),
    Course(N_("Guess, then measure"), (course_guesses.LESSON,)),
    _puzzles(N_("Easy puzzles"), "easy"),
    _puzzles(N_("Medium puzzles"), "medium"),
    _puzzles(N_("Hard puzzles"), "hard"),
)
OUR_LESSONS = {lesson.name: lesson for course in COURSES for lesson in course.lessons}


def courses_with(own: Sequence[Lesson]) -> tuple[Course, ...]:
    return (Course(N_("From your teacher"), tuple(own)), *COURSES) if own else COURSES


def is_ours(lesson: Lesson) -> bool:
    return OUR_LESSONS.get(lesson.name) is lesson


def title_of(lesson: Lesson) -> Phrase | str:
    return lesson if is_ours(lesson) else lesson.title


def words_of(lesson: Lesson, text: str) -> Phrase | str:
    """Returns a lesson's text, translated if the lesson is ours. A teacher's is not, even if the catalogue has it."""
    return msg(text) if is_ours(lesson) else text


def find_lesson(name: str, courses: Sequence[Course]) -> Lesson:
    lessons = {lesson.name: lesson for course in courses for lesson in course.lessons}
    wanted = name[:200].strip().lower()
    if wanted in lessons:
        return lessons[wanted]
    for like in get_close_matches(wanted, lessons, n=1):
        raise HatredError(
            msg("There is no lesson “{name}”. Did you mean “{like}”?", name=quoted(name), like=like)
        )
    raise HatredError(
        msg("There is no lesson “{name}”. Choose one on the map of lessons.", name=quoted(name))
    )

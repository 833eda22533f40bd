"""The map of lessons, as the plain values that the page draws."""

from collections.abc import Sequence

from hatred_nb.i18n import msg, say
from hatred_nb.lessons.courses import CLASSIC, Course
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.learn.marks import Progress
from hatred_nb.screens.protocol import Json


def lesson_map(courses: Sequence[Course], progress: Progress, lang: str) -> Json:
    lessons = [lesson for course in courses for lesson in course.lessons]
    # Whoever began with a later course goes on with that one.
    latest = [
        course
        for course in courses
        if not course.is_puzzles and any(any(progress.of(x)) for x in course.lessons)
    ]
    first = lessons.index(latest[-1].lessons[0]) if latest else 0
    onward = next(
        (lesson for lesson in lessons[first:] + lessons[:first] if not all(progress.of(lesson))), None
    )
    classic = next((lesson for lesson in CLASSIC.lessons if not all(progress.of(lesson))), None)
    begun = any(any(progress.of(lesson)) for lesson in lessons)
    puzzles = [lesson for course in courses if course.is_puzzles for lesson in course.lessons]
    puzzle = next((lesson for lesson in puzzles if not all(progress.of(lesson))), None)

    def count(lessons: Sequence[Lesson]) -> str:
        marks = [mark for lesson in lessons for mark in progress.of(lesson)]
        return say(msg("{done} of {all}", done=sum(map(bool, marks)), all=len(marks)), lang)

    def section(course: Course) -> Json:
        return {
            "title": say(msg(course.title), lang),
            "count": count(course.lessons) if course.is_puzzles else None,
            "lessons": [
                tile(lesson, puzzles if course.is_puzzles else course.lessons) for lesson in course.lessons
            ],
        }

    def tile(lesson: Lesson, series: Sequence[Lesson]) -> Json:
        return {
            "name": lesson.name,
            "title": say(lesson, lang),
            "number": series.index(lesson) + 1,
            "done": all(progress.of(lesson)),
            "count": count([lesson]),
        }

    return {
        "title": say(msg("Lessons and puzzles"), lang),
        "onward": onward
        and {
            "do": "open",
            "value": onward.name,
            "primary": True,
            "label": say(msg("Continue: {title}", title=onward) if begun else msg("Start learning"), lang),
        },
        "classic": classic not in (None, onward)
        and classic
        and {"do": "open", "value": classic.name, "label": say(msg("Learn the classic game"), lang)},
        "puzzle": puzzle and {"do": "open", "value": puzzle.name, "label": say(msg("Solve a puzzle"), lang)},
        "courses": [section(course) for course in courses],
        "handIn": {
            "name": say(msg("Your name"), lang),
            "label": say(msg("Download a summary to hand in"), lang),
        },
    }

"""The map of lessons, as the plain values that the page draws."""

from collections.abc import Sequence

from hatred_nb.i18n import msg, say
from hatred_nb.lessons.courses import Course
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.progress import Progress


def lesson_map(courses: Sequence[Course], progress: Progress, lang: str) -> Json:
    lessons = [lesson for course in courses for lesson in course.lessons]
    onward = next((lesson for lesson in lessons if not all(progress.of(lesson))), None)
    begun = any(any(progress.of(lesson)) for lesson in lessons)

    def tile(lesson: Lesson) -> Json:
        marks = progress.of(lesson)
        return {
            "name": lesson.name,
            "title": say(msg(lesson.title), lang),
            "steps": [bool(mark) for mark in marks],
            "count": say(msg("{done} of {all}", done=sum(map(bool, marks)), all=len(marks)), lang),
        }

    return {
        "title": say(msg("Lessons"), lang),
        "onward": onward
        and {
            "do": "open",
            "value": onward.name,
            "primary": True,
            "label": say(
                msg("Continue: {title}", title=msg(onward.title)) if begun else msg("Start learning"), lang
            ),
        },
        "courses": [
            {"title": say(msg(course.title), lang), "lessons": [tile(lesson) for lesson in course.lessons]}
            for course in courses
        ],
        "handIn": {
            "name": say(msg("Your name"), lang),
            "label": say(msg("Download a summary to hand in"), lang),
        },
    }

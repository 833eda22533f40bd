"""From the coach to a lesson: a button where lessons can be opened, and otherwise the way to open one."""

from hatred_nb.coach.wording import lesson_call
from hatred_nb.i18n import Phrase, msg
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Button
from hatred_nb.screens.learn.requests import OpenLesson


def _title(name: str) -> Phrase:
    from hatred_nb.lessons.courses import OUR_LESSONS  # which plays every solution through

    return OUR_LESSONS[name]


def lesson_button(name: str | None, context: Context) -> Button | None:
    if not (name and context.opens_lessons):
        return None
    return Button(request=OpenLesson(name), label=msg("Lesson: {title}", title=_title(name)))


def lesson_words(name: str | None, context: Context) -> Phrase | None:
    if not name or context.opens_lessons:
        return None
    return msg("Lesson “{title}”: {call}", title=_title(name), call=lesson_call(name))

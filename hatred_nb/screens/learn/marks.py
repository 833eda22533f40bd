"""Which steps a learner has solved. The browser stores each under ``<lesson>:<step>``."""

from collections.abc import Sequence
from html import escape

from hatred_nb.i18n import Phrase, msg, say
from hatred_nb.lessons.courses import OUR_LESSONS, Course
from hatred_nb.lessons.lesson import Lesson

ALONE, HELPED = "alone", "helped"
_MOST_STEPS = 5000


class Progress:
    def __init__(self) -> None:
        self.marks: dict[str, str] = {}

    def restore(self, stored: object) -> None:
        """Add what a page says that it has stored, as far as that makes sense."""
        for key, mark in list(stored.items())[:_MOST_STEPS] if isinstance(stored, dict) else ():
            if mark in (ALONE, HELPED) and len(self.marks) < _MOST_STEPS:
                self._mark(key[:200], mark)

    def _mark(self, key: str, mark: str) -> None:
        if self.marks.get(key) != ALONE:
            self.marks[key] = mark

    def solve(self, lesson: Lesson, index: int, helped: bool) -> None:
        self._mark(_key(lesson, index), HELPED if helped else ALONE)

    def of(self, lesson: Lesson) -> list[str | None]:
        return [self.marks.get(_key(lesson, index)) for index in range(len(lesson.steps))]

    def first_unsolved(self, lesson: Lesson) -> int | None:
        return next((index for index, mark in enumerate(self.of(lesson)) if not mark), None)

    def summary(self, courses: Sequence[Course], name: str, date: str, lang: str) -> str:
        """One printable page of HTML to hand in."""

        def row(tag: str, *cells: Phrase | str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(say(cell, lang))}</{tag}>" for cell in cells) + "</tr>"

        def tally(tag: str, title: Phrase, lessons: Sequence[Lesson]) -> str:
            marks = [mark for lesson in lessons for mark in self.of(lesson)]
            solved = f"{sum(map(bool, marks))} / {len(marks)}{' ✓' * all(marks)}"
            return row(tag, title, solved, str(marks.count(HELPED) or ""))

        rows = []
        for course in courses:
            if course.is_puzzles:
                rows.append(tally("th", msg(course.title), course.lessons))
            else:
                rows.append(row("th", msg(course.title), msg("Steps solved"), msg("With help")))
                rows += [tally("td", lesson, [lesson]) for lesson in course.lessons]
        marks = [mark for course in courses for lesson in course.lessons for mark in self.of(lesson)]
        rows.append(
            row("th", msg("In all"), f"{sum(map(bool, marks))} / {len(marks)}", str(marks.count(HELPED)))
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


def _key(lesson: Lesson, index: int) -> str:
    return f"{'' if OUR_LESSONS.get(lesson.name) is lesson else 'own/'}{lesson.name}:{index}"

"""A learner's marks as one printable page to hand in."""

from collections.abc import Sequence
from html import escape

from hatred_nb.i18n import msg, say
from hatred_nb.lessons.courses import Course, title_of
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.learn.marks import Marks
from hatred_nb.screens.protocol import Text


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

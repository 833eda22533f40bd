"""A summary of results, as plain text and as HTML. Names are somebody's text, and stay text."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from hatred_nb.i18n import Phrase, msg, say
from hatred_nb.i18n.numerals import draws_count
from hatred_nb.stats.estimates import Estimate


def notes_on(draws: int, partial: bool) -> list[Phrase]:
    """What a reader must know to take a table of wins rightly."""
    shared = msg("The wins include {draws}, shared equally among the players.", draws=draws_count(draws))
    return [*[shared] * bool(draws), *[msg("Partial: interrupted before the end.")] * partial]


class Report(NamedTuple):
    heading: Phrase
    rows: Sequence[tuple[Phrase | str, Estimate]]
    notes: Sequence[Phrase] = ()
    fair: float | None = None  # if given, each row is drawn against this share

    def text(self) -> str:
        cells = [(say(label), say(x, form="value"), say(x, form="interval")) for label, x in self.rows]
        if cells:
            cells.insert(0, ("", "", say(msg("95% interval"))))
        first, second = (max((len(row[column]) for row in cells), default=0) for column in (0, 1))
        lines = [f"  {label:<{first}}  {value:>{second}}  {interval}" for label, value, interval in cells]
        return "\n".join([say(self.heading), *lines, *map(say, self.notes)])

    def html(self) -> str:
        left = 'style="text-align:left"'
        rows = "".join(
            f"<tr><td {left}>{escape(say(label))}</td><td><b>{say(x, form='value')}</b></td>"
            f"<td {left}>{say(x, form='interval')}</td>{self._bar(x)}</tr>"
            for label, x in self.rows
        )
        head = f"<tr><td></td><td></td><th {left}>{say(msg('95% interval'))}</th></tr>"
        table = (
            f'<table style="margin:4px 0"><thead>{head}</thead><tbody>{rows}</tbody></table>' if rows else ""
        )
        notes = "".join(f"<div>{escape(say(note))}</div>" for note in self.notes)
        return f"<div><div>{escape(say(self.heading))}</div>{table}{notes}</div>"

    def _bar(self, x: Estimate) -> str:
        """Drawn with spans, since a notebook that is not yet trusted loses inline SVG."""
        if self.fair is None:
            return ""
        marks = (
            ("0", "100%", "7px", "2px", "#8884"),
            (f"{self.fair:.1%}", "1px", "0", "16px", "#888"),
            (f"{x.low:.1%}", f"{x.high - x.low:.1%}", "4px", "8px", "#56b4e9"),
            (f"{max(0, x.value - 0.005):.1%}", "2px", "2px", "12px", "#0072b2"),
        )
        spans = "".join(
            f'<span style="position:absolute;left:{left};width:{width};top:{top};height:{height};background:{colour}"></span>'
            for left, width, top, height, colour in marks
        )
        return f'<td><div style="position:relative;width:200px;height:16px">{spans}</div></td>'

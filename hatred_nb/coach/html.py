"""Renders a hint and a review as HTML for a notebook. The colours are Okabe and Ito's, and text has the page's colour."""

from collections.abc import Mapping, Sequence
from html import escape
from math import hypot

from hatred_nb.coach.comparison import Chance
from hatred_nb.coach.summary import Breakdown, share_in_words, shares
from hatred_nb.coach.verdicts import Verdict, verdict_reason
from hatred_nb.coach.wording import describe, lesson_call, percent, points
from hatred_nb.i18n import N_, Phrase, msg, plural, say
from hatred_nb.i18n.numerals import Numeral

_BLUE, _ORANGE, _SKY = "#0072b2", "#d55e00", "#56b4e9"
_LEFT = 'style="text-align:left;padding:2px 8px;white-space:nowrap"'
_RIGHT = 'style="text-align:right;padding:2px 8px;white-space:nowrap"'
_WIDTH, _HEIGHT, _MARGIN, _TOP, _BOTTOM = 640, 220, 44, 24, 24
_MAX_ROWS = 8
_PIN = 18  # the distance in pixels between the marks of mistakes


def hint_html(rows: Sequence[tuple[Phrase, Chance]], reason: Phrase, lesson: str | None) -> str:
    chances, interval = _text(msg("Winning chances")), _text(msg("95% interval"))
    head = f"<tr><th></th><th {_RIGHT}>{chances}</th><th {_LEFT} colspan=2>{interval}</th></tr>"
    body = ""
    for label, x in rows[:_MAX_ROWS]:
        bounds = msg("{low} to {high}", low=_share(x.low), high=_share(x.high))
        bar = _bar(_span(x.low, x.high, 8, _SKY), _span(x.chance - 0.004, x.chance + 0.004, 14, _BLUE))
        body += (
            f"<tr><td {_LEFT}>{_text(label)}</td><td {_RIGHT}><b>{_text(_share(x.chance))}</b></td>"
            f"<td {_LEFT}>{_text(bounds)}</td><td>{bar}</td></tr>"
        )
    if (more := len(rows) - _MAX_ROWS) > 0:
        rest = plural("and {n} more move", "and {n} more moves", more)
        body += f"<tr><td {_LEFT}>{_text(rest)}</td></tr>"
    teaches = _lesson(N_("A lesson on this kind of choice: {lesson}"), lesson)
    return (
        f'<div><div style="max-width:{_WIDTH}px"><b>{_text(rows[0][0])}.</b> {_text(reason)}</div>'
        f"{teaches}"
        f'<table style="margin:6px 0"><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    )


def review_html(
    chances: Sequence[float],
    turns: Sequence[int],
    worst: Mapping[int, Verdict],
    breakdown: Breakdown,
    summary: Phrase,
    note: Phrase,
    lesson: str | None,
) -> str:
    curve = _curve(chances, turns, list(worst), breakdown.start)
    onward = _lesson(N_("The lesson to do next: {lesson}"), lesson)
    return (
        f'<div style="max-width:{_WIDTH}px"><div>{_text(summary)}</div>{curve}'
        f'<div style="font-size:smaller;margin-bottom:8px">{_text(note)}</div>'
        f"{_breakdown_html(breakdown)}{_mistakes(worst)}{onward}</div>"
    )


def _text(phrase: Phrase) -> str:
    return escape(say(phrase))


def _share(value: float) -> Phrase:
    return Numeral(value, 1, percent=True)


def _span(low: float, high: float, height: int, colour: str) -> str:
    """Returns one bar. It is a span, since Jupyter removes inline SVG from a notebook that is not trusted."""
    return (
        f'<span style="position:absolute;left:{max(0, low):.1%};width:{high - low:.1%};min-width:1px;'
        f'top:{8 - height // 2}px;height:{height}px;background:{colour}"></span>'
    )


def _bar(*spans: str) -> str:
    return f'<div style="position:relative;width:160px;height:16px">{_span(0, 1, 2, "#8884")}{"".join(spans)}</div>'


def _curve(chances: Sequence[float], turns: Sequence[int], marked: Sequence[int], fair: float) -> str:
    def x(index: int) -> float:
        return round(_MARGIN + (_WIDTH - _MARGIN - 12) * index / max(1, len(chances) - 1), 1)

    def y(chance: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - chance), 1)

    title = _text(msg("Your winning chances with good play, turn by turn"))
    parts = [f'<text x="{_MARGIN}" y="12" font-weight="bold">{title}</text>']
    for level in (0, fair, 1):
        parts.append(
            f'<path d="M{_MARGIN} {y(level)}H{_WIDTH - 12}" stroke="#888" stroke-opacity=".5"/>'
            f'<text x="{_MARGIN - 6}" y="{y(level) + 4}" text-anchor="end">{_text(percent(level))}</text>'
        )
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, turns[-1]) if turns[-1] <= 10 * step)
    for turn in range(step, turns[-1] + 1, step):
        parts.append(f'<text x="{x(turns.index(turn))}" y="{_HEIGHT - 6}" text-anchor="middle">{turn}</text>')
    line = " ".join(f"{x(index)},{y(chance)}" for index, chance in enumerate(chances))
    parts.append(
        f'<polygon points="{x(0)},{y(0)} {line} {x(len(chances) - 1)},{y(0)}" fill="{_SKY}" opacity=".2"/>'
        f'<polyline points="{line}" fill="none" stroke="{_BLUE}" stroke-width="2" stroke-linejoin="round"/>'
    )
    pins: list[tuple[float, float]] = []
    for number, index in enumerate(marked, 1):
        at, foot = x(index), y(chances[index])
        # The mark goes on the side of the curve with more room.
        away = -_PIN if chances[index] < 1 / 2 else _PIN
        heads = (foot + away * rung for rung in range(1, 2 * len(marked) + 1))
        head = next(head for head in heads if all(hypot(at - a, head - b) >= _PIN - 1 for a, b in pins))
        pins.append((at, head))
        parts.insert(0, f'<path d="M{at} {foot}V{head:.1f}" stroke="{_ORANGE}"/>')
        parts.append(
            f'<circle cx="{at}" cy="{head:.1f}" r="8" fill="{_ORANGE}"/>'
            f'<text x="{at}" y="{head + 4:.1f}" text-anchor="middle" fill="#fff">{number}</text>'
        )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" style="width:100%;margin:8px 0" role="img" aria-label="{title}" '
        f'font-size="12" font-family="sans-serif" fill="currentColor">{"".join(parts)}</svg>'
    )


def _breakdown_html(breakdown: Breakdown) -> str:
    """Returns bars that show how luck and the seat's own play changed its chances."""
    body = ""
    for share in shares(breakdown):
        ends = (0.5, 0.5 + share.percents / 200)
        bar = _bar(_span(min(ends), max(ends), 12, _BLUE if share.percents > 0 else _ORANGE))
        figure = _text(share_in_words(share))
        body += (
            f"<tr><td {_LEFT}>{_text(share.label)}</td><td {_RIGHT}><b>{figure}</b></td><td>{bar}</td></tr>"
        )
    if not body:
        return ""
    title = _text(msg("Which mattered more"))
    return f'<div>{title}</div><table style="margin:6px 0"><tbody>{body}</tbody></table>'


def _lesson(text: str, name: str | None) -> str:
    return f"<div>{_text(msg(text, lesson=lesson_call(name)))}</div>" if name else ""


def _mistakes(worst: Mapping[int, Verdict]) -> str:
    items = []
    for judged in worst.values():
        text = msg(
            "Turn {turn}: “{move}” cost {loss}. Better was “{best}”.",
            turn=judged.view.turns,
            move=describe(judged.move, judged.view),
            loss=points(judged.loss),
            best=describe(judged.best, judged.view),
        )
        items.append(f"<li><b>{_text(text)}</b> {_text(verdict_reason(judged).plain)}</li>")
    return f"<ol>{''.join(items)}</ol>" if items else ""

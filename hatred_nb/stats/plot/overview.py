"""The Statistics page's plots as inline SVG. They use the page's text colour, to suit light and dark themes."""

import io
import re
from collections.abc import Callable
from html import escape

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Annotation, Text

from hatred_nb.bots import BOT_TITLES
from hatred_nb.i18n import Phrase, msg, one_after_another, say
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.plot import convergence, game_length
from hatred_nb.stats.plot.common import BLUE, SKY, Canvas
from hatred_nb.stats.plot.wins import TITLES_BY, draw_rates, rates, sample_of
from hatred_nb.stats.results import Results, notes_on
from hatred_nb.stats.starting import conclusion

_INK = "#010203"
_STYLE = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), _INK),
    "svg.fonttype": "none",  # real text: small to send, quick to make, and sharp
    "svg.hashsalt": "hatred",
    "axes.linewidth": 0.6,
}
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_WIDTH = 3.7  # inches: on a phone, a point of type is then about 1.2 pixels


def answer(results: Results) -> Phrase:
    """Returns what these games show about whether starting matters, or why they cannot show it."""
    found = conclusion(results._plan, results.estimate("starter_wins"))
    return one_after_another([found, *notes_on(results.draws, results.partial)])


def pictures(results: Results, lang: str) -> list[str]:
    players = results.rules.players
    mixed = len(set(results.bots)) > 1
    by = "bot" if mixed else "order"
    rows = rates(results, by)
    if mixed:
        rows = [(msg(BOT_TITLES[name]), rate) for name, (_, rate) in zip(results.bots, rows, strict=True)]
    figure = "first_bot_wins" if mixed else "starter_wins"
    title = say(msg("Games won by the first bot") if mixed else msg("Games won by the starter"), lang)
    turns = results._outcomes["turns"]
    lengths = msg(
        "Histogram of game length: from {shortest} to {longest} turns, with a mean of {mean}.",
        shortest=int(turns.min()),
        longest=int(turns.max()),
        mean=results.estimate("turns"),
    )
    settling = msg(
        "{title}, as the games grow in number. It ends at {estimate}.",
        title=title,
        estimate=results.estimate(figure),
    )
    with style.context(["default", _STYLE]):
        return [
            _svg(lambda ax: game_length(results, ax=ax, lang=lang), say(lengths, lang), 2.7),
            _svg(
                lambda ax: draw_rates(
                    Canvas(ax, lang),
                    rows,
                    [1 / players] * players,
                    msg(TITLES_BY[by]),
                    sample_of(results, by),
                ),
                _rates_in_words(rows, lang),
                max(2.7, 1.3 + 0.36 * players),
            ),
            _svg(
                lambda ax: convergence(results, figure, label=title, ax=ax, lang=lang),
                say(settling, lang),
                2.7,
            ),
        ]


def _rates_in_words(rows: list[tuple[Phrase | str, Estimate]], lang: str) -> str:
    listed = "; ".join(f"{say(label, lang)}: {say(rate, lang)}" for label, rate in rows)
    return say(msg("Bar chart of games won. {rates}.", rates=listed), lang)


def _keep_headings_inside(ax: Axes) -> None:
    """The title and the note start where the axes do, and long labels push those to the right."""
    texts = [child for child in ax.get_children() if isinstance(child, Text) and child.get_text()]
    headings = [text for text in texts if text.get_window_extent().y0 > ax.bbox.y1]
    excess = max(text.get_window_extent().x1 for text in headings) - 0.98 * ax.figure.bbox.x1
    start = -max(0, excess) / ax.bbox.width
    for text in headings:
        if isinstance(text, Annotation):
            text.xy = (text.xy[0] + start, text.xy[1])
        else:
            text.set_x(start)


def _svg(draw: Callable[[Axes], object], description: str, height: float) -> str:
    figure = Figure((_WIDTH, height))  # not pyplot's, which would keep it
    draw(ax := figure.subplots())
    FigureCanvasAgg(figure)
    TightLayoutEngine(pad=0.4).execute(figure)  # once; a figure with an engine of its own is drawn twice
    _keep_headings_inside(ax)
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True)
    body = text.getvalue().partition("</metadata>")[2]
    body = re.sub(
        r'<style.*?</style>| id="(?:figure|axes|patch|text|line2d|[xy]tick)_\d+"', "", body, flags=re.DOTALL
    )
    body = (
        body.replace(_INK, "currentColor")
        .replace(BLUE, f"var(--hn-curve, {BLUE})")
        .replace(SKY, f"var(--hn-fill, {SKY})")
    )
    box = f"0 0 {_WIDTH * 72:g} {height * 72:g}"
    return f'<svg {_NAMESPACES} viewBox="{box}" width="{_WIDTH * 110:g}" role="img" aria-label="{escape(description)}">{body}'

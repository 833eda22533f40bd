"""How long games last."""

import numpy as np
from matplotlib.axes import Axes

from hatred_nb.arguments import expect
from hatred_nb.i18n import msg
from hatred_nb.stats.plot.canvas import ORANGE, SKY, Canvas, size_of
from hatred_nb.stats.results import Results


def game_length(results: Results, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """A histogram of the games' turns, with their mean."""
    turns = expect(results, Results, "results")._outcomes["turns"]
    canvas = Canvas(ax, lang)
    shortest, longest = int(turns.min()), int(turns.max())
    # Bins hold equally many whole numbers, or the bars would show a comb that the games do not have.
    width = -((shortest - longest - 1) // int(np.clip(2 * np.sqrt(len(turns)), 8, 90)))
    edges = np.arange(shortest, longest + width + 1, width) - 0.5
    counts = np.histogram(turns, len(edges) - 1, (edges[0], edges[-1]))[0]
    # Heights are for one length, so that plots with different bins can be compared.
    canvas.ax.stairs(counts / len(turns) / width, edges, fill=True, color=SKY)
    mean = results.estimate("turns")
    if mean.n > 1:
        canvas.ax.axvspan(mean.low, mean.high, color=ORANGE, alpha=0.3, linewidth=0)
    canvas.ax.axvline(mean.value, color=ORANGE)
    canvas.numbers("x", whole=True)
    canvas.numbers("y", percent=True, grid=True)
    sample = msg("{size}; mean {mean}", size=size_of(results), mean=mean)
    return canvas.finish(msg("Length of a game"), sample, msg("Turns"), msg("Share of games at each length"))

"""Plots of how games go: the players' cards turn by turn, and the games' lengths."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import attrgetter

import numpy as np
from matplotlib.axes import Axes

from hatred_nb.arguments import expect
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import traits_of
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import Phrase, msg
from hatred_nb.i18n.numerals import games_count
from hatred_nb.stats.plot.common import (
    ORANGE,
    SKY,
    Canvas,
    Runs,
    canvas_for,
    line_style,
    named_runs,
    size_of,
    sizes_of,
)
from hatred_nb.stats.results import Results

_REPLAYED = 100


def _hand_sizes(position: Position) -> Sequence[int]:
    return [len(hand) for hand in position.hands]


def _counts(game: Game, count: Callable[[Position], Sequence[int]]) -> Array:
    """Each seat's cards at the deal, and then at the end of each turn, before the next player's refill."""
    positions = [moment.position for moment in moments(game)]
    rows = [list(count(positions[0]))]
    for before, after in pairwise(positions):
        if after.turn != before.turn or after is positions[-1]:
            rows.append(list(rows[-1]))
            rows[-1][before.seat] = count(after)[before.seat]
    return np.array(rows)


def _lines(game: Game, counts: Array, canvas: Canvas, title: Phrase, unit: Phrase) -> Axes:
    for seat, line in enumerate(counts.T):
        label = msg("Seat {seat} (won)", seat=seat) if seat == game.winner else msg("Seat {seat}", seat=seat)
        canvas.ax.plot(line, **line_style(seat), label=canvas.words(label))
    canvas.ax.set(xlim=(0, max(1, len(counts) - 1) * 1.01), ylim=(0, counts.max() * 1.2))
    canvas.numbers("x", whole=True)
    canvas.numbers("y", whole=True, grid=True)
    canvas.legend(ncols=2)
    sample = msg("One game") if game.deal is None else msg("One game, deal {deal}", deal=game.deal)
    if game.over and game.winner is None:
        sample = msg("{sample}; a draw", sample=sample)
    return canvas.finish(title, sample, msg("Turns played"), unit)


def race(game: Game, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """The cards that each player of one game still had to get rid of.

    >>> game = hn.simulate("quick", games=1, seed=1).game(0)
    >>> axes = hn.plot.race(game)
    """
    counts = _counts(expect(game, Game, "game"), attrgetter("cards_left"))
    unit = msg("Cards in pile and hand") if traits_of(game.rules).hand_counts else msg("Cards in the pile")
    return _lines(game, counts, Canvas(ax, lang), msg("The race to no cards"), unit)


def hand_size(games: Game | Runs, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """Each hand of one game; or, over the first hundred games of a run, the mean hand and its spread.

    For a list or a dictionary of runs it draws the mean of each.

    >>> game = hn.simulate("quick", games=1, seed=1).game(0)
    >>> axes = hn.plot.hand_size(game)
    """
    title, unit = msg("Size of a hand"), msg("Cards in hand")
    if isinstance(games, Game):
        return _lines(games, _counts(games, _hand_sizes), Canvas(ax, lang), title, unit)
    runs = named_runs(games)
    count = min(_REPLAYED, *map(len, runs.values()))
    canvas = canvas_for(runs, ax, lang)
    by_turn = [_hands_by_turn(run, count) for run in runs.values()]
    lines = [
        canvas.ax.plot([hands.mean() for hands in turns], **line_style(index))[0]
        for index, turns in enumerate(by_turn)
    ]
    if len(runs) == 1:
        low, high = np.array([np.percentile(hands, [10, 90]) for hands in by_turn[0]]).T
        band = canvas.ax.fill_between(range(len(low)), low, high, color=SKY, alpha=0.4, linewidth=0)
        canvas.legend(
            handles=[band, *lines], labels=[canvas.words(msg("8 hands in 10")), canvas.words(msg("Mean"))]
        )
    else:
        canvas.legend_below(list(zip(lines, runs, strict=True)))
    canvas.ax.set(xlim=(0, max(1, max(map(len, by_turn)) - 1)), ylim=(0, canvas.ax.dataLim.ymax * 1.15))
    canvas.numbers("x", whole=True)
    canvas.numbers("y", whole=True, grid=True)
    size = games_count(count) if len(runs) == 1 else msg("{size} in each run", size=games_count(count))
    sample = msg("{size}, until half of them have ended", size=size)
    return canvas.finish(title, sample, msg("Turns played"), unit)


def _hands_by_turn(results: Results, count: int) -> list[Array]:
    hands = [_counts(results.game(row), _hand_sizes) for row in range(count)]
    # Later turns would describe only the longest games.
    turns = range(int(np.median([len(game) for game in hands])))
    return [np.concatenate([game[turn] for game in hands if turn < len(game)]) for turn in turns]


def game_length(results: Runs, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """A histogram of the games' turns, with their mean. It also takes a list or a dictionary of runs.

    >>> runs = [hn.simulate(rules, games=1000, seed=1) for rules in ("quick", "easy")]
    >>> axes = hn.plot.game_length(runs)
    """
    runs = named_runs(results)
    canvas = canvas_for(runs, ax, lang)
    if len(runs) == 1:
        (run,) = runs.values()
        canvas.ax.stairs(*_histogram(run), fill=True, color=SKY)
        mean = run.estimate("turns")
        if mean.n > 1:
            canvas.ax.axvspan(mean.low, mean.high, color=ORANGE, alpha=0.3, linewidth=0)
        canvas.ax.axvline(mean.value, color=ORANGE)
        sample: Phrase = msg("{size}; mean {mean}", size=size_of(run), mean=mean)
    else:
        entries = []
        for index, (name, run) in enumerate(runs.items()):
            style, (shares, edges) = line_style(index), _histogram(run)
            outline = canvas.ax.stairs(shares, edges, linewidth=1.5, **style)
            canvas.ax.stairs(shares, edges, fill=True, color=style["color"], alpha=0.15)
            entries.append((outline, msg("{size}; mean {mean}", size=name, mean=run.estimate("turns"))))
        canvas.legend_below(entries)
        sample = sizes_of(runs.values())
    canvas.numbers("x", whole=True)
    canvas.numbers("y", percent=True, grid=True)
    return canvas.finish(msg("Length of a game"), sample, msg("Turns"), msg("Share of games at each length"))


def _histogram(results: Results) -> tuple[Array, Array]:
    """Returns the heights and the edges. A height is for one length, so that different bins can be compared."""
    turns = results._outcomes["turns"]
    shortest, longest = int(turns.min()), int(turns.max())
    # Bins hold equally many whole numbers, or the bars would show a comb that the games do not have.
    width = -((shortest - longest - 1) // int(np.clip(2 * np.sqrt(len(turns)), 8, 90)))
    edges = np.arange(shortest, longest + width + 1, width) - 0.5
    return np.histogram(turns, len(edges) - 1, (edges[0], edges[-1]))[0] / len(turns) / width, edges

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
from hatred_nb.stats.plot.common import BLUE, COLOURS, DASHES, ORANGE, SKY, Canvas, size_of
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
        canvas.ax.plot(
            line, color=COLOURS[seat], linestyle=DASHES[seat % len(DASHES)], label=canvas.words(label)
        )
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


def hand_size(games: Game | Results, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """Each hand of one game; or, over the first hundred games of some results, the mean hand and its spread.

    >>> game = hn.simulate("quick", games=1, seed=1).game(0)
    >>> axes = hn.plot.hand_size(game)
    """
    title, unit = msg("Size of a hand"), msg("Cards in hand")
    if isinstance(games, Game):
        return _lines(games, _counts(games, _hand_sizes), Canvas(ax, lang), title, unit)
    count = min(len(expect(games, Results, "games")), _REPLAYED)
    canvas = Canvas(ax, lang)
    hands = [_counts(games.game(row), _hand_sizes) for row in range(count)]
    # Later turns would describe only the longest games.
    turns = range(int(np.median([len(game) for game in hands])))
    sizes = [np.concatenate([game[turn] for game in hands if turn < len(game)]) for turn in turns]
    low, high = np.array([np.percentile(size, [10, 90]) for size in sizes]).T
    canvas.ax.fill_between(
        turns, low, high, color=SKY, alpha=0.4, linewidth=0, label=canvas.words(msg("8 hands in 10"))
    )
    canvas.ax.plot(turns, [size.mean() for size in sizes], color=BLUE, label=canvas.words(msg("Mean")))
    canvas.ax.set(xlim=(0, max(1, turns[-1])), ylim=(0, high.max() * 1.15))
    canvas.numbers("x", whole=True)
    canvas.numbers("y", whole=True, grid=True)
    canvas.legend()
    sample = msg("{size}, until half of them have ended", size=games_count(count))
    return canvas.finish(title, sample, msg("Turns played"), unit)


def game_length(results: Results, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """A histogram of the games' turns, with their mean.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> axes = hn.plot.game_length(results)
    """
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

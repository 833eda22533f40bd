"""Spending playouts where they matter: candidates run on shared samples, and the stragglers drop out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, hypot, log2, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatred_nb.bots.search import Search, winning_lines
from hatred_nb.coach.decisions import Players, playouts_in, rng_for
from hatred_nb.coach.lines import better_stop
from hatred_nb.coach.styles import coaching
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.view import View

Z = 1.96  # standard errors in a 95% interval
_HOPELESS = 3.5  # standard errors behind
_UPSET = 0.01  # the lead that a move needs if the expert would not have considered it
_SAME_AFTER = 200  # samples that show no difference

Outcomes = NDArray[np.float64]


class Lead(NamedTuple):
    """How far one move is ahead of another in winning chances, and the standard error of that."""

    size: float
    spread: float

    @property
    def error(self) -> float:
        return Z * self.spread

    @property
    def is_real(self) -> bool:
        return self.size > self.error


def lead_of(ahead: Outcomes, behind: Outcomes) -> Lead:
    """Over the samples that both had. The widest gap is counted twice, so that few samples never look exact."""
    count = min(len(ahead), len(behind))
    gaps = ahead[:count] - behind[:count]
    size = float(gaps.mean())
    return Lead(size, sqrt(float(np.square(gaps - size).sum() + np.square(gaps).max())) / count)


class Trial:
    """The expert's search of one view, except that a sure win counts as one whatever the playouts make of it,
    and that a move is followed by its ``better_stop`` where it has one.

    ``contenders`` are the moves that the expert would consider, the usual one first.
    """

    def __init__(self, view: View, players: Players) -> None:
        self.search, self._pace = Search(view, heavy=True, players=players), coaching(view.rules).pace
        self.moves, self._view, self._players = self.search.moves, view, players
        self.wins = winning_lines(view, self.moves)
        quickest = sorted(self.wins, key=lambda move: len(self.wins[move]))[:1]
        self.contenders = tuple(quickest) or self.search.contenders

    def playouts_in(self, milliseconds: float) -> int:
        return playouts_in(self.search, self._pace, milliseconds)

    def play_out(self, moves: Sequence[Move], samples: int, rng: Random) -> list[Outcomes]:
        same, outcomes = copy(rng), []
        for found in self.search.play_out(moves, samples, rng):
            if found.move in self.wins:
                outcomes.append(np.ones(samples))
                continue
            if onward := better_stop(self._view, self._players, found.move):
                (found,) = Search(onward, heavy=True, players=self._players).play_out(
                    [END], samples, copy(same)
                )
            outcomes.append(np.array(found.outcomes, np.float64))
        return outcomes


class Race:
    """``playouts`` is for all the entrants together, and ``most`` for any one.

    The usual move runs to the end, and is the ``winner`` unless another is really ahead of it:
    the highest of many noisy figures is often a worse move.
    """

    def __init__(self, trial: Trial, entrants: Sequence[Move], rng: Random, playouts: int, most: int) -> None:
        self._usual = trial.contenders[0]
        self._running = list(dict.fromkeys([self._usual, *entrants]))
        self.outcomes: dict[Move, Outcomes] = {move: np.empty(0) for move in self._running}
        rounds, done = max(3, ceil(log2(len(self._running)))), 0
        for left in range(rounds, 0, -1):
            more = max(1, min(playouts // (left * len(self._running)), ceil((most - done) / left)))
            for move, new in zip(self._running, trial.play_out(self._running, more, rng), strict=True):
                self.outcomes[move] = np.concatenate([self.outcomes[move], new])
            playouts, done = playouts - more * len(self._running), done + more
            self._thin(room=max(4, 2 ** (left - 1)))
            if len(self._running) == 1 or done >= most:
                break
        ahead = [
            move
            for move in self._running
            if (lead := self.lead(move, self._usual)).is_real
            and (move in trial.contenders or lead.size > _UPSET)
        ]
        self.winner = max(ahead, key=self._mean, default=self._usual)

    def lead(self, ahead: Move, behind: Move) -> Lead:
        return lead_of(self.outcomes[ahead], self.outcomes[behind])

    def are_alike(self, one: Move, other: Move) -> bool:
        """Whether the two ended the same way in every one of many samples."""
        count = min(len(self.outcomes[one]), len(self.outcomes[other]))
        return count >= _SAME_AFTER and np.array_equal(
            self.outcomes[one][:count], self.outcomes[other][:count]
        )

    def _mean(self, move: Move) -> float:
        return float(self.outcomes[move].mean())

    def _thin(self, room: int) -> None:
        ranked = sorted(self._running, key=self._mean, reverse=True)
        kept = [self._usual]
        for move in ranked:
            if len(kept) == room:
                break
            if move in kept or any(self.are_alike(move, other) for other in kept):
                continue
            behind = self.lead(ranked[0], move)
            if behind.size <= _HOPELESS * behind.spread:
                kept.append(move)
        self._running = kept


@dataclass(frozen=True, repr=False)
class Chance:
    """The share of playouts won, a draw counting as half, and its 95% interval from ``low`` to ``high``."""

    chance: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"<Chance {self.chance:.1%}, {self.low:.1%} to {self.high:.1%}>"


def chance_of(outcomes: Outcomes, yardstick: Outcomes) -> Chance:
    """A move that dropped out early is placed by its gap to the ``yardstick`` on the samples that both had.

    Its own share of those few could put it above a move that beat it there.
    """
    if len(outcomes) < len(yardstick):
        best, gap = chance_of(yardstick, yardstick), lead_of(yardstick, outcomes)
        chance, margin = _share(best.chance - gap.size), hypot((best.high - best.low) / 2, gap.error)
        return Chance(chance, _share(chance - margin), _share(chance + margin))
    # Agresti and Coull's interval, so that a clean sweep still has a width.
    chance, count = float(outcomes.mean()), len(outcomes) + Z**2
    centre = (float(outcomes.sum()) + Z**2 / 2) / count
    margin = Z * sqrt(((float(outcomes @ outcomes) + Z**2 / 2) / count - centre**2) / count)
    return Chance(chance, _share(min(chance, centre - margin)), _share(max(chance, centre + margin)))


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))


_MILLISECONDS = 100
_NEGLIGIBLE = 0.005  # a lead that would be shown as no points
_MOST = 10_000  # playouts for one candidate


class Advice(NamedTuple):
    """The rivals of ``move`` are either too ``close`` to it to call or ``beaten``, the best first."""

    move: Move
    wins: bool  # for sure, within this turn
    close: tuple[Move, ...]
    beaten: tuple[Move, ...]
    chances: tuple[tuple[Move, Chance], ...]  # as the playouts give them, ``move`` first


@lru_cache(maxsize=4)  # a tutor's objection asks twice
def advice(view: View, players: Players, budget: int | None) -> Advice:
    trial = Trial(view, players)
    if budget is None:
        playouts, most = trial.playouts_in(_MILLISECONDS), _MOST
    else:
        most = trial.search.samples(budget)
        playouts = most * len(trial.moves)
    race = Race(trial, trial.moves, rng_for(view, "hint"), playouts, most)
    best = race.winner
    chances = {move: chance_of(outcomes, race.outcomes[best]) for move, outcomes in race.outcomes.items()}
    rivals = sorted((move for move in trial.moves if move != best), key=lambda move: -chances[move].chance)
    leads = {move: race.lead(best, move) for move in rivals}
    if best in trial.wins:
        close = tuple(move for move in rivals if move in trial.wins)
    else:
        close = tuple(move for move in rivals if leads[move].size <= max(leads[move].error, _NEGLIGIBLE))
    beaten = tuple(move for move in rivals if move not in close)
    return Advice(
        best, best in trial.wins, close, beaten, tuple((move, chances[move]) for move in (best, *rivals))
    )

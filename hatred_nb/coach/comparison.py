"""Compares moves by playouts on shared samples, and gives the advice that hints, the tutor and reviews all use."""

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
from hatred_nb.coach.decisions import Players, playouts_in, rng_for_view
from hatred_nb.coach.lines import better_stop
from hatred_nb.coach.styles import coaching
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.view import View

Z = 1.96  # standard errors in a 95% interval
_DROP_BEHIND = 3.5  # a move is dropped when it is this many standard errors behind
_LEAD_FOR_NON_CONTENDER = 0.01  # the lead that a move needs if the expert would not have considered it
_SAME_AFTER = 200  # two moves count as equal after this many samples with no difference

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
    """Returns the lead over the samples that both share. The widest gap counts twice, so that few samples never
    look exact.
    """
    count = min(len(ahead), len(behind))
    gaps = ahead[:count] - behind[:count]
    size = float(gaps.mean())
    return Lead(size, sqrt(float(np.square(gaps - size).sum() + np.square(gaps).max())) / count)


class CoachSearch:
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


class Elimination:
    """Plays out moves in rounds, and drops the weak ones after each. ``playouts`` is the total, and ``most``
    the limit for one.

    The usual move is never dropped, and is the ``winner`` unless another is significantly ahead of it, since
    the highest of many noisy figures is often a worse move.
    """

    def __init__(
        self, trial: CoachSearch, moves: Sequence[Move], rng: Random, playouts: int, most: int
    ) -> None:
        self._usual = trial.contenders[0]
        self._remaining = list(dict.fromkeys([self._usual, *moves]))
        self.outcomes: dict[Move, Outcomes] = {move: np.empty(0) for move in self._remaining}
        rounds, done = max(3, ceil(log2(len(self._remaining)))), 0
        for left in range(rounds, 0, -1):
            more = max(1, min(playouts // (left * len(self._remaining)), ceil((most - done) / left)))
            for move, new in zip(self._remaining, trial.play_out(self._remaining, more, rng), strict=True):
                self.outcomes[move] = np.concatenate([self.outcomes[move], new])
            playouts, done = playouts - more * len(self._remaining), done + more
            self._drop_weak_moves(limit=max(4, 2 ** (left - 1)))
            if len(self._remaining) == 1 or done >= most:
                break
        ahead = [
            move
            for move in self._remaining
            if (lead := self.lead(move, self._usual)).is_real
            and (move in trial.contenders or lead.size > _LEAD_FOR_NON_CONTENDER)
        ]
        self.winner = max(ahead, key=self._mean, default=self._usual)

    def lead(self, ahead: Move, behind: Move) -> Lead:
        return lead_of(self.outcomes[ahead], self.outcomes[behind])

    def are_alike(self, one: Move, other: Move) -> bool:
        """Returns whether the two moves had the same outcome in every one of many samples."""
        count = min(len(self.outcomes[one]), len(self.outcomes[other]))
        return count >= _SAME_AFTER and np.array_equal(
            self.outcomes[one][:count], self.outcomes[other][:count]
        )

    def _mean(self, move: Move) -> float:
        return float(self.outcomes[move].mean())

    def _drop_weak_moves(self, limit: int) -> None:
        ranked = sorted(self._remaining, key=self._mean, reverse=True)
        kept = [self._usual]
        for move in ranked:
            if len(kept) == limit:
                break
            if move in kept or any(self.are_alike(move, other) for other in kept):
                continue
            behind = self.lead(ranked[0], move)
            if behind.size <= _DROP_BEHIND * behind.spread:
                kept.append(move)
        self._remaining = kept


@dataclass(frozen=True, repr=False)
class Chance:
    """The share of playouts won, a draw counting as half, and its 95% interval from ``low`` to ``high``."""

    chance: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"<Chance {self.chance:.1%}, {self.low:.1%} to {self.high:.1%}>"


def chance_of(outcomes: Outcomes, reference: Outcomes) -> Chance:
    """Returns a move's chances. For a move that was dropped early, they are those of ``reference`` less the gap
    between the two.

    Its own share of so few samples could put it above a move that beat it on those samples.
    """
    if len(outcomes) < len(reference):
        best, gap = chance_of(reference, reference), lead_of(reference, outcomes)
        chance, margin = _clamp(best.chance - gap.size), hypot((best.high - best.low) / 2, gap.error)
        return Chance(chance, _clamp(chance - margin), _clamp(chance + margin))
    # Agresti and Coull's interval, which has a width even if every playout was won.
    chance, count = float(outcomes.mean()), len(outcomes) + Z**2
    centre = (float(outcomes.sum()) + Z**2 / 2) / count
    margin = Z * sqrt(((float(outcomes @ outcomes) + Z**2 / 2) / count - centre**2) / count)
    return Chance(chance, _clamp(min(chance, centre - margin)), _clamp(max(chance, centre + margin)))


def _clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


_MILLISECONDS = 100
_NEGLIGIBLE = 0.005  # a lead this small would be shown as 0 points
_MAX_PLAYOUTS = 10_000  # playouts for one candidate


class Advice(NamedTuple):
    """The recommended ``move``. Each other candidate is too ``close`` to call, or ``beaten``; both are sorted
    best first.
    """

    move: Move
    wins: bool  # whether the move is sure to win within this turn
    close: tuple[Move, ...]
    beaten: tuple[Move, ...]
    chances: tuple[tuple[Move, Chance], ...]  # each move's chances from the playouts, with ``move`` first


@lru_cache(maxsize=4)  # cached, since the tutor asks twice for one warning
def advice(view: View, players: Players, budget: int | None) -> Advice:
    trial = CoachSearch(view, players)
    if budget is None:
        playouts, most = trial.playouts_in(_MILLISECONDS), _MAX_PLAYOUTS
    else:
        most = trial.search.samples(budget)
        playouts = most * len(trial.moves)
    race = Elimination(trial, trial.moves, rng_for_view(view, "hint"), playouts, most)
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

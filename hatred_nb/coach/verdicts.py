"""Judging a move on what its player could see."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from hatred_nb.coach.comparison import Lead, Race, Trial, advice, lead_of
from hatred_nb.coach.decisions import (
    Opponent,
    Players,
    candidate_for,
    checked_view,
    listed,
    players_for,
    rng_for,
)
from hatred_nb.coach.lines import view_after
from hatred_nb.coach.reasons import Reason, why_ahead
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.view import View
from hatred_nb.i18n import msg, say

MILLISECONDS = 60
_RACE_SHARE = 0.4  # of the playouts; the rest check the race's winner against the move played
_MOST = 4000  # playouts for one candidate, at each stage
_FEWEST = 30  # for each entrant of the race: fewer would tell nothing
_LEAST_MISTAKE = 0.01
_CLEAR, _CLEAR_AT_LEAST = 0.05, 0.03  # the loss, and the low end of its interval


class Gauge(NamedTuple):
    """The playouts' chances before a move, and what it took from them: without bias, and so at times below 0."""

    chance: float
    lead: float


@dataclass(frozen=True, repr=False)
class Verdict:
    """``move`` cost ``loss`` in winning chances against ``best``, give or take ``error`` (95%).

    After a mistake, ``best`` is the move that a hint gives. Otherwise it is the move itself, and the loss is 0.
    """

    view: View
    move: Move
    best: Move
    loss: float
    error: float
    _gauge: Gauge
    _players: Players
    _then: Move | None = None  # the best way to go on after it, if that is not the playouts' own

    @property
    def is_mistake(self) -> bool:
        return self.loss > 0

    @property
    def is_clear(self) -> bool:
        """Whether the mistake is large enough for a tutor to interrupt."""
        return self.loss >= _CLEAR and self.loss - self.error >= _CLEAR_AT_LEAST

    @property
    def reason(self) -> str:
        return say(self._reason.plain)

    @property
    def lesson(self) -> str | None:
        """The name of the lesson that teaches the reason, if one does."""
        return self._reason.lesson

    @cached_property
    def _reason(self) -> Reason:
        if not self.is_mistake:
            return Reason((), msg("Trial games show no move to be clearly better."))
        return Reason(why_ahead(self.view, self._players, self.best, [self.move], self._then))

    def __repr__(self) -> str:
        if not self.is_mistake:
            return f"<Verdict on {self.move}: no mistake>"
        return f"<Verdict on {self.move}: {self.best} was better by {self.loss:.1%} ± {self.error:.1%}>"


def verdict(
    view: View, move: Move | str, *, opponent: Opponent = None, milliseconds: float = MILLISECONDS
) -> Verdict:
    """Judge a move made from this view. ``milliseconds`` sets the number of playouts; no clock is read.

    A short race looks for a better move. Only if it finds one is the coach's full advice worked out.
    """
    players = players_for(checked_view(view), opponent)
    trial, move, as_listed = Trial(view, players), as_move(move), listed(view, move)
    played, rng = candidate_for(view, as_listed), rng_for(view, "verdict")
    race = _race(trial, [played], rng, milliseconds * _RACE_SHARE)
    if race.winner == played or played in trial.wins or race.lead(race.winner, played).size <= 0:
        gauge = Gauge(float(race.outcomes[race.winner].mean()), 0.0)
        return Verdict(view, move, as_listed, 0.0, 0.0, gauge, players)
    # A move is not to blame if only the playouts' way of going on with the turn is bad.
    own_trial, own_move, then = trial, played, None
    if onward := view_after(view, as_listed):
        sequel = Trial(onward, players)
        follow_up = _race(sequel, [], rng, milliseconds * _RACE_SHARE / 2).winner
        if follow_up != sequel.contenders[0]:
            own_trial, own_move, then = sequel, follow_up, follow_up
    # The races' own figures flatter their winners, so the loss is measured afresh.
    samples, seed = min(_MOST, trial.playouts_in(milliseconds * (1 - _RACE_SHARE) / 2)), rng.getrandbits(62)
    own = own_trial.play_out([own_move], samples, Random(seed))[0]

    def measured(rival: Move) -> tuple[Gauge, Lead]:
        better = trial.play_out([rival], samples, Random(seed))[0]
        lead = lead_of(better, own)
        return Gauge(float(better.mean()), lead.size), lead

    gauge, lead = measured(race.winner)
    if _is_mistake(lead):
        advised = advice(view, players, None)
        if advised.move not in (race.winner, played):
            gauge, lead = measured(advised.move)
        if _is_mistake(lead) and played not in (advised.move, *advised.close):
            return Verdict(view, move, advised.move, lead.size, lead.error, gauge, players, then)
    return Verdict(view, move, as_listed, 0.0, lead.error, gauge, players)


def _is_mistake(lead: Lead) -> bool:
    return lead.size > max(lead.error, _LEAST_MISTAKE)


def _race(trial: Trial, others: list[Move], rng: Random, milliseconds: float) -> Race:
    playouts, entrants = trial.playouts_in(milliseconds), list(trial.contenders)
    if len(entrants) > (room := playouts // _FEWEST):
        entrants = rng.sample(entrants, room)
    return Race(trial, entrants + others, rng, playouts, _MOST)


def verdict_reason(judged: Verdict) -> Reason:
    return judged._reason


def gauge_of(judged: Verdict) -> Gauge:
    return judged._gauge

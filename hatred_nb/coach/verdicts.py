"""Judges a move, using only what its player could see."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from hatred_nb.coach.comparison import CoachSearch, Elimination, Lead, advice, lead_of
from hatred_nb.coach.decisions import (
    Opponent,
    Players,
    candidate_for,
    checked_view,
    listed,
    players_for,
    rng_for_view,
)
from hatred_nb.coach.lines import view_after
from hatred_nb.coach.reasons import Reason, why_ahead
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.view import View
from hatred_nb.i18n import msg, say

MILLISECONDS = 60
# The elimination's share of the playouts; the rest compare its winner with the move played.
_ELIMINATION_SHARE = 0.4
_MAX_PLAYOUTS = 4000  # playouts for one candidate, at each stage
_FEWEST_PLAYOUTS = 30  # the fewest playouts for each move in the elimination; fewer would tell nothing
_LEAST_MISTAKE = 0.01
_CLEAR, _CLEAR_AT_LEAST = 0.05, 0.03  # a clear mistake's least loss, and the least low end of its interval


class RawEstimate(NamedTuple):
    """The playouts' chances before a move, and what the move lost. It is unbiased, so ``lead`` may be negative."""

    chance: float
    lead: float


@dataclass(frozen=True, repr=False)
class Verdict:
    """The verdict on a move: ``move`` cost ``loss`` in winning chances against ``best``, give or take ``error``
    (95%).

    After a mistake, ``best`` is the move that a hint gives. Otherwise it is the move itself, and the loss is 0.
    """

    view: View
    move: Move
    best: Move
    loss: float
    error: float
    _estimate: RawEstimate
    _players: Players
    _then: Move | None = None  # the best move to follow ``move``, if it is not the one that playouts make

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

    A short elimination looks for a better move. Only if it finds one is the coach's full advice worked out.
    """
    players = players_for(checked_view(view), opponent)
    search, move, as_listed = CoachSearch(view, players), as_move(move), listed(view, move)
    played, rng = candidate_for(view, as_listed), rng_for_view(view, "verdict")
    elimination = _eliminate(search, [played], rng, milliseconds * _ELIMINATION_SHARE)
    if (
        elimination.winner == played
        or played in search.wins
        or elimination.lead(elimination.winner, played).size <= 0
    ):
        estimate = RawEstimate(float(elimination.outcomes[elimination.winner].mean()), 0.0)
        return Verdict(view, move, as_listed, 0.0, 0.0, estimate, players)
    # A move is no mistake if only the playouts' next move after it is bad.
    own_search, own_move, then = search, played, None
    if onward := view_after(view, as_listed):
        next_search = CoachSearch(onward, players)
        follow_up = _eliminate(next_search, [], rng, milliseconds * _ELIMINATION_SHARE / 2).winner
        if follow_up != next_search.contenders[0]:
            own_search, own_move, then = next_search, follow_up, follow_up
    # An elimination overestimates its winner, so the loss is measured on new samples.
    samples, seed = (
        min(_MAX_PLAYOUTS, search.playouts_in(milliseconds * (1 - _ELIMINATION_SHARE) / 2)),
        rng.getrandbits(62),
    )
    own = own_search.play_out([own_move], samples, Random(seed))[0]

    def measured(rival: Move) -> tuple[RawEstimate, Lead]:
        better = search.play_out([rival], samples, Random(seed))[0]
        lead = lead_of(better, own)
        return RawEstimate(float(better.mean()), lead.size), lead

    estimate, lead = measured(elimination.winner)
    if _is_mistake(lead):
        advised = advice(view, players, None)
        if advised.move not in (elimination.winner, played):
            estimate, lead = measured(advised.move)
        if _is_mistake(lead) and played not in (advised.move, *advised.close):
            return Verdict(view, move, advised.move, lead.size, lead.error, estimate, players, then)
    return Verdict(view, move, as_listed, 0.0, lead.error, estimate, players)


def _is_mistake(lead: Lead) -> bool:
    return lead.size > max(lead.error, _LEAST_MISTAKE)


def _eliminate(search: CoachSearch, others: list[Move], rng: Random, milliseconds: float) -> Elimination:
    playouts, moves = search.playouts_in(milliseconds), list(search.contenders)
    if len(moves) > (limit := playouts // _FEWEST_PLAYOUTS):
        moves = rng.sample(moves, limit)
    return Elimination(search, moves + others, rng, playouts, _MAX_PLAYOUTS)


def verdict_reason(judged: Verdict) -> Reason:
    return judged._reason


def raw_estimate(judged: Verdict) -> RawEstimate:
    return judged._estimate

"""Judging a move on what its player could see."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from hatred_nb.coach import reasons
from hatred_nb.coach.decisions import candidate_for, checked_view, listed, rng_for
from hatred_nb.coach.lines import view_after
from hatred_nb.coach.racing import Race, Trial, lead_of
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg, one_after_another, say

MILLISECONDS = 60
_RACE_SHARE = 0.4  # of the playouts; the rest check the race's winner against the move played
_MOST = 4000  # playouts for one candidate, at each stage
_FEWEST = 30  # for each entrant of the race: fewer would tell nothing
_LEAST_MISTAKE = 0.01
_CLEAR, _CLEAR_AT_LEAST = 0.05, 0.03  # the loss, and the low end of its interval


@dataclass(frozen=True, repr=False)
class Verdict:
    """``move`` cost ``loss`` in winning chances against ``best``, give or take ``error`` (95%).

    Where no move did better, ``best`` is the move itself and the loss is 0.
    """

    view: View
    move: Move
    best: Move
    error: float
    _lead: float  # of the race's winner, on fresh samples: without bias, and so sometimes negative
    _chance: float  # before the move
    _then: Move | None = None  # the best way to go on after it, if that is not the playouts' own

    @property
    def loss(self) -> float:
        return max(0.0, self._lead)

    @property
    def is_mistake(self) -> bool:
        return self.loss > max(self.error, _LEAST_MISTAKE)

    @property
    def is_clear(self) -> bool:
        """Whether the mistake is large enough for a tutor to interrupt."""
        return self.loss >= _CLEAR and self.loss - self.error >= _CLEAR_AT_LEAST

    @property
    def reason(self) -> str:
        return say(self._reason)

    @cached_property
    def _reason(self) -> Phrase:
        if not self.is_mistake:
            return msg("Trial games show no move to be clearly better.")
        return one_after_another(
            reasons.why_ahead(self.view, self.best, [(self.move, self.loss)], self._then)
        )

    def __repr__(self) -> str:
        if not self.is_mistake:
            return f"<Verdict on {self.move}: no mistake>"
        return f"<Verdict on {self.move}: {self.best} was better by {self.loss:.1%} ± {self.error:.1%}>"


def verdict(view: View, move: Move | str, *, milliseconds: float = MILLISECONDS) -> Verdict:
    """Judge a move made from this view. ``milliseconds`` sets the number of playouts; no clock is read."""
    trial = Trial(checked_view(view))
    as_listed = listed(view, move)
    played, rng = candidate_for(view, as_listed), rng_for(view, "verdict")
    race = _race(trial, [played], rng, milliseconds * _RACE_SHARE)
    if race.winner == played or played in trial.wins or race.lead(race.winner, played).size <= 0:
        return Verdict(view, as_move(move), as_listed, 0.0, 0.0, float(race.outcomes[race.winner].mean()))
    # A move is not to blame if only the playouts' way of going on with the turn is bad.
    own_trial, own_move, then = trial, played, None
    if onward := view_after(view, as_listed):
        sequel = Trial(onward)
        follow_up = _race(sequel, [], rng, milliseconds * _RACE_SHARE / 2).winner
        if follow_up != sequel.contenders[0]:
            own_trial, own_move, then = sequel, follow_up, follow_up
    # The races' own figures flatter their winners, so the loss is measured afresh.
    samples, seed = min(_MOST, trial.playouts_in(milliseconds * (1 - _RACE_SHARE) / 2)), rng.getrandbits(62)
    better = trial.play_out([race.winner], samples, Random(seed))[0]
    lead = lead_of(better, own_trial.play_out([own_move], samples, Random(seed))[0])
    best = race.winner if lead.size > 0 else as_listed
    return Verdict(view, as_move(move), best, lead.error, lead.size, float(better.mean()), then)


def _race(trial: Trial, others: list[Move], rng: Random, milliseconds: float) -> Race:
    playouts, entrants = trial.playouts_in(milliseconds), list(trial.contenders)
    if len(entrants) > (room := playouts // _FEWEST):
        entrants = rng.sample(entrants, room)
    return Race(trial, entrants + others, rng, playouts, _MOST)


def verdict_reason(judged: Verdict) -> Phrase:
    """The reason, not yet put into a language."""
    return judged._reason

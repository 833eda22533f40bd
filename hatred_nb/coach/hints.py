"""``hn.hint``: the move to make, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from hatred_nb.coach import pictures, reasons
from hatred_nb.coach.chances import Chance, chance_of
from hatred_nb.coach.decisions import checked_view, rng_for
from hatred_nb.coach.facts import Fact
from hatred_nb.coach.lines import line_after
from hatred_nb.coach.racing import Race, Trial
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.wording import describe
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, one_after_another, say

_MILLISECONDS = 150
_NEGLIGIBLE = 0.005  # a lead that would be shown as no points
_MOST = 10_000  # playouts for one candidate


@dataclass(frozen=True, repr=False)
class Hint:
    """What ``hn.hint`` gives.

    ``chances`` has ``move`` first and then the other candidates from the best down. ``too_close`` has
    those that the playouts cannot tell from ``move``.
    """

    move: Move
    too_close: tuple[Move, ...]
    _chances: tuple[tuple[Move, Chance], ...]
    _facts: tuple[Fact, ...]
    _view: View

    @property
    def chances(self) -> Mapping[Move, Chance]:
        return MappingProxyType(dict(self._chances))

    @property
    def reason(self) -> str:
        return say(self._reason)

    @property
    def _reason(self) -> Phrase:
        return one_after_another(self._facts)

    def __repr__(self) -> str:
        return f"<Hint {self.move}: {self.reason}>"

    def _repr_html_(self) -> str:
        rows = [(describe(move, self._view), chance) for move, chance in self._chances]
        return pictures.hint_html(rows, self._reason)


def hint(view: View, *, budget: int | None = None) -> Hint:
    """The move to make in this view, with a reason and each candidate's chances. The same view, the same hint.

    ``budget`` is the most playouts for a candidate. The default is as many as take a fraction of a second.
    """
    trial = Trial(checked_view(view))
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
    beaten = [(move, leads[move].size) for move in rivals if move not in close]
    if not rivals:
        facts = [coaching(view.rules).why_forced(view)]
    elif best in trial.wins:
        facts = [reasons.how_it_wins(line_after(view, best))]
    else:
        facts = reasons.why_ahead(view, best, beaten) if beaten else []
    if close:
        facts.append(reasons.too_close(view, close, are_all=not beaten))
    if close and not beaten and best not in trial.wins:
        facts += reasons.in_favour(view, best, close[0])
    return Hint(best, close, tuple((move, chances[move]) for move in (best, *rivals)), tuple(facts), view)


def hint_reason(found: Hint) -> Phrase:
    """The reason, not yet put into a language."""
    return found._reason

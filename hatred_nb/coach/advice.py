"""The coach's one recommendation for a view and its players. Hints, the tutor and reviews all take it from here."""

from functools import lru_cache
from typing import NamedTuple

from hatred_nb.coach.chances import Chance, chance_of
from hatred_nb.coach.decisions import rng_for
from hatred_nb.coach.opponents import Players
from hatred_nb.coach.racing import Race, Trial
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View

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

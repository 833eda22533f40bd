"""Each candidate move's winning chances, found by dealing the unseen cards and playing the game out."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random

from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.fast.knowledge import knowledge
from hatred_nb.i18n import HatredError, msg

MOST_BUDGET = 100_000
# Candidates times cards still to be played. Above it, the playouts for each candidate shrink in proportion.
FULL_BUDGET_UP_TO = 1500

# Each style's compiled playouts. They load numba, so they are imported by name when first needed.
_PLAYOUTS = {"hatred": "hatred_nb.fast.playouts"}


@dataclass(frozen=True)
class Candidate:
    """``outcomes`` has 1 for each sample that the seat won after this move, and 0 for each that it lost.

    All candidates of one search have the same samples in the same order, so compare them in pairs.
    """

    move: Move
    outcomes: tuple[float, ...]

    @property
    def chance(self) -> float:
        return sum(self.outcomes) / len(self.outcomes)


def candidate_moves(view: View) -> tuple[Move, ...]:
    """The legal moves, one of each kind that come to the same thing."""
    if not view.legal_moves:
        raise HatredError(msg("This view has no move to choose. Use the view of the seat to move."))
    return distinct_moves(view)


def checked_budget(budget: int) -> int:
    return whole_number("budget", budget, 1, MOST_BUDGET)


class Search:
    """One decision. ``usual`` is the move that the playouts' own play would make.

    If ``careful``, the playouts have careful play for this seat and for any seen to hold a card back,
    under the rules that it suits, and greedy play for the rest. Otherwise all play as greedy does.
    """

    def __init__(self, view: View, *, careful: bool) -> None:
        self.moves = candidate_moves(view)
        self._cards = sum(view.hand_sizes) + sum(view.pile_sizes) + view.stock_size
        self._worth = [float(seat == view.seat) for seat in range(view.rules.players)]
        known = knowledge(view, trusting=careful)
        seats = [
            seat for seat, holds in enumerate(known.holds_back) if careful and (holds or seat == view.seat)
        ]
        self._playouts = import_module(_PLAYOUTS[view.rules.style]).Playouts(view, known, seats)
        self.usual: Move = self._playouts.usual_move() if careful else self.moves[0]

    def samples(self, budget: int) -> int:
        """How many playouts each candidate may have."""
        return max(
            1, min(checked_budget(budget), budget * FULL_BUDGET_UP_TO // (len(self.moves) * self._cards))
        )

    def play_out(self, moves: Sequence[Move], samples: int, rng: Random) -> tuple[Candidate, ...]:
        winners = self._playouts.winners(moves, samples, rng.getrandbits(62))
        return tuple(
            Candidate(move, tuple(map(self._worth.__getitem__, seats)))
            for move, seats in zip(moves, winners, strict=True)
        )


def search(view: View, rng: Random, *, budget: int, careful: bool = True) -> tuple[Candidate, ...]:
    """The candidates in the order of the legal moves, each played out on the same ``budget`` samples."""
    decision = Search(view, careful=careful)
    return decision.play_out(decision.moves, decision.samples(budget), rng)

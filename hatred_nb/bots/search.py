"""Each candidate move's winning chances, found by dealing the unseen cards and playing the game out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg

if TYPE_CHECKING:
    from hatred_nb.fast.layout import Array
    from hatred_nb.fast.styles import Compiled

MOST_BUDGET = 100_000
# Candidates times the cost of a playout. Above it, the playouts for each candidate shrink in proportion.
FULL_BUDGET_UP_TO = 1500


@dataclass(frozen=True)
class Candidate:
    """``outcomes`` has, for each sample, 1 if the seat won after this move, 0 if it lost, and an equal share for a draw.

    Where a playout is cut short, it has the seat's chances at that point.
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


def _compiled(rules: Rules) -> "Compiled":
    from hatred_nb.fast.styles import compiled_for  # which loads numpy

    return compiled_for(rules)


def prepare(rules: Rules, on_compile: Callable[[], None] = lambda: None) -> None:
    """Load the search for these rules, calling ``on_compile`` first if that means waiting for the compiler."""
    _compiled(rules).compile_search(on_compile)


class Search:
    """One decision. ``heavy`` playouts have the style's best play, and light ones have a plainer play.

    ``usual`` is the move that this play would make, and ``contenders`` are that and the others that might
    be better. ``cost`` is the work of a playout, in units of about a tenth of a microsecond.

    ``hands`` opens every seat's hand, for looking back on a game. All seats then play alike.
    ``players`` has, by seat, the name of the built-in bot to expect there, or "" for the style's best play.
    Without it, the search judges the other seats by their moves.
    """

    def __init__(
        self, view: View, *, heavy: bool, hands: Sequence[Cards] | None = None, players: Sequence[str] = ()
    ) -> None:
        self.moves, self._seat = candidate_moves(view), view.seat or 0
        self._decision = _compiled(view.rules).decision(view, self.moves, heavy, hands, players)
        self.usual, self.contenders = self._decision.usual, self._decision.contenders
        self.cost = self._decision.cost

    def samples(self, budget: int) -> int:
        """How many playouts each candidate may have."""
        return max(
            1, min(checked_budget(budget), budget * FULL_BUDGET_UP_TO // (len(self.moves) * self.cost))
        )

    def play_out(
        self, moves: Sequence[Move], samples: int, rng: Random, *, seat: int | None = None
    ) -> tuple[Candidate, ...]:
        """The outcomes are those of ``seat``, or else of the seat to move."""
        outcomes = self._decision.outcomes(
            moves, samples, rng.getrandbits(62), self._seat if seat is None else seat
        )
        return tuple(Candidate(move, tuple(some)) for move, some in zip(moves, outcomes, strict=True))

    def tallies(self, moves: Sequence[Move], samples: int, rng: Random) -> "Array":
        """What happened in the playouts: the style's TALLY record for each move and sample."""
        return self._decision.tallies(moves, samples, rng.getrandbits(62))


def search(view: View, rng: Random, *, budget: int, heavy: bool = True) -> tuple[Candidate, ...]:
    """The candidates in the order of the legal moves, each played out on the same ``budget`` samples."""
    decision = Search(view, heavy=heavy)
    return decision.play_out(decision.moves, decision.samples(budget), rng)

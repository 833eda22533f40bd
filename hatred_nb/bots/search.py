"""The search: estimates each move's winning chances by playouts, finds sure wins, and chooses the best move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log2, sqrt
from operator import sub
from random import Random
from typing import TYPE_CHECKING

from hatred_nb.engine.cards import JOKER, Card, Cards
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.rules import Rules, without_house_rules
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg

if TYPE_CHECKING:
    from hatred_nb.fast.layout import Array
    from hatred_nb.fast.styles import CompiledStyle

MAX_BUDGET = 100_000
# The largest product of candidates and playout cost that gets the full budget. Above it, the playouts for each
# candidate shrink in proportion.
FULL_BUDGET_UP_TO = 1500


@dataclass(frozen=True)
class Candidate:
    """A move with its playouts' results.

    ``outcomes`` has, for each sample, 1 if the seat won after this move, 0 if it lost, and an equal share for a
    draw. Where a playout is cut short, it has the seat's chances at that point. All candidates of one search have
    the same samples in the same order, so compare them in pairs.
    """

    move: Move
    outcomes: tuple[float, ...]

    @property
    def chance(self) -> float:
        return sum(self.outcomes) / len(self.outcomes)


def candidate_moves(view: View) -> tuple[Move, ...]:
    """Returns the legal moves without equivalent duplicates."""
    if not view.legal_moves:
        raise HatredError(msg("This view has no move to choose. Use the view of the seat to move."))
    return distinct_moves(view)


def checked_budget(budget: int) -> int:
    return whole_number("budget", budget, 1, MAX_BUDGET)


def _compiled(rules: Rules) -> "CompiledStyle":
    from hatred_nb.fast.styles import compiled_for  # imported late, since it loads numpy

    return compiled_for(rules)


def prepare(rules: Rules, on_compile: Callable[[], None] = lambda: None) -> None:
    """Loads the search for these rules. Calls ``on_compile`` first if it must be compiled."""
    _compiled(rules).compile_search(on_compile)


class Search:
    """The search for one decision. ``heavy`` playouts use the style's best play, and light ones a plainer play.

    ``usual`` is the move that this play would make, and ``contenders`` are that and the others that might
    be better. ``cost`` is the work of a playout, in units of about a tenth of a microsecond.

    ``hands`` opens every seat's hand, for looking back on a game. All seats then play alike.
    ``players`` has, by seat, the name of the built-in bot to expect there, or "" for the style's best play.
    Without it, the search judges the other seats by their moves.

    House rules limit the candidates, but the playouts that follow are by the plain rules.
    """

    def __init__(
        self, view: View, *, heavy: bool, hands: Sequence[Cards] | None = None, players: Sequence[str] = ()
    ) -> None:
        self.moves, self._seat = candidate_moves(view), view.seat or 0
        self._decision = _compiled(view.rules).decision(plain_view(view), self.moves, heavy, hands, players)
        self.contenders = self._decision.contenders
        if view.rules.house_rules:
            self.contenders = tuple(move for move in self.contenders if move in self.moves) or self.moves
        self.usual, self.cost = self.contenders[0], self._decision.cost

    def samples(self, budget: int) -> int:
        """Returns how many playouts each candidate may have within this budget."""
        return max(
            1, min(checked_budget(budget), budget * FULL_BUDGET_UP_TO // (len(self.moves) * self.cost))
        )

    def play_out(
        self, moves: Sequence[Move], samples: int, rng: Random, *, seat: int | None = None
    ) -> tuple[Candidate, ...]:
        """Plays out each move on the same samples. The outcomes are for ``seat``, by default the seat to move."""
        outcomes = self._decision.outcomes(
            moves, samples, rng.getrandbits(62), self._seat if seat is None else seat
        )
        return tuple(Candidate(move, tuple(some)) for move, some in zip(moves, outcomes, strict=True))

    def tallies(self, moves: Sequence[Move], samples: int, rng: Random) -> "Array":
        """Returns the style's TALLY record for each move and sample."""
        return self._decision.tallies(moves, samples, rng.getrandbits(62))


def search(view: View, rng: Random, *, budget: int, heavy: bool = True) -> tuple[Candidate, ...]:
    """Returns the candidates in the order of the legal moves, each played out on the same ``budget`` samples."""
    decision = Search(view, heavy=heavy)
    return decision.play_out(decision.moves, decision.samples(budget), rng)


_FIRST_ROUND = 40


def best_move(view: View, rng: Random, *, budget: int, heavy: bool) -> Move:
    """Returns the playouts' usual move, unless the search shows another to be better.

    The others are compared with it in rounds, each as long as all before it. A move is dropped when it is
    clearly behind or has made no difference, and must end at least a standard error ahead, since the highest of
    several noisy figures is often a worse move. A forced move, or one that wins within the turn, costs no
    playouts.
    """
    moves = candidate_moves(view)
    if len(moves) == 1:
        return moves[0]
    if wins := winning_lines(view, moves):
        return min(wins, key=lambda move: len(wins[move]))
    decision = Search(view, heavy=heavy)
    lead = dict.fromkeys(decision.contenders[1:], 0.0)
    # Sums of squared differences; the square root is about the standard error of the lead.
    squares = dict(lead)
    # With many moves, one is likely to be ahead by chance, so the threshold is higher.
    final_threshold = sqrt(log2(max(2, len(lead)))) if heavy else 1
    done, samples = 0, decision.samples(budget)
    while lead and done < samples:
        more = min(done or _FIRST_ROUND, samples - done)
        usual, *others = decision.play_out([decision.usual, *lead], more, rng)
        done += more
        for other in others:
            gaps = list(map(sub, other.outcomes, usual.outcomes))
            lead[other.move] += sum(gaps)
            squares[other.move] += sum(gap * gap for gap in gaps)
        # The threshold rises from one standard error behind to its final value as the budget is spent.
        threshold = (final_threshold + 1) * done / samples - 1
        lead = {move: ahead for move, ahead in lead.items() if ahead > threshold * sqrt(squares[move])}
    return max(lead, key=lead.__getitem__, default=decision.usual)


_MAX_TRIED = 200  # the most plays tried in looking for a sure win, over all the moves of one view
_LARGEST_HAND = 26


def winning_lines(view: View, moves: tuple[Move, ...]) -> dict[Move, tuple[Move, ...]]:
    """Returns, for each move that has one, a sequence of plays that wins without drawing or turning up a card.

    Playouts can overlook such a win, so the bots and the coach check for it first.
    """
    seat, style = view.seat or 0, STYLES[view.rules.style]
    if (
        view.pile_sizes[seat] > 1
        or view.cards_left[seat] > view.pile_sizes[seat] > 0
        or len(view.hand) > _LARGEST_HAND
    ):
        return {}
    known: dict[object, tuple[Move, ...] | None] = {}
    tries = iter(range(_MAX_TRIED))

    def through(position: Position, move: Move) -> tuple[Move, ...] | None:
        if move.kind != "play" or next(tries, None) is None:
            return None
        after = style.apply(position, move)[0]
        if after.over:
            return (move,)
        if move.source == "hand" and len(position.hand) == 1:  # the hand is refilled with unknown cards
            return None
        key = (
            tuple(sorted(card.rank for card in after.hand)),
            tuple(sorted(after.centre_ranks)),
            after.own_sides,
        )
        if key not in known:
            known[key] = None
            known[key] = next(filter(None, (through(after, play) for play in style.legal_moves(after))), None)
        rest = known[key]
        return rest and (move, *rest)

    start = _visible_position(view)
    return {move: line for move in moves if (line := through(start, move)) and _is_allowed(view, line)}


def _is_allowed(view: View, line: tuple[Move, ...]) -> bool:
    """Returns whether the house rules allow each move of a line that turns up no card."""
    if view.rules.house_rules:
        game = view.sample(Random(0))
        for move in line:
            if move not in game.legal_moves:
                return False
            game.play(move)
    return True


def winning_line(view: View, move: Move) -> tuple[Move, ...] | None:
    return winning_lines(view, (move,)).get(move)


def plain_view(view: View) -> View:
    """Returns the view of the seat to move as it would be with no house rules."""
    if not view.rules.house_rules:
        return view
    position = _visible_position(view)._replace(stock=(Card(JOKER),) * view.stock_size)
    legal = STYLES[view.rules.style].legal_moves(position)
    return replace(view, rules=without_house_rules(view.rules), legal_moves=legal)


def _visible_position(view: View) -> Position:
    """Returns a position with only the seat's hand, the side piles, the pile tops and the centre's ranks."""
    seat = view.seat or 0
    return Position(
        view.rules,
        hands=replaced(((),) * view.rules.players, seat, view.hand),
        piles=tuple((top,) if top else () for top in view.pile_tops),
        stock=(),
        centre=((),) * len(view.centre),
        centre_ranks=view.centre_ranks,
        seat=seat,
        has_played=view.has_played,
        has_taken=view.has_taken,
        blocked=view.blocked,
        sides=view.side_piles,
    )

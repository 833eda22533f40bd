"""Choosing a move by search: the usual one, unless the playouts show another to be better."""

from math import log2, sqrt
from operator import sub
from random import Random

from hatred_nb.bots.search import Search, candidate_moves
from hatred_nb.bots.sure_wins import winning_lines
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View

_FIRST_ROUND = 40


def best_move(view: View, rng: Random, *, budget: int, heavy: bool) -> Move:
    """Other moves challenge the usual one in rounds, each as long as all before it.

    A challenger drops out when it is clearly behind or has made no difference, and must end at least a
    standard error ahead: the highest of several noisy figures is often a worse move. A forced move, or one that wins
    within the turn, costs no playouts.
    """
    moves = candidate_moves(view)
    if len(moves) == 1:
        return moves[0]
    if wins := winning_lines(view, moves):
        return min(wins, key=lambda move: len(wins[move]))
    decision = Search(view, heavy=heavy)
    lead = dict.fromkeys(decision.contenders[1:], 0.0)
    squares = dict(lead)  # of the differences; the square root is about the standard error of the lead
    # Among many challengers, one is sure to be lucky.
    last_bar = sqrt(log2(max(2, len(lead)))) if heavy else 1
    done, samples = 0, decision.samples(budget)
    while lead and done < samples:
        more = min(done or _FIRST_ROUND, samples - done)
        usual, *others = decision.play_out([decision.usual, *lead], more, rng)
        done += more
        for other in others:
            gaps = list(map(sub, other.outcomes, usual.outcomes))
            lead[other.move] += sum(gaps)
            squares[other.move] += sum(gap * gap for gap in gaps)
        # The bar rises from a standard error behind to its last height as the budget is spent.
        bar = (last_bar + 1) * done / samples - 1
        lead = {move: ahead for move, ahead in lead.items() if ahead > bar * sqrt(squares[move])}
    return max(lead, key=lead.__getitem__, default=decision.usual)

"""Finds which legal moves are equivalent, and so whether a player has a real choice."""

from collections.abc import Iterable

from hatred_nb.engine.cards import JOKER, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import traits_of
from hatred_nb.engine.view import View


def distinct_moves(view: View, moves: Iterable[Move] | None = None) -> tuple[Move, ...]:
    """Returns the first move of each group with the same ``effect``. ``moves`` defaults to the legal moves."""
    firsts: dict[object, Move] = {}
    for move in view.legal_moves if moves is None else moves:
        firsts.setdefault(effect(view, move), move)
    return tuple(firsts.values())


def effect(view: View, move: Move) -> object:
    """Returns a value that is equal for moves that differ only in suit, in kind of wild card, or between equal piles."""
    wild = traits_of(view.rules).wild

    def ranks(cards: Cards) -> tuple[int, ...]:
        return tuple(JOKER if card.rank in wild else card.rank for card in cards)

    sides = view.side_piles[view.to_move or 0]
    card = ranks(sides[move.side - 1]) if move.side else JOKER if move.rank in wild else move.rank
    if move.to is None:
        return move.kind, move.source
    onto = ranks(sides[move.to - 1]) if move.kind == "discard" else view.centre_ranks[move.to - 1]
    # A house rule may tell a centre pile with a wild card on top from another of the same rank.
    covered = ranks(view.centre[move.to - 1][-1:]) if view.rules.house_rules and move.kind == "play" else ()
    return move.kind, move.source, card, onto, move.as_rank, covered


def pile_top_fits(view: View) -> bool:
    """Returns whether the pile's top of the seat to move fits the centre, even if it may not be played now."""
    top = view.pile_tops[view.to_move or 0]
    if top is None:
        return False
    fitting = {rank for pile in view.centre_ranks for rank in fitting_ranks(view.rules, view.blocked, pile)}
    return top.rank in fitting or top.rank in traits_of(view.rules).wild

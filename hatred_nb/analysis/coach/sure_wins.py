"""Wins within the turn, which need no luck. The playouts can overlook one, and the coach must not."""

from random import Random

from hatred_nb.engine.game import moments
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View

_MOST_TRIED = 300  # positions, for all the moves of one view


def winning_lines(view: View, moves: tuple[Move, ...]) -> dict[Move, tuple[Move, ...]]:
    """For those of the moves that have one, plays that win without drawing or turning up a card."""
    seat, style = view.seat or 0, STYLES[view.rules.style]
    if view.pile_sizes[seat] > 1 or view.cards_left[seat] > view.pile_sizes[seat] > 0:
        return {}
    known: dict[object, tuple[Move, ...] | None] = {}

    def through(position: Position, move: Move) -> tuple[Move, ...] | None:
        if move.kind != "play":
            return None
        after = style.apply(position, move)[0]
        if after.over:
            return (move,)
        if after.stock != position.stock:
            return None
        key = (
            tuple(sorted(card.rank for card in after.hand)),
            tuple(sorted(after.centre_ranks)),
            after.own_sides,
        )
        if key not in known and len(known) < _MOST_TRIED:
            known[key] = None
            known[key] = next(filter(None, (through(after, play) for play in style.legal_moves(after))), None)
        rest = known.get(key)
        return rest and (move, *rest)

    start = moments(view.sample(Random(0)))[-1].position
    return {move: line for move in moves if (line := through(start, move))}


def winning_line(view: View, move: Move) -> tuple[Move, ...] | None:
    return winning_lines(view, (move,)).get(move)

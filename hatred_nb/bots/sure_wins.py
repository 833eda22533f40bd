"""Wins within the turn, which need no luck. The playouts can overlook one, and neither a bot nor the coach may."""

from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View

_MOST_TRIED = 200  # plays, for all the moves of one view
_LARGEST_HAND = 26


def winning_lines(view: View, moves: tuple[Move, ...]) -> dict[Move, tuple[Move, ...]]:
    """For those of the moves that are found to have one, plays that win without drawing or turning up a card."""
    seat, style = view.seat or 0, STYLES[view.rules.style]
    if (
        view.pile_sizes[seat] > 1
        or view.cards_left[seat] > view.pile_sizes[seat] > 0
        or len(view.hand) > _LARGEST_HAND
    ):
        return {}
    known: dict[object, tuple[Move, ...] | None] = {}
    tries = iter(range(_MOST_TRIED))

    def through(position: Position, move: Move) -> tuple[Move, ...] | None:
        if move.kind != "play" or next(tries, None) is None:
            return None
        after = style.apply(position, move)[0]
        if after.over:
            return (move,)
        if move.source == "hand" and len(position.hand) == 1:  # a new hand is drawn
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

    start = _own_side_of(view)
    return {move: line for move in moves if (line := through(start, move))}


def winning_line(view: View, move: Move) -> tuple[Move, ...] | None:
    return winning_lines(view, (move,)).get(move)


def _own_side_of(view: View) -> Position:
    """The seat's cards and the centre's ranks, with nothing to draw. Of each pile there is only the top."""
    seat = view.seat or 0
    return Position(
        view.rules,
        hands=replaced(((),) * view.rules.players, seat, view.hand),
        piles=tuple((top,) if top else () for top in view.pile_tops),
        stock=(),
        centre=((),) * len(view.centre),
        centre_ranks=view.centre_ranks,
        seat=seat,
        blocked=view.blocked,
        sides=view.side_piles,
    )

"""Telling a real choice from moves that come to the same thing."""

from collections.abc import Iterable

from hatred_nb.engine.moves import Move


def distinct_moves(moves: Iterable[Move], centre_ranks: tuple[int, ...]) -> tuple[Move, ...]:
    """The first of each set of moves that differ only in which of two like centre piles they go to."""
    firsts: dict[object, Move] = {}
    for move in moves:
        top = centre_ranks[move.to - 1] if move.kind == "play" and move.to else move.to
        firsts.setdefault((move.kind, move.source, move.side, move.rank, top, move.as_rank), move)
    return tuple(firsts.values())

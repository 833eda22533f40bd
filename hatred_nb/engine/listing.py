"""The list of legal moves that a game and a view give out."""

from dataclasses import replace
from typing import Any

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.position import Position, fitting_ranks
from hatred_nb.engine.rules import Rules, shape


class LegalMoves(tuple[Move, ...]):
    """A tuple that lists each move once, and finds it by any spelling that ``Game.play`` takes."""

    # What it takes to tell that "7H to 2" or "X as 9 to 2" is a listed move. The mover sees all of it.
    _seen: tuple[Rules, bool, tuple[int, ...], Cards, Cards, tuple[tuple[Cards, ...], ...], int] | None = None

    def __contains__(self, move: object) -> bool:
        return tuple.__contains__(self, self._as_listed(move))

    def index(self, move: object, /, *span: Any) -> int:
        return tuple.index(self, self._as_listed(move), *span)

    def count(self, move: object, /) -> int:
        return tuple.count(self, self._as_listed(move))

    def _as_listed(self, move: object) -> object:
        """The move without a suit that the hand holds, and without an ``as`` that goes without saying."""
        if isinstance(move, str):
            try:
                move = as_move(move)
            except IllegalMove:
                return None
        if not isinstance(move, Move) or self._seen is None or (move.suit is None and move.as_rank is None):
            return move
        rules, blocked, tops, hand, pile_top, sides, seat = self._seen
        if any((card.rank, card.suit) == (move.rank, move.suit) for card in hand):
            move = replace(move, suit=None)
        bare = replace(move, as_rank=None)
        if move.kind != "play" or move.to is None or not tuple.__contains__(self, bare):
            return move
        source = sides[seat][move.side - 1] if move.side else pile_top
        rank = move.rank if move.source == "hand" else source[-1].rank
        is_implied = rank in shape(rules).wild and move.as_rank in fitting_ranks(
            rules, blocked, tops[move.to - 1]
        )
        return bare if is_implied else move


def listing(moves: tuple[Move, ...], at: Position) -> LegalMoves:
    """For moves of cards, which alone have a second spelling. It holds nothing that is hidden from the mover."""
    listed, seat = LegalMoves(moves), at.seat
    listed._seen = (at.rules, at.blocked, at.centre_ranks, at.hands[seat], at.piles[seat][:1], at.sides, seat)
    return listed

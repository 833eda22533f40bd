"""Builds lists of legal moves: the tuple that a game and a view return, and cached lists of plays for each rank."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.moves import Move, as_move, from_hand, from_table
from hatred_nb.engine.position import Position, fitting_ranks, ranks_after
from hatred_nb.engine.rules import STYLE_TRAITS, Rules, traits_of


class LegalMoves(tuple[Move, ...]):
    """A tuple that lists each move once, and finds it by any spelling that ``Game.play`` takes."""

    # What is needed to match "7H to 2" or "X as 9 to 2" with a listed move. The mover can see all of it.
    _seen: tuple[Rules, bool, tuple[int, ...], Cards, Cards, tuple[tuple[Cards, ...], ...], int] | None = None

    def __contains__(self, move: object) -> bool:
        return tuple.__contains__(self, self._as_listed(move))

    def index(self, move: object, /, *span: Any) -> int:
        return tuple.index(self, self._as_listed(move), *span)

    def count(self, move: object, /) -> int:
        return tuple.count(self, self._as_listed(move))

    def _as_listed(self, move: object) -> object:
        """Returns the move in its listed spelling: without a suit that the hand holds, and without a redundant ``as``."""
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
        is_implied = rank in traits_of(rules).wild and move.as_rank in fitting_ranks(
            rules, blocked, tops[move.to - 1]
        )
        return bare if is_implied else move


def legal_moves_tuple(moves: tuple[Move, ...], at: Position) -> LegalMoves:
    """Returns LegalMoves that can look up other spellings of card moves. It holds nothing hidden from the mover."""
    listed, seat = LegalMoves(moves), at.seat
    listed._seen = (at.rules, at.blocked, at.centre_ranks, at.hands[seat], at.piles[seat][:1], at.sides, seat)
    return listed


# Each centre pile that takes a card, with the rank that a wild one must name where several fit.
Places = tuple[tuple[int, int | None], ...]


@dataclass(frozen=True, slots=True)
class RankPlays:
    """The plays that a card of one rank can make, from each place where it may lie."""

    from_hand: tuple[Move, ...]
    from_pile: tuple[Move, ...]
    from_sides: tuple[tuple[Move, ...], ...]


def plays_by_rank(position: Position) -> dict[int, RankPlays]:
    """Returns the plays of each rank that fits, lowest first and wild cards last. It is cached, so do not change it."""
    rules = position.rules
    return _plays_by_rank(
        position.centre_ranks, rules.style, rules.any_start or position.blocked, rules.any_higher
    )


@lru_cache(maxsize=8192)
def _plays_by_rank(
    tops: tuple[int, ...], style: str, any_start: bool, any_higher: bool
) -> dict[int, RankPlays]:
    natural: dict[int, Places] = {}
    wild: Places = ()
    for to, top in enumerate(tops, 1):
        ranks, named = _accepted_by(to, top, style, any_start, any_higher)
        wild += named
        for rank in ranks:
            natural[rank] = natural.get(rank, ()) + ((to, None),)
    found = {rank: _rank_plays(rank, natural[rank], style) for rank in sorted(natural)}
    for rank in STYLE_TRAITS[style].wild:
        found[rank] = _rank_plays(rank, wild, style)
    return found


@cache
def _accepted_by(to: int, top: int, style: str, any_start: bool, any_higher: bool) -> tuple[range, Places]:
    """Returns the natural ranks that one centre pile takes, and the ways in which it takes a wild card."""
    ranks = ranks_after(top, style, any_start, any_higher)
    return ranks, tuple((to, rank if len(ranks) > 1 else None) for rank in ranks)


@lru_cache(maxsize=2048)
def _rank_plays(rank: int, places: Places, style: str) -> RankPlays:
    sides = range(1, STYLE_TRAITS[style].side_piles + 1)
    return RankPlays(
        tuple([from_hand(rank, to, as_rank) for to, as_rank in places]),
        tuple([from_table(None, to, as_rank) for to, as_rank in places]) if sides else (),
        tuple([tuple([from_table(side, to, as_rank) for to, as_rank in places]) for side in sides]),
    )

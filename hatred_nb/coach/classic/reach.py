"""How far a player is from playing the top of their pile, in the classic style."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from hatred_nb.engine.cards import JOKER, KING, QUEEN, Card, Cards
from hatred_nb.engine.game import moments
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.styles import STYLES
from hatred_nb.engine.view import View

FAR = 3  # cards lacking, or more
_MOST_TRIED = 1500  # positions
_MOST_PLAYS = 300  # tried on the engine

Ranks = tuple[int, ...]


class _TooManyWays(Exception):
    pass


@lru_cache(maxsize=64)
def may_reach_pile(view: View, move: Move) -> bool:
    """False only if it is certain that after this move no plays of the cards in sight lead to the pile's top."""
    style, tried, tries = STYLES[view.rules.style], set[object](), iter(range(_MOST_PLAYS))

    def through(position: Position, play: Move) -> bool:
        if play.kind != "play":
            return False
        if play.source == "pile" or next(tries, None) is None:
            return True
        after = style.apply(position, play)[0]
        key = (tuple(sorted(after.centre_ranks)), tuple(sorted(_ranks(after.hand))), after.own_sides)
        if key in tried:
            return False
        tried.add(key)
        has_refilled = play.source == "hand" and len(position.hand) == 1
        if has_refilled:
            after = after._replace(hands=replaced(after.hands, after.seat, ()))
        return any(through(after, other) for other in style.legal_moves(after))

    return through(moments(view.sample(Random(0)))[-1].position, move)


def lacking(tops: Ranks, target: Card, sides: Sequence[Cards], hand: Cards = ()) -> int | None:
    """The fewest more cards that it takes with strict runs, up to FAR; or None if there are too many ways to try."""
    return _lacking(tuple(sorted(tops)), target.rank, tuple(map(_ranks, sides)), tuple(sorted(_ranks(hand))))


def _ranks(cards: Cards) -> Ranks:
    return tuple(JOKER if card.rank == KING else card.rank for card in cards)


@lru_cache(maxsize=64)
def _lacking(start: Ranks, target: int, all_sides: tuple[Ranks, ...], whole_hand: Ranks) -> int | None:
    tried: set[object] = set()

    def reaches(tops: Ranks, sides: tuple[Ranks, ...], hand: Ranks) -> bool:
        if target - 1 in tops:
            return True
        if (tops, sides, hand) in tried:
            return False
        if len(tried) > _MOST_TRIED:
            raise _TooManyWays
        tried.add((tops, sides, hand))
        for top in sorted(set(tops), key=lambda top: (target - top) % QUEEN):
            higher = tuple(sorted(replaced(tops, tops.index(top), (top + 1) % QUEEN)))
            for rank in (top + 1, JOKER):
                for side, cards in enumerate(sides):
                    if cards[-1:] == (rank,) and reaches(higher, replaced(sides, side, cards[:-1]), hand):
                        return True
                if rank in hand:
                    index = hand.index(rank)
                    if reaches(higher, sides, hand[:index] + hand[index + 1 :]):
                        return True
        return False

    try:
        return next(
            (more for more in range(FAR) if reaches(start, all_sides, (JOKER,) * more + whole_hand)), FAR
        )
    except _TooManyWays:
        return None

"""How far a player is from playing the top of their pile, in the classic style with runs that skip no rank."""

from collections.abc import Sequence
from functools import lru_cache

from hatred_nb.engine.cards import JOKER, KING, QUEEN, Card, Cards
from hatred_nb.engine.position import replaced

FAR = 3  # cards lacking, or more
_MOST_TRIED = 1500  # positions

Ranks = tuple[int, ...]


class _TooManyWays(Exception):
    pass


def lacking(tops: Ranks, target: Card, sides: Sequence[Cards], hand: Cards = ()) -> int | None:
    """The fewest more cards that it takes, up to FAR; or None if there are too many ways to try."""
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

"""Dealing the unseen cards at random, in a way that agrees with what a seat knows: a determinization."""

from hatred_nb.engine.cards import KING
from hatred_nb.fast.hatred.kernels.turn import give
from hatred_nb.fast.kernels.bits import below, has, mix
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import NOBODY, Array, Record

_TRIES = 20


@compiled
def _draw_for_hands(gaps: Array, unseen: Array, pool: Array, key: int, must_finish: bool) -> bool:
    """Fails if one hand has had all that another may hold, unless it must finish: then any card will do."""
    for rank in range(KING + 1):
        pool[rank] = unseen[rank]
    for index in range(len(gaps)):
        gap, allowed, cards = gaps[index], 0, 0
        if gap.seat == NOBODY:
            break
        for rank in range(KING + 1):
            allowed += pool[rank] * has(~gap.barred, rank)
            cards += pool[rank]
        if not (allowed or must_finish):
            return False
        barred, nth, rank = gap.barred * (allowed > 0), below(key, index + 1, allowed or cards), -1
        while nth >= 0:
            rank += 1
            nth -= pool[rank] * has(~barred, rank)
        gap.rank = rank
        pool[rank] -= 1
    return True


@compiled
def deal_unseen(table: Record, gaps: Array, unseen: Array, pool: Array, key: int) -> None:
    for attempt in range(_TRIES):
        key = mix(key)
        if _draw_for_hands(gaps, unseen, pool, key, attempt == _TRIES - 1):
            break
    first, rank = 0, 0
    for index in range(len(gaps)):
        gap = gaps[index]
        if gap.seat != NOBODY:
            give(table, gap.seat, gap.rank)
            first += 1
            continue
        while not pool[rank]:
            rank += 1
        pool[rank] -= 1
        other = gaps[first + below(key, index + 1, index - first + 1)].place
        table.cards[gap.place] = table.cards[other]
        table.cards[other] = rank

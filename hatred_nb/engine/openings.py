"""What the centre piles take. The same few tops come up again and again, so the answers are remembered."""

from dataclasses import dataclass
from functools import cache, lru_cache

from hatred_nb.engine.moves import Move, from_hand, from_table
from hatred_nb.engine.position import Position, ranks_after
from hatred_nb.engine.rules import SHAPES

# Each centre pile that takes a card, with the rank that a wild one must name where several fit.
Places = tuple[tuple[int, int | None], ...]


@dataclass(frozen=True, slots=True)
class Opening:
    """The plays that are open to a card of one rank, wherever it lies."""

    from_hand: tuple[Move, ...]
    from_pile: tuple[Move, ...]
    from_sides: tuple[tuple[Move, ...], ...]


def openings(position: Position) -> dict[int, Opening]:
    """By each rank that fits, lowest first and wild cards last. The result is shared, so it must not be changed."""
    rules = position.rules
    return _openings(
        position.centre_ranks, rules.style, rules.any_start or position.blocked, rules.any_higher
    )


@lru_cache(maxsize=8192)
def _openings(tops: tuple[int, ...], style: str, any_start: bool, any_higher: bool) -> dict[int, Opening]:
    natural: dict[int, Places] = {}
    wild: Places = ()
    for to, top in enumerate(tops, 1):
        ranks, named = _takes(to, top, style, any_start, any_higher)
        wild += named
        for rank in ranks:
            natural[rank] = natural.get(rank, ()) + ((to, None),)
    found = {rank: _opening(rank, natural[rank], style) for rank in sorted(natural)}
    for rank in SHAPES[style].wild:
        found[rank] = _opening(rank, wild, style)
    return found


@cache
def _takes(to: int, top: int, style: str, any_start: bool, any_higher: bool) -> tuple[range, Places]:
    """The natural ranks that one centre pile takes, and the ways in which it takes a wild card."""
    ranks = ranks_after(top, style, any_start, any_higher)
    return ranks, tuple((to, rank if len(ranks) > 1 else None) for rank in ranks)


@lru_cache(maxsize=2048)
def _opening(rank: int, places: Places, style: str) -> Opening:
    sides = range(1, SHAPES[style].side_piles + 1)
    return Opening(
        tuple([from_hand(rank, to, as_rank) for to, as_rank in places]),
        tuple([from_table(None, to, as_rank) for to, as_rank in places]) if sides else (),
        tuple([tuple([from_table(side, to, as_rank) for to, as_rank in places]) for side in sides]),
    )

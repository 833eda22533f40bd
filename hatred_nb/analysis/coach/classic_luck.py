"""Luck where playouts are cut short, as in the classic style.

Each time that cards turn up, the seat's chances with those cards are set against its chances with the others
that might have come. Nobody had seen any of them, so the difference averages zero whoever plays, and however
rough the figure for the chances is. Luck is the sum of the differences, with the deal's.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from hatred_nb.analysis.coach.decisions import rng_for
from hatred_nb.bots.search import Search
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.events import Compared, Played, Refilled, Reshuffled
from hatred_nb.engine.game import Moment
from hatred_nb.engine.history import History
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.styles import STYLES

_MILLISECONDS = 0.45  # to weigh one other draw, with two players
_MOST_OTHERS = 40
_PLAYOUTS = 4  # after each
_DEAL_PLAYOUTS = 200


class _Draw(NamedTuple):
    """Cards that came up out of a ``pool``: into the hand of the seat to move, or as its pile's top."""

    after: Position
    cards: Cards
    pool: Cards
    is_pile_top: bool

    def had_it_been(self, cards: Cards) -> Position:
        at = self.after
        if self.is_pile_top:
            return at._replace(piles=replaced(at.piles, at.seat, cards + at.pile[1:]))
        return at._replace(hands=replaced(at.hands, at.seat, at.hand[: -len(cards)] + cards))


def luck(past: Sequence[Moment], seat: int, milliseconds: float) -> Generator[float, None, float]:
    """Yields the share of the work that is done."""
    start, rng = past[0].position, rng_for(past[0].view(seat), "luck")
    dealt = [
        _chances(start, other, _DEAL_PLAYOUTS, rng.getrandbits(62)) for other in range(start.rules.players)
    ]
    total = dealt[seat] / sum(dealt) - 1 / len(dealt) if any(dealt) else 0.0
    draws = list(_draws(past))
    each = milliseconds / max(1, len(draws)) / (_MILLISECONDS * (start.rules.players + 2) / 4)
    count = max(1, min(_MOST_OTHERS, int(each)))
    for done, draw in enumerate(draws, 1):
        others = [
            (draw.had_it_been(cards), weight, rng.getrandbits(62))
            for cards, weight in _others(draw, count, rng)
        ]
        total += _chances(draw.after, seat, _PLAYOUTS * len(others), rng.getrandbits(62))
        total -= sum(weight * _chances(other, seat, _PLAYOUTS, seed) for other, weight, seed in others)
        yield done / len(draws)
    return total


def _chances(position: Position, seat: int, playouts: int, seed: int) -> float:
    """With all hands open. It reads no face-down card, and leaves the history out for speed."""
    legal = STYLES[position.rules.style].legal_moves(position)
    view = Moment(position, legal, (History(),) * position.rules.players, None, ()).view(position.seat)
    search = Search(view, careful=True, hands=position.hands)
    return search.play_out([search.usual], playouts, Random(seed), seat=seat)[0].chance


def _others(draw: _Draw, count: int, rng: Random) -> list[tuple[Cards, float]]:
    """At most so many fair draws from the pool, with their weights. A single card has every rank tried."""
    size, ranks = len(draw.cards), Counter(card.rank for card in draw.pool)
    if size == 1 and len(ranks) <= count:
        by_rank = {card.rank: card for card in draw.pool}
        return [((by_rank[rank],), cards / len(draw.pool)) for rank, cards in ranks.items()]
    pool = rng.sample(draw.pool, len(draw.pool))  # cut into hands, which evens them out
    count = min(count, len(pool) // size)
    return [(tuple(pool[size * index : size * (index + 1)]), 1 / count) for index in range(count)]


def _draws(past: Sequence[Moment]) -> Iterator[_Draw]:
    start, has_reshuffled = past[0].position, False
    shown = next((event.shown for event in past[0].events if type(event) is Compared), start.hands[:0])
    # How many cards at the bottom of each pile the opening comparison did not show.
    unshown = [len(pile) - (len(shown[seat]) if shown else 1) for seat, pile in enumerate(start.piles)]
    for moment in past[1:]:
        after, first = moment.position, moment.events[0]
        has_reshuffled |= any(type(event) is Reshuffled for event in moment.events)
        in_piles = tuple(
            chain(
                *(pile[max(1, len(pile) - count) :] for pile, count in zip(after.piles, unshown, strict=True))
            )
        )
        if type(last := moment.events[-1]) is Refilled and last.cards:
            yield _Draw(
                after, last.cards, last.cards + after.stock + (() if has_reshuffled else in_piles), False
            )
        elif type(first) is Played and first.source == "pile" and 0 < len(after.pile) <= unshown[after.seat]:
            top = after.pile[:1]
            yield _Draw(after, top, top + in_piles + (() if has_reshuffled else after.stock), True)

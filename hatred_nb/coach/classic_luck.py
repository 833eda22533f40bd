"""Measures luck in the classic style, where playouts are cut short.

Each time that cards turn up, the seat's chances with those cards are compared with its chances with the others
that might have come. Nobody had seen any of them, so the difference averages zero whoever plays, and however
rough the estimate of the chances is. Luck is the sum of these differences and that of the deal.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from math import ceil
from random import Random
from typing import NamedTuple

from hatred_nb.bots.search import Search
from hatred_nb.coach.decisions import playouts_in, rng_for_view
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.events import Compared, Played, Refilled, Reshuffled
from hatred_nb.engine.game import Moment
from hatred_nb.engine.history import new_log
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.styles import STYLES

PACE = 0.12
_SETUP_COST = 15  # setting up a position takes as long as this many playouts
_MAX_DRAWS = 400
_MAX_OTHERS = 30
_DEAL_PLAYOUTS = 200


class _Draw(NamedTuple):
    """Cards that came up out of a ``pool``: into the hand of the seat to move, or as its pile's top."""

    after: Position
    cards: Cards
    pool: Cards
    is_pile_top: bool

    def with_cards(self, cards: Cards) -> Position:
        at = self.after
        if self.is_pile_top:
            return at._replace(piles=replaced(at.piles, at.seat, cards + at.pile[1:]))
        return at._replace(hands=replaced(at.hands, at.seat, at.hand[: -len(cards)] + cards))


def luck(past: Sequence[Moment], seat: int, milliseconds: float) -> Generator[float, None, float]:
    """Returns the seat's luck, and yields the share of the work that is done."""
    start, rng = past[0].position, rng_for_view(past[0].view(seat), "luck")
    opening = _open_hand_search(start)
    dealt = [_chances(opening, other, _DEAL_PLAYOUTS, rng) for other in range(start.rules.players)]
    total = dealt[seat] / sum(dealt) - 1 / len(dealt) if any(dealt) else 0.0
    draws = list(_draws(past))
    # In a very long game, only every ``stride``-th draw is measured.
    stride = ceil(len(draws) / _MAX_DRAWS) or 1
    draws = draws[rng.randrange(stride) :: stride]
    budget = playouts_in(opening, PACE, milliseconds / max(1, len(draws)))
    count = max(1, min(_MAX_OTHERS, budget // (3 * _SETUP_COST)))
    for done, draw in enumerate(draws, 1):
        others = _alternatives(draw, count, rng)
        each = max(1, min(4 * _SETUP_COST, (budget // len(others) - _SETUP_COST) // 2))
        actual = _chances(_open_hand_search(draw.after), seat, each * len(others), rng)
        expected = sum(
            weight * _chances(_open_hand_search(draw.with_cards(cards)), seat, each, rng)
            for cards, weight in others
        )
        total += stride * (actual - expected)
        yield done / len(draws)
    return total


def _open_hand_search(position: Position) -> Search:
    """Returns a search that sees all hands. It reads no face-down card, and omits the history for speed."""
    legal = STYLES[position.rules.style].legal_moves(position)
    view = Moment(position, legal, new_log(position.rules.players)).view(position.seat)
    return Search(view, heavy=True, hands=position.hands)


def _chances(search: Search, seat: int, playouts: int, rng: Random) -> float:
    return search.play_out([search.usual], playouts, rng, seat=seat)[0].chance


def _alternatives(draw: _Draw, count: int, rng: Random) -> list[tuple[Cards, float]]:
    """Returns at most ``count`` unbiased draws from the pool, with their weights. For one card, every rank is tried."""
    size, ranks = len(draw.cards), Counter(card.rank for card in draw.pool)
    if size == 1 and len(ranks) <= count:
        by_rank = {card.rank: card for card in draw.pool}
        return [((by_rank[rank],), cards / len(draw.pool)) for rank, cards in ranks.items()]
    # The pool is split into hands with no card in common, which lowers the variance.
    pool = rng.sample(draw.pool, len(draw.pool))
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

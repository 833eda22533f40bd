"""Deduces what a seat can know about unseen cards in the classic style. It uses only the standard library."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from hatred_nb.engine.cards import KING, Card, Cards
from hatred_nb.engine.events import Discarded, Played, Refilled, Reshuffled
from hatred_nb.engine.sampling import known_cards
from hatred_nb.engine.view import View


class ClassicKnowledge(NamedTuple):
    """The cards known in each hand and pile, and counts by rank of the others."""

    hands: Sequence[Sequence[Card]]
    piles: Sequence[Sequence[Card]]  # each pile's known cards, from the top down
    unseen: list[int]
    drawable: list[int]  # by rank, the most cards that the stock can hold
    loose: list[int]  # by rank, the fewest cards that are in the stock or a hand, and so in no pile
    more_loose: int  # how many more of the drawable cards are loose, though their ranks are unknown


def knowledge(view: View, open_hands: Sequence[Cards] | None = None) -> ClassicKnowledge:
    """Returns what the view's history shows. After a reshuffle, all draws come from the cards that were set
    aside.

    A card played from another hand may be one of those or an older one, so only bounds are known.
    """
    hands: Sequence[Sequence[Card]]
    hands, piles = known_cards(view)
    hands = open_hands or hands
    unseen = [view.rules.jokers] + [4 * view.rules.decks] * KING
    for card in chain(*hands, *piles, *view.centre, view.set_aside, *chain(*view.side_piles)):
        unseen[card.rank] -= 1
    drawable, loose, drawn = _track_reshuffles(view, unseen)
    for card in chain(*(hand for seat, hand in enumerate(hands) if seat != view.seat)):
        loose[card.rank] -= 1
    loose = [max(0, min(pair)) for pair in zip(loose, unseen, strict=True)]
    hidden = [size - len(hand) for size, hand in zip(view.hand_sizes, hands, strict=True)]
    fresh = view.stock_size + sum(map(min, hidden, drawn))
    sure = sum(map(min, loose, drawable))
    more = min(fresh - sure, view.stock_size + sum(hidden) - sum(loose), sum(drawable) - sure)
    return ClassicKnowledge(hands, piles, unseen, drawable, loose, max(0, more))


def _track_reshuffles(view: View, unseen: list[int]) -> tuple[list[int], list[int], list[int]]:
    """Returns ``drawable``, ``loose``, and how many cards each seat has drawn since the last reshuffle."""
    drawable, loose, drawn = list(unseen), [0] * len(unseen), [0] * view.rules.players
    has_reshuffled = False
    for event in view.history:
        if type(event) is Refilled:
            drawn[event.seat] += event.count
            for card in event.cards or ():
                drawable[card.rank] -= 1
                loose[card.rank] -= 1
        elif type(event) is Discarded or (type(event) is Played and event.source == "hand"):
            loose[event.card.rank] -= event.seat != view.seat
        elif type(event) is Reshuffled:
            drawable, drawn = [0] * len(unseen), [0] * len(drawn)
            for card in event.cards:
                drawable[card.rank] += 1
            loose = [max(0, older) + newer for older, newer in zip(loose, drawable, strict=True)]
            has_reshuffled = True
    if not has_reshuffled:
        return unseen, loose, [0] * len(drawn)
    return [max(0, min(pair)) for pair in zip(drawable, unseen, strict=True)], loose, drawn

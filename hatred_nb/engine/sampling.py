"""``View.sample``: deals the cards that a seat has not seen at random."""

import random
from collections import Counter
from itertools import chain, islice

from hatred_nb.engine.cards import Card
from hatred_nb.engine.deal import Start
from hatred_nb.engine.events import Compared, Discarded, Played, Refilled, Reshuffled, Took
from hatred_nb.engine.game import Game, game_from
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import all_cards, traits_of
from hatred_nb.engine.view import View


def known_cards(view: View) -> tuple[list[list[Card]], list[list[Card]]]:
    """Returns the cards that the seat knows to be in each hand, and in each pile from the top down."""
    hands: list[list[Card]] = [[] for _ in view.hand_sizes]
    piles: list[list[Card]] = [[] for _ in view.pile_sizes]
    for event in view.history:
        match event:
            case Compared():
                piles = [list(shown) for shown in event.shown]
            case Took(seat=seat, source="pile", card=Card() as card):
                hands[seat].append(card)
                del piles[seat][:1]
            case Played(seat=seat, source="pile"):
                del piles[seat][:1]
            case Played(seat=seat, card=card, source="hand") | Discarded(seat=seat, card=card) if (
                card in hands[seat]
            ):
                hands[seat].remove(card)
    if view.seat is not None:
        hands[view.seat] = list(view.hand)
    return hands, [pile or ([top] if top else []) for pile, top in zip(piles, view.pile_tops, strict=True)]


def reshuffled_cards(view: View) -> Counter[Card] | None:
    """Returns the cards that the stock may hold since the last reshuffle, or None if there has been none."""
    drawn: Counter[Card] = Counter()
    for event in reversed(view.history):
        if type(event) is Reshuffled:
            return Counter(event.cards) - drawn
        if type(event) is Refilled and event.cards:
            drawn.update(event.cards)
    return None


def _in_dealing_order(unseen: list[Card], view: View) -> list[Card]:
    """Orders cards for the piles, then the hands, then the stock, so that those of the last reshuffle come last."""
    pool = reshuffled_cards(view)
    if pool is None:
        return unseen
    older: list[Card] = []
    newer: list[Card] = []
    for card in unseen:
        (newer if pool[card] > 0 else older).append(card)
        pool[card] -= 1
    return older + newer


def sample(view: View, rng: random.Random) -> Game:
    hands, piles = known_cards(view)
    seen = Counter(chain(*hands, *piles, *view.centre, view.set_aside, *chain(*view.side_piles)))
    unseen = list((Counter(all_cards(view.rules)) - seen).elements())
    rng.shuffle(unseen)
    deck = iter(_in_dealing_order(unseen, view))
    has_sides = traits_of(view.rules).side_piles

    def filled(known: list[list[Card]], sizes: tuple[int, ...]) -> tuple[tuple[Card, ...], ...]:
        return tuple(
            (*cards, *islice(deck, size - len(cards))) for cards, size in zip(known, sizes, strict=True)
        )

    position = Position(
        view.rules,
        piles=filled(piles, view.pile_sizes),
        hands=filled(hands, view.hand_sizes),
        stock=tuple(deck),
        centre=view.centre,
        centre_ranks=view.centre_ranks,
        set_aside=view.set_aside,
        seat=view.winner or view.to_move or 0,
        turn=view.turns,
        has_played=view.has_played,
        has_taken=view.has_taken,
        passes=view.passes,
        blocked=view.blocked,
        over=view.over,
        winner=view.winner,
        sides=view.side_piles if has_sides else (),
        generator=rng.getrandbits(64) if has_sides else 0,
    )
    return game_from(Start(position, events=tuple(view.history)))

"""Dealing the cards that a seat has not seen."""

import random
from collections import Counter
from itertools import chain, islice

from hatred_nb.engine.cards import Card
from hatred_nb.engine.deal import Start
from hatred_nb.engine.events import Compared, Played, Took
from hatred_nb.engine.game import Game, game_from
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import all_cards
from hatred_nb.engine.view import View


def known_cards(view: View) -> tuple[list[list[Card]], list[list[Card]]]:
    """The cards that the seat knows to be in each hand, and in each pile from the top down."""
    hands: list[list[Card]] = [[] for _ in view.hand_sizes]
    piles: list[list[Card]] = [[] for _ in view.pile_sizes]
    for event in view.history:
        match event:
            case Compared():
                piles = [list(shown) for shown in event.shown]
            case Took(seat=seat, source="pile", card=Card() as card):
                hands[seat].append(card)
                del piles[seat][:1]
            case Played(seat=seat, card=card) if card in hands[seat]:
                hands[seat].remove(card)
    if view.seat is not None:
        hands[view.seat] = list(view.hand)
    return hands, [pile or ([top] if top else []) for pile, top in zip(piles, view.pile_tops, strict=True)]


def sample(view: View, rng: random.Random) -> Game:
    hands, piles = known_cards(view)
    seen = Counter(chain(*hands, *piles, *view.centre, view.set_aside))
    unseen = list((Counter(all_cards(view.rules)) - seen).elements())
    rng.shuffle(unseen)
    deck = iter(unseen)

    def filled(known: list[list[Card]], sizes: tuple[int, ...]) -> tuple[tuple[Card, ...], ...]:
        return tuple(
            (*cards, *islice(deck, size - len(cards))) for cards, size in zip(known, sizes, strict=True)
        )

    position = Position(
        view.rules,
        hands=filled(hands, view.hand_sizes),
        piles=filled(piles, view.pile_sizes),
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
    )
    return game_from(Start(position, events=tuple(view.history)))

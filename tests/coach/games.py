"""Games and positions for the coach's tests."""

from functools import cache
from random import Random

import hatred_nb as hn
from hatred_nb.bots.search import candidate_moves
from hatred_nb.engine.game import moments

SHORT_CLASSIC = hn.Rules.preset("classic", pile_size=6)


def play(rules, bots, deal, moves=10**6):
    game, rng = hn.Game(rules, deal=deal), Random(deal)
    bots = [bot if callable(bot) else hn.bot(bot) for bot in bots]
    while not game.over and len(game.moves) < moves:
        game.play(bots[game.to_move % len(bots)](game.view(game.to_move), rng))
    return game


@cache
def reviewed(rules, bot, deal, opponent=None):
    return hn.review(play(rules, [bot, "greedy"], deal), opponent=opponent)


def decisions(game, seat=0):
    """The seat's view whenever it had a real choice."""
    views = [moment.view(seat) for moment in moments(game)]
    return [view for view in views if view.legal_moves and len(candidate_moves(view)) > 1]


def with_other_hidden_cards(game, seat):
    """The same moves from a deck in which the cards that the seat never saw have changed places."""
    past = moments(game)
    start, end = past[0].position, past[-1].position
    assert game.rules.decks == 1 and not game.rules.jokers, "each card must be the only one of its name"
    shown = {card for event in past[0].events for cards in event.shown for card in cards}
    hidden = [
        card for card in (*end.stock, *(card for pile in end.piles for card in pile[1:])) if card not in shown
    ]
    # A card in another hand may change too, if it was drawn in the last refill and has not been tried since.
    last = past[-1].events[-1]
    if last.kind == "refilled" and last.seat != seat:
        hidden += last.cards
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    order = [(game.dealer + 1 + step) % game.rules.players for step in range(game.rules.players)]
    piles = [card for layer in zip(*(start.piles[s][::-1] for s in order), strict=True) for card in layer]
    hands = [card for layer in zip(*(start.hands[s] for s in order), strict=True) for card in layer]
    twin = hn.Game(
        game.rules, deck=[swap.get(card, card) for card in (*piles, *hands, *start.stock)], dealer=game.dealer
    )
    for move in game.moves:
        twin.play(move)
    assert moments(twin)[-1].position.stock != end.stock
    return twin


def king_on_queen():
    """Two kings are left. Playing ours now wins for sure, and ``end`` leaves us with the last one."""
    game = hn.position(
        hn.Rules(decks=1, pile_size=1),
        hand="QS KS JH",
        pile="",
        stock="",
        centre="J 9 - -",
        other_hands="10H QH KH",
        other_piles="",
    )
    game.play("Q to 1")
    return game

"""Games and positions for the coach's tests."""

from random import Random

import hatred_nb as hn
from hatred_nb.bots.search import candidate_moves
from hatred_nb.engine.game import moments


def play(rules, bots, deal, moves=10**6):
    game, rng = hn.Game(rules, deal=deal), Random(deal)
    bots = [bot if callable(bot) else hn.bot(bot) for bot in bots]
    while not game.over and len(game.moves) < moves:
        game.play(bots[game.to_move % len(bots)](game.view(game.to_move), rng))
    return game


def views(game, seat=0):
    """The seat's view whenever it was to move."""
    return [view for moment in moments(game) if (view := moment.view(seat)).legal_moves]


def decisions(game, seat=0):
    return [view for view in views(game, seat) if len(candidate_moves(view)) > 1]


def king_on_queen():
    """Whoever is left with the last king loses: here the king must go at once, and ``end`` throws the game."""
    game = hn.position(
        hn.Rules(decks=1, pile_size=1),
        hand="QS KS 10H JH QH",
        pile="",
        stock="",
        centre="J 9 - -",
        other_hands="KH KD",
        other_piles="",
    )
    game.play("Q to 1")
    return game

"""A turn in the hatred style: which moves are legal, and what each does."""

from hatred_nb.engine.events import Blocked, Events, Won, ended, took
from hatred_nb.engine.listing import LegalMoves, listing
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.openings import openings
from hatred_nb.engine.plays import draw, play, plays_from_hand
from hatred_nb.engine.position import Position, replaced

_ONLY_END = LegalMoves([END])
_TAKE_EITHER = LegalMoves([TAKE_PILE, TAKE_STOCK])
_ONLY_PILE, _ONLY_STOCK = LegalMoves([TAKE_PILE]), LegalMoves([TAKE_STOCK])


def legal_moves(position: Position) -> LegalMoves:
    """Play if you can, or else take one card. End the turn once you have played, or can do neither."""
    hand, fitting = position.hands[position.seat], openings(position)
    for card in hand:
        if card.rank in fitting:
            plays = plays_from_hand(hand, fitting)
            return listing(plays + _ONLY_END if position.has_played else plays, position)
    if position.has_played or position.has_taken:
        return _ONLY_END
    if position.piles[position.seat]:
        return _TAKE_EITHER if position.stock else _ONLY_PILE
    return _ONLY_STOCK if position.stock else _ONLY_END


def make(position: Position, move: Move) -> Events:
    """Make a legal move, which changes the position."""
    if move.kind == "play":
        return _play(position, move)
    return _take(position, move) if move.kind == "take" else _end(position)


def _play(position: Position, move: Move) -> Events:
    events, seat = play(position, move), position.seat
    if position.hands[seat] or position.piles[seat]:
        return events
    position.decide()
    return (*events, Won(seat))


def _take(position: Position, move: Move) -> Events:
    seat = position.seat
    if move.source == "pile":
        pile = position.piles[seat]
        card, position.piles = pile[0], replaced(position.piles, seat, pile[1:])
    else:
        card, position.stock = position.stock[0], position.stock[1:]
    position.hands = replaced(position.hands, seat, position.hands[seat] + (card,))
    position.has_taken = True
    return (took(seat, move.source, card.rank, card.suit),)


def _end(position: Position) -> Events:
    seat, players = position.seat, position.rules.players
    passed = not (position.has_played or position.has_taken)
    events = (draw(position) if position.has_played else ()) + (ended(seat, passed),)
    position.seat = (seat + 1) % players
    position.turn += 1
    position.has_played = position.has_taken = False
    position.passes = position.passes + 1 if passed else 0
    if position.passes == players:
        _unblock(position)
        return (*events, Blocked())
    return events


def _unblock(position: Position) -> None:
    places = position.rules.centre_piles
    position.set_aside = sum(position.centre, position.set_aside)
    position.centre, position.centre_ranks = ((),) * places, (0,) * places
    position.passes = 0
    position.blocked = True

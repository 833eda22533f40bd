"""A turn in the classic style: which moves are legal, and what each does.

A turn begins with a refill, which needs no decision, so it is part of the move that ends the turn before.
"""

from functools import cache

from hatred_nb.engine.cards import KING
from hatred_nb.engine.events import Discarded, Drawn, Ended, Event, Refilled, Reshuffled, Stuck, Won
from hatred_nb.engine.moves import END, Move, discard, from_table
from hatred_nb.engine.plays import Outcome, lift, places_for, play, plays_from_hand
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.splitmix import SplitMix64

LAST_TURN = 2000
STUCK_ROUNDS = 2


def legal_moves(position: Position) -> tuple[Move, ...]:
    """Play from the pile, the side piles or the hand, or else discard. Only an empty hand may just end."""
    tops = [
        (None, position.pile[:1]),
        *((side, cards[-1:]) for side, cards in enumerate(position.own_sides, 1)),
    ]
    moves = [
        from_table(side, to, as_rank)
        for side, top in tops
        for card in top
        for to, as_rank in places_for(position, card.rank)
    ]
    held = sorted({card.rank for card in position.hand}, key=lambda rank: rank or KING + 1)
    discards = [move for rank in held for move in _discards(rank, len(position.own_sides))]
    return (*moves, *plays_from_hand(position), *(discards or [END]))


@cache
def _discards(rank: int, side_piles: int) -> tuple[Move, ...]:
    return tuple(discard(rank, to) for to in range(1, side_piles + 1))


def apply(position: Position, move: Move) -> Outcome:
    """Make a legal move."""
    if move.kind == "play":
        return _play(position, move)
    return _discard(position, move) if move.kind == "discard" else _end(position, ())


def _play(position: Position, move: Move) -> Outcome:
    position, events = play(position, move)
    if not position.pile:
        return position.decided(), (*events, Won(position.seat))
    if move.source == "hand" and not position.hand:
        return _refill(position, events)
    return position, events


def _discard(position: Position, move: Move) -> Outcome:
    assert move.to is not None
    position, card = lift(position, move)
    sides = replaced(position.own_sides, move.to - 1, (*position.own_sides[move.to - 1], card))
    position = position._replace(sides=replaced(position.sides, position.seat, sides))
    return _end(position, (Discarded(position.seat, card, move.to),))


def _end(position: Position, events: tuple[Event, ...]) -> Outcome:
    players = position.rules.players
    events += (Ended(position.seat, passed=not (position.has_played or events)),)
    idle = not (position.has_played or position.stock or position.set_aside)
    position = position._replace(passes=position.passes + 1 if idle else 0, has_played=False)
    stuck = position.passes >= STUCK_ROUNDS * players
    if stuck or position.turn >= LAST_TURN:
        position = position.decided()
        result = Drawn() if position.winner is None else Won(position.winner)
        return position, (*events, Stuck(out_of_turns=not stuck), result)
    return _refill(position._replace(seat=(position.seat + 1) % players, turn=position.turn + 1), events)


def _refill(position: Position, events: tuple[Event, ...]) -> Outcome:
    while (wanted := position.rules.hand_size - len(position.hand)) > 0:
        if drawn := position.stock[:wanted]:
            hands = replaced(position.hands, position.seat, position.hand + drawn)
            position = position._replace(hands=hands, stock=position.stock[wanted:])
            events += (Refilled(position.seat, len(drawn), drawn),)
        elif position.set_aside:
            generator = SplitMix64(position.generator)
            events += (Reshuffled(position.set_aside),)
            stock = generator.shuffled(position.set_aside)
            position = position._replace(stock=stock, set_aside=(), generator=generator.state)
        else:
            break
    return position, events

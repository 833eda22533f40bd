"""A turn in the hatred style: which moves are legal, and what each does."""

from hatred_nb.engine.events import Blocked, Ended, Event, Refilled, Took, Won
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.plays import Outcome, play, plays_from_hand
from hatred_nb.engine.position import Position, replaced


def legal_moves(position: Position) -> tuple[Move, ...]:
    """Play if you can, or else take one card. End the turn once you have played, or can do neither."""
    plays = tuple(plays_from_hand(position))
    if position.has_played:
        return (*plays, END)
    if plays:
        return plays
    if position.has_taken:
        return (END,)
    return (TAKE_PILE,) * bool(position.pile) + (TAKE_STOCK,) * bool(position.stock) or (END,)


def apply(position: Position, move: Move) -> Outcome:
    """Make a legal move."""
    if move.kind == "play":
        return _play(position, move)
    return _take(position, move) if move.kind == "take" else _end(position)


def _play(position: Position, move: Move) -> Outcome:
    position, events = play(position, move)
    if position.hand or position.pile:
        return position, events
    return position.decided(), (*events, Won(position.seat))


def _take(position: Position, move: Move) -> Outcome:
    seat, piles, stock = position.seat, position.piles, position.stock
    if move.source == "pile":
        card, piles = position.pile[0], replaced(piles, seat, position.pile[1:])
    else:
        card, stock = stock[0], stock[1:]
    hands = replaced(position.hands, seat, (*position.hand, card))
    took = Took(seat, "pile" if move.source == "pile" else "stock", card)
    return position._replace(hands=hands, piles=piles, stock=stock, has_taken=True), (took,)


def _end(position: Position) -> Outcome:
    seat, rules = position.seat, position.rules
    events: tuple[Event, ...] = ()
    if position.has_played and (drawn := position.stock[: max(0, rules.hand_size - len(position.hand))]):
        hands = replaced(position.hands, seat, position.hand + drawn)
        position = position._replace(hands=hands, stock=position.stock[len(drawn) :])
        events += (Refilled(seat, len(drawn), drawn),)
    passed = not (position.has_played or position.has_taken)
    position = position._replace(
        seat=(seat + 1) % rules.players,
        turn=position.turn + 1,
        has_played=False,
        has_taken=False,
        passes=position.passes + 1 if passed else 0,
    )
    events += (Ended(seat, passed),)
    if position.passes == rules.players:
        return _unblock(position), (*events, Blocked())
    return position, events


def _unblock(position: Position) -> Position:
    places = position.rules.centre_piles
    return position._replace(
        set_aside=sum(position.centre, position.set_aside),
        centre=((),) * places,
        centre_ranks=(0,) * places,
        passes=0,
        blocked=True,
    )

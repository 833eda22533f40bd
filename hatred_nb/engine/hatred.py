"""A turn in the hatred style: which moves are legal, and what each does."""

from hatred_nb.engine.cards import JOKER, KING, Card
from hatred_nb.engine.events import Blocked, Ended, Event, Finished, Played, Refilled, Took, Won
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move, from_hand
from hatred_nb.engine.position import Position, replaced

Outcome = tuple[Position, tuple[Event, ...]]


def legal_moves(position: Position) -> tuple[Move, ...]:
    """Play if you can, or else take one card. End the turn once you have played, or can do neither."""
    plays = _plays(position)
    if position.has_played:
        return (*plays, END)
    if plays:
        return plays
    if position.has_taken:
        return (END,)
    return (TAKE_PILE,) * bool(position.pile) + (TAKE_STOCK,) * bool(position.stock) or (END,)


def _plays(position: Position) -> tuple[Move, ...]:
    held = {card.rank for card in position.hand}
    places = [position.fitting_ranks(top) for top in position.centre_ranks]
    fitting = sorted((rank, to) for to, ranks in enumerate(places, 1) for rank in ranks if rank in held)
    plays = [from_hand(rank, to) for rank, to in fitting]
    if JOKER in held:
        for to, ranks in enumerate(places, 1):
            plays += [from_hand(JOKER, to, rank if len(ranks) > 1 else None) for rank in ranks]
    return tuple(plays)


def named_card(position: Position, move: Move) -> Card | None:
    """The card in the hand that a play names: the one held longest, if several answer to the name."""
    for card in position.hand:
        if card.rank == move.rank and move.suit in (None, card.suit):
            return card
    return None


def apply(position: Position, move: Move) -> Outcome:
    """Make a legal move."""
    if move.kind == "play":
        return _play(position, move)
    return _take(position, move) if move.kind == "take" else _end(position)


def _play(position: Position, move: Move) -> Outcome:
    card, seat = named_card(position, move), position.seat
    assert card is not None and move.to is not None
    place = move.to - 1
    rank = card.rank or move.as_rank or position.fitting_ranks(position.centre_ranks[place])[0]
    index = position.hand.index(card)
    hand = position.hand[:index] + position.hand[index + 1 :]
    run, set_aside = (*position.centre[place], card), position.set_aside
    events: tuple[Event, ...] = (Played(seat, card, move.to, rank),)
    if rank == KING:
        run, rank, set_aside = (), 0, set_aside + run
        events += (Finished(move.to),)
    won = not hand and not position.pile
    if won:
        events += (Won(seat),)
    return position._replace(
        hands=replaced(position.hands, seat, hand),
        centre=replaced(position.centre, place, run),
        centre_ranks=replaced(position.centre_ranks, place, rank),
        set_aside=set_aside,
        has_played=True,
        over=won,
        winner=seat if won else None,
    ), events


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

"""Playing a card to the centre, which is the same in every style."""

from hatred_nb.engine.cards import Card
from hatred_nb.engine.events import Discarded, Event, Finished, Played
from hatred_nb.engine.moves import Move, discard, from_hand, from_table
from hatred_nb.engine.position import Position, fitting_ranks, replaced
from hatred_nb.engine.rules import shape

Outcome = tuple[Position, tuple[Event, ...]]


def plays_from_hand(position: Position) -> list[Move]:
    """By rank, with wild cards last, and then by centre pile."""
    held = {card.rank for card in position.hand}
    rules, blocked = position.rules, position.blocked
    fitting = [
        (rank, to)
        for to, top in enumerate(position.centre_ranks, 1)
        for rank in fitting_ranks(rules, blocked, top)
        if rank in held
    ]
    plays = [from_hand(rank, to) for rank, to in sorted(fitting)] if fitting else []
    for wild in shape(rules).wild:
        if wild in held:
            plays += [from_hand(wild, to, as_rank) for to, as_rank in places_for(position, wild)]
    return plays


def places_for(position: Position, rank: int) -> list[tuple[int, int | None]]:
    """Each centre pile that takes a card, with the rank that a wild one must name where several fit."""
    rules, blocked = position.rules, position.blocked
    places = enumerate([fitting_ranks(rules, blocked, top) for top in position.centre_ranks], 1)
    if rank in shape(rules).wild:
        return [(to, named if len(ranks) > 1 else None) for to, ranks in places for named in ranks]
    return [(to, None) for to, ranks in places if rank in ranks]


def named_card(position: Position, move: Move) -> Card | None:
    """The card that a move names. In the hand it is the one held longest, if several answer to the name."""
    if move.source == "pile":
        return position.pile[0] if position.pile else None
    if move.source == "side":
        side = dict(enumerate(position.own_sides, 1)).get(move.side or 0)
        return side[-1] if side else None
    for card in position.hand:
        if card.rank == move.rank and move.suit in (None, card.suit):
            return card
    return None


def lift(position: Position, move: Move) -> tuple[Position, Card]:
    """Pick up the card that a legal move names."""
    card, seat = named_card(position, move), position.seat
    assert card is not None
    if move.source == "pile":
        return position._replace(piles=replaced(position.piles, seat, position.pile[1:])), card
    if move.side is not None:
        sides = replaced(position.own_sides, move.side - 1, position.own_sides[move.side - 1][:-1])
        return position._replace(sides=replaced(position.sides, seat, sides)), card
    index = position.hand.index(card)
    hand = position.hand[:index] + position.hand[index + 1 :]
    return position._replace(hands=replaced(position.hands, seat, hand)), card


def play(position: Position, move: Move) -> Outcome:
    """Put the card in the centre, and set the run aside if that completes it."""
    assert move.to is not None and move.source in ("hand", "pile", "side")
    position, card = lift(position, move)
    place, cards = move.to - 1, shape(position.rules)
    rank = card.rank
    if rank in cards.wild:
        rank = move.as_rank or position.fitting_ranks(position.centre_ranks[place])[0]
    run, set_aside = (*position.centre[place], card), position.set_aside
    events: tuple[Event, ...] = (Played(position.seat, card, move.to, rank, move.source, move.side),)
    if rank == cards.last_rank:
        run, rank, set_aside = (), 0, set_aside + run
        events += (Finished(move.to),)
    return position._replace(
        centre=replaced(position.centre, place, run),
        centre_ranks=replaced(position.centre_ranks, place, rank),
        set_aside=set_aside,
        has_played=True,
    ), events


def as_made(before: Position, move: Move, event: Event) -> Move:
    """The move as a game keeps it: with the suit of a card from the hand, and no needless ``as``."""
    if type(event) is Discarded:
        return discard(event.card.rank, event.to, event.card.suit or None)
    if type(event) is not Played:
        return move
    as_rank = move.as_rank if len(before.fitting_ranks(before.centre_ranks[event.to - 1])) > 1 else None
    if event.source == "hand":
        return from_hand(event.card.rank, event.to, as_rank, event.card.suit or None)
    return from_table(event.side, event.to, as_rank)

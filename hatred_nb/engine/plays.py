"""Playing a card to the centre and drawing from the stock, which are the same in every style."""

from dataclasses import replace

from hatred_nb.engine.cards import Card, Cards
from hatred_nb.engine.events import Discarded, Event, Events, Finished, Played, Refilled, played
from hatred_nb.engine.listing import RankPlays, plays_by_rank
from hatred_nb.engine.moves import Move, discard, from_hand, from_table
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.rules import STYLE_TRAITS


def plays_from_hand(hand: Cards, fitting: dict[int, RankPlays]) -> tuple[Move, ...]:
    """Returns the hand's plays, ordered by rank with wild cards last, and then by centre pile."""
    held = []
    for card in hand:
        if card.rank in fitting:
            held.append(card.rank)
    if len(held) == 1:
        return fitting[held[0]].from_hand
    plays: tuple[Move, ...] = ()
    for rank in fitting:
        if rank in held:
            plays += fitting[rank].from_hand
    return plays


def places_for(position: Position, rank: int) -> list[tuple[int | None, int | None]]:
    """Returns each centre pile that takes this rank, with the rank that a wild card must name where several fit."""
    opening = plays_by_rank(position).get(rank)
    return [(move.to, move.as_rank) for move in opening.from_hand] if opening else []


def named_card(position: Position, move: Move) -> Card | None:
    """Returns the card that a move names. If several in the hand match, it is the one held longest."""
    if move.source == "pile":
        return position.pile[0] if position.pile else None
    if move.source == "side":
        side = dict(enumerate(position.own_sides, 1)).get(move.side or 0)
        return side[-1] if side else None
    for card in position.hand:
        if card.rank == move.rank and move.suit in (None, card.suit):
            return card
    return None


def remove_card(position: Position, move: Move) -> Card:
    """Removes the card that a legal move names from its hand or pile, and returns it."""
    seat = position.seat
    if move.source == "hand":
        hand, index = [*position.hands[seat]], 0
        while hand[index].rank != move.rank or (move.suit and hand[index].suit != move.suit):
            index += 1
        card = hand.pop(index)
        position.hands = replaced(position.hands, seat, tuple(hand))
    elif move.side is None:
        pile = position.piles[seat]
        card, position.piles = pile[0], replaced(position.piles, seat, pile[1:])
    else:
        sides = position.sides[seat]
        side = sides[move.side - 1]
        card, position.sides = (
            side[-1],
            replaced(position.sides, seat, replaced(sides, move.side - 1, side[:-1])),
        )
    return card


def play(position: Position, move: Move) -> Events:
    """Put the card in the centre, and set the run aside if that completes it."""
    assert move.to is not None
    card, place, shape = remove_card(position, move), move.to - 1, STYLE_TRAITS[position.rules.style]
    rank = card.rank
    if rank in shape.wild:
        rank = move.as_rank or position.centre_ranks[place] + 1
    run = position.centre[place] + (card,)
    events: Events = (played(position.seat, card.rank, card.suit, move.to, rank, move.source, move.side),)
    if rank == shape.last_rank:
        position.set_aside += run
        run, rank = (), 0
        events += (Finished(move.to),)
    position.centre = replaced(position.centre, place, run)
    position.centre_ranks = replaced(position.centre_ranks, place, rank)
    position.has_played = True
    return events


def draw(position: Position) -> Events:
    """Refill the hand from the stock, as far as it lasts."""
    seat, stock = position.seat, position.stock
    wanted = position.rules.hand_size - len(position.hands[seat])
    if wanted <= 0 or not stock:
        return ()
    drawn, position.stock = stock[:wanted], stock[wanted:]
    position.hands = replaced(position.hands, seat, position.hands[seat] + drawn)
    return (Refilled(seat, len(drawn), drawn),)


def without_redundant_as(position: Position, move: Move) -> Move:
    """Returns a legal move without its ``as``, if only one rank fits there."""
    if move.as_rank is None or len(position.fitting_ranks(position.centre_ranks[(move.to or 0) - 1])) > 1:
        return move
    return replace(move, as_rank=None)


def with_played_suit(move: Move, event: Event) -> Move:
    """Returns the move with the suit of the card that left the hand in this event."""
    if type(event) is Discarded:
        return discard(event.card.rank, event.to, event.card.suit or None)
    if type(event) is not Played:
        return move
    if event.source == "hand":
        return from_hand(event.card.rank, event.to, move.as_rank, event.card.suit or None)
    return from_table(event.side, event.to, move.as_rank)

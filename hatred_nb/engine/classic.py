"""A turn in the classic style: which moves are legal, what each does, and why any other is refused.

A turn begins with a refill, which needs no decision, so it is part of the move that ends the turn before. A
refusal mentions only the mover's hand and public cards.
"""

from functools import lru_cache

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.events import Drawn, Events, Reshuffled, Stuck, Won, discarded, ended
from hatred_nb.engine.listing import LegalMoves, legal_moves_tuple, plays_by_rank
from hatred_nb.engine.moves import END, Move, discard
from hatred_nb.engine.plays import draw, named_card, play, remove_card
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.refusals import not_in_hand, why_not_play
from hatred_nb.engine.splitmix import SplitMix64
from hatred_nb.i18n import N_, Message, msg

LAST_TURN = 2000
STUCK_ROUNDS = 2


def legal_moves(position: Position) -> LegalMoves:
    """Play from the pile, the side piles or the hand, or else discard. Only an empty hand may just end."""
    seat, fitting = position.seat, plays_by_rank(position)
    pile, sides = position.piles[seat], position.sides[seat]
    plays = fitting[pile[0].rank].from_pile if pile and pile[0].rank in fitting else ()
    for index, side in enumerate(sides):
        if side and side[-1].rank in fitting:
            plays += fitting[side[-1].rank].from_sides[index]
    held = 0  # a bit for each rank
    for card in position.hands[seat]:
        held |= 1 << card.rank
    ranks, endings = _ranks_and_endings(held, len(sides))
    for rank in ranks:
        if rank in fitting:
            plays += fitting[rank].from_hand
    return legal_moves_tuple(plays + endings, position)


@lru_cache(maxsize=4096)
def _ranks_and_endings(held: int, side_piles: int) -> tuple[tuple[int, ...], tuple[Move, ...]]:
    """Returns the ranks of a hand, with jokers last, and the moves that end a turn with it."""
    ranks = tuple([rank for rank in (*range(ACE, KING + 1), JOKER) if held >> rank & 1])
    return ranks, tuple([discard(rank, to) for rank in ranks for to in range(1, side_piles + 1)]) or (END,)


def make(position: Position, move: Move) -> Events:
    """Make a legal move, which changes the position."""
    if move.kind == "play":
        return _play(position, move)
    return _discard(position, move) if move.kind == "discard" else _end(position, ())


def _play(position: Position, move: Move) -> Events:
    events, seat = play(position, move), position.seat
    if not position.piles[seat]:
        position.decide()
        return (*events, Won(seat))
    if move.source == "hand" and not position.hands[seat]:
        return events + _refill(position)
    return events


def _discard(position: Position, move: Move) -> Events:
    assert move.to is not None
    card, seat = remove_card(position, move), position.seat
    sides = position.sides[seat]
    position.sides = replaced(
        position.sides, seat, replaced(sides, move.to - 1, sides[move.to - 1] + (card,))
    )
    return _end(position, (discarded(seat, card.rank, card.suit, move.to),))


def _end(position: Position, events: Events) -> Events:
    players = position.rules.players
    events += (ended(position.seat, not (position.has_played or events)),)
    idle = not (position.has_played or position.stock or position.set_aside)
    position.passes = position.passes + 1 if idle else 0
    position.has_played = False
    stuck = position.passes >= STUCK_ROUNDS * players
    if stuck or position.turn >= LAST_TURN:
        position.decide()
        result = Drawn() if position.winner is None else Won(position.winner)
        return (*events, Stuck(out_of_turns=not stuck), result)
    position.seat = (position.seat + 1) % players
    position.turn += 1
    return events + _refill(position)


def _refill(position: Position) -> Events:
    """Draw from the stock. If it runs short, shuffle the cards set aside into a new one, and draw on."""
    events = draw(position)
    if not position.stock and position.set_aside and len(position.hand) < position.rules.hand_size:
        events += (Reshuffled(position.set_aside),)
        generator = SplitMix64(position.generator)
        position.stock, position.set_aside = generator.shuffled(position.set_aside), ()
        position.generator = generator.state
        events += draw(position)
    return events


def advice(position: Position, legal: tuple[Move, ...]) -> Message:
    """Returns a sentence that says what the player to move can do, given the moves that house rules leave."""
    can_play = legal[0].kind == "play"
    if legal[-1].kind == "play":
        return msg("Play a card that fits.")
    if not position.hand:
        return msg("Play a card, or end your turn.") if can_play else msg("All you can do is end your turn.")
    if can_play:
        return msg("Play a card, or end your turn by putting one on a side pile.")
    return msg("Put a card from your hand on a side pile, to end your turn.")


def why_not(position: Position, legal: tuple[Move, ...], move: Move) -> Refusal | None:
    """Returns the reason why the move is refused, or None if the plain rules allow it."""
    if move.kind == "take":
        return _refusal_with_advice(
            position,
            legal,
            "no-taking",
            N_("Nobody takes cards in this game: your hand refills itself. {advice}"),
        )
    if move.kind == "end":
        if position.hand:
            return Refusal("must-discard", N_("To end your turn, put a card from your hand on a side pile."))
        return None
    if move.kind == "discard":
        return _why_not_discard(position, legal, move)
    if move.side is not None and (refusal := _no_such_side_pile(position, move.side)):
        return refusal
    if card := named_card(position, move):
        return why_not_play(position, card, move, advice(position, legal))
    if move.side is not None:
        return _refusal_with_advice(
            position, legal, "side-pile-empty", N_("Side pile {side} is empty. {advice}"), side=move.side
        )
    return not_in_hand(position, move, advice(position, legal))


def _why_not_discard(position: Position, legal: tuple[Move, ...], move: Move) -> Refusal | None:
    assert move.to is not None
    if move.source != "hand":
        return _refusal_with_advice(
            position,
            legal,
            "discard-from-hand",
            N_("Only a card from your hand may go on a side pile. {advice}"),
        )
    if named_card(position, move) is None:
        return not_in_hand(position, move, advice(position, legal))
    if move.as_rank is not None:
        return Refusal("stays-wild", N_("On a side pile a card stands for no other rank. Leave out “as”."))
    return _no_such_side_pile(position, move.to)


def _no_such_side_pile(position: Position, side: int) -> Refusal | None:
    count = len(position.own_sides)
    if 1 <= side <= count:
        return None
    text = N_("There is no side pile {side}. Choose one from 1 to {count}.")
    return Refusal("no-such-side-pile", text, side=side, count=count)


def _refusal_with_advice(
    position: Position, legal: tuple[Move, ...], code: str, text: str, **args: object
) -> Refusal:
    return Refusal(code, text, advice=advice(position, legal), **args)

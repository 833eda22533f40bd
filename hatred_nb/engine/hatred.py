"""A turn in the hatred style: which moves are legal, what each does, and why any other is refused.

A refusal mentions only the mover's hand and public cards.
"""

from hatred_nb.engine.cards import Card
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.events import Blocked, Events, Won, ended, took
from hatred_nb.engine.listing import LegalMoves, legal_moves_tuple, plays_by_rank
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.plays import draw, named_card, play, plays_from_hand
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.refusals import not_in_hand, why_not_play
from hatred_nb.i18n import N_, Message, msg

_ONLY_END = LegalMoves([END])
_TAKE_EITHER = LegalMoves([TAKE_PILE, TAKE_STOCK])
_ONLY_PILE, _ONLY_STOCK = LegalMoves([TAKE_PILE]), LegalMoves([TAKE_STOCK])


def legal_moves(position: Position) -> LegalMoves:
    """Play if you can, or else take one card. End the turn once you have played, or can do neither."""
    hand, fitting = position.hands[position.seat], plays_by_rank(position)
    for card in hand:
        if card.rank in fitting:
            plays = plays_from_hand(hand, fitting)
            return legal_moves_tuple(plays + _ONLY_END if position.has_played else plays, position)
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


def advice(position: Position, legal: tuple[Move, ...]) -> Message:
    """Returns a sentence that says what the player to move can do, given the moves that house rules leave."""
    if legal == (END,):
        return msg("All you can do is end your turn.")
    if END in legal:
        return msg("Play another card, or end your turn.")
    if legal[0].kind == "play":
        return msg("Play a card that fits.")
    if legal == (TAKE_PILE,):
        return msg("Take the top card of your pile.")
    if legal == (TAKE_STOCK,):
        return msg("Take a card from the stock.")
    return msg("Take a card from your pile or the stock.")


def why_not(position: Position, legal: tuple[Move, ...], move: Move) -> Refusal | None:
    """Returns the reason why the move is refused, or None if the plain rules allow it."""
    if move.kind == "discard" or move.source == "side":
        return _refusal_with_advice(
            position, legal, "no-side-piles", N_("This game has no side piles. {advice}")
        )
    if move.kind == "take":
        return _why_not_take(position, legal, move)
    if move.kind == "end":
        return _why_not_end(position, legal)
    if move.source == "pile":
        return _refusal_with_advice(
            position,
            legal,
            "play-from-pile",
            N_("Cards are played from the hand, never straight from the pile. {advice}"),
        )
    card = named_card(position, move)
    if card is None:
        return not_in_hand(position, move, advice(position, legal))
    return why_not_play(position, card, move, advice(position, legal))


def _why_not_take(position: Position, legal: tuple[Move, ...], move: Move) -> Refusal | None:
    if position.has_played:
        return _refusal_with_advice(
            position,
            legal,
            "take-after-play",
            N_("You have played this turn, so you cannot take a card. {advice}"),
        )
    if position.has_taken:
        return _refusal_with_advice(
            position, legal, "take-twice", N_("You may take only one card in a turn. {advice}")
        )
    if card := _fitting_card(position, legal):
        return Refusal(
            "must-play",
            N_("You may take only when nothing in your hand fits. Your {card} fits, so play."),
            card=card,
        )
    if move.source == "pile" and not position.pile:
        return _refusal_with_advice(position, legal, "pile-empty", N_("Your pile is empty. {advice}"))
    if move.source == "stock" and not position.stock:
        return _refusal_with_advice(position, legal, "stock-empty", N_("The stock is empty. {advice}"))
    return None


def _why_not_end(position: Position, legal: tuple[Move, ...]) -> Refusal | None:
    if END in legal_moves(position):
        return None
    if card := _fitting_card(position, legal):
        return Refusal(
            "end-before-play", N_("Your {card} fits, so you must play before you end your turn."), card=card
        )
    return _refusal_with_advice(
        position, legal, "must-take", N_("Nothing in your hand fits, and you may not just pass. {advice}")
    )


def _fitting_card(position: Position, legal: tuple[Move, ...]) -> Card | None:
    first = legal[0]
    return named_card(position, first) if first.kind == "play" else None


def _refusal_with_advice(
    position: Position, legal: tuple[Move, ...], code: str, text: str, **args: object
) -> Refusal:
    return Refusal(code, text, advice=advice(position, legal), **args)

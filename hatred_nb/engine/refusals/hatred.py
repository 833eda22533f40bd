"""Why a move in the hatred style is refused, and what the player can do instead.

Only the mover's hand and public cards go into these words.
"""

from hatred_nb.engine.cards import Card
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.hatred import legal_moves
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.plays import named_card
from hatred_nb.engine.position import Position
from hatred_nb.engine.refusals.plays import not_in_hand, why_not_play
from hatred_nb.i18n import N_, Message, msg


def advice(position: Position) -> Message:
    """What the player to move can do."""
    legal = legal_moves(position)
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


def why_not(position: Position, move: Move) -> Refusal | None:
    if move.kind == "discard" or move.source == "side":
        return _refuse(position, "no-side-piles", N_("This game has no side piles. {advice}"))
    if move.kind == "take":
        return _why_not_take(position, move)
    if move.kind == "end":
        return _why_not_end(position)
    if move.source == "pile":
        return _refuse(
            position,
            "play-from-pile",
            N_("Cards are played from the hand, never straight from the pile. {advice}"),
        )
    card = named_card(position, move)
    if card is None:
        return not_in_hand(position, move, advice(position))
    return why_not_play(position, card, move, advice(position))


def _why_not_take(position: Position, move: Move) -> Refusal | None:
    if position.has_played:
        return _refuse(
            position, "take-after-play", N_("You have played this turn, so you cannot take a card. {advice}")
        )
    if position.has_taken:
        return _refuse(position, "take-twice", N_("You may take only one card in a turn. {advice}"))
    if card := _fitting_card(position):
        return Refusal(
            "must-play",
            N_("You may take only when nothing in your hand fits. Your {card} fits, so play."),
            card=card,
        )
    if move.source == "pile" and not position.pile:
        return _refuse(position, "pile-empty", N_("Your pile is empty. {advice}"))
    if move.source == "stock" and not position.stock:
        return _refuse(position, "stock-empty", N_("The stock is empty. {advice}"))
    return None


def _why_not_end(position: Position) -> Refusal | None:
    if END in legal_moves(position):
        return None
    if card := _fitting_card(position):
        return Refusal(
            "end-before-play", N_("Your {card} fits, so you must play before you end your turn."), card=card
        )
    return _refuse(
        position, "must-take", N_("Nothing in your hand fits, and you may not just pass. {advice}")
    )


def _fitting_card(position: Position) -> Card | None:
    first = legal_moves(position)[0]
    return named_card(position, first) if first.kind == "play" else None


def _refuse(position: Position, code: str, text: str, **args: object) -> Refusal:
    return Refusal(code, text, advice=advice(position), **args)

"""Why a move in the classic style is refused, and what the player can do instead.

Only the mover's hand and public cards go into these words.
"""

from hatred_nb.engine.classic import legal_moves
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.moves import Move
from hatred_nb.engine.plays import named_card
from hatred_nb.engine.position import Position
from hatred_nb.engine.refusals.plays import not_in_hand, why_not_play
from hatred_nb.i18n import N_, Message, msg


def advice(position: Position) -> Message:
    """What the player to move can do."""
    can_play = legal_moves(position)[0].kind == "play"
    if not position.hand:
        return msg("Play a card, or end your turn.") if can_play else msg("All you can do is end your turn.")
    if can_play:
        return msg("Play a card, or end your turn by putting one on a side pile.")
    return msg("Put a card from your hand on a side pile, to end your turn.")


def why_not(position: Position, move: Move) -> Refusal | None:
    if move.kind == "take":
        return _refuse(
            position, "no-taking", N_("Nobody takes cards in this game: your hand refills itself. {advice}")
        )
    if move.kind == "end":
        if position.hand:
            return Refusal("must-discard", N_("To end your turn, put a card from your hand on a side pile."))
        return None
    if move.kind == "discard":
        return _why_not_discard(position, move)
    if move.side is not None and (refusal := _no_such_side_pile(position, move.side)):
        return refusal
    if card := named_card(position, move):
        return why_not_play(position, card, move, advice(position))
    if move.side is not None:
        return _refuse(position, "side-pile-empty", N_("Side pile {side} is empty. {advice}"), side=move.side)
    return not_in_hand(position, move, advice(position))


def _why_not_discard(position: Position, move: Move) -> Refusal | None:
    assert move.to is not None
    if move.source != "hand":
        return _refuse(
            position, "discard-from-hand", N_("Only a card from your hand may go on a side pile. {advice}")
        )
    if named_card(position, move) is None:
        return not_in_hand(position, move, advice(position))
    if move.as_rank is not None:
        return Refusal("stays-wild", N_("On a side pile a card stands for no other rank. Leave out “as”."))
    return _no_such_side_pile(position, move.to)


def _no_such_side_pile(position: Position, side: int) -> Refusal | None:
    count = len(position.own_sides)
    if 1 <= side <= count:
        return None
    text = N_("There is no side pile {side}. Choose one from 1 to {count}.")
    return Refusal("no-such-side-pile", text, side=side, count=count)


def _refuse(position: Position, code: str, text: str, **args: object) -> Refusal:
    return Refusal(code, text, advice=advice(position), **args)

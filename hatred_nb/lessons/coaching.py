"""What the coach says, from the learner's view alone."""

from hatred_nb.engine.cards import JOKER
from hatred_nb.engine.events import Took
from hatred_nb.engine.moves import END, TAKE_PILE, Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, msg
from hatred_nb.i18n.ranks import RankName


def which_card(move: Move) -> Message:
    """The first stage of help."""
    if move.kind == "play":
        return msg("Look for {rank:acc} in your hand.", rank=RankName(move.rank or JOKER))
    if move.kind == "take":
        return msg("Look at your pile.") if move == TAKE_PILE else msg("Look at the stock.")
    return msg("You need no more cards.")


def whole_move(move: Move) -> Message:
    """The second stage."""
    if move.as_rank:
        return msg(
            "Play the joker as {rank:acc} on centre pile {to}.", rank=RankName(move.as_rank), to=move.to
        )
    if move.kind == "play":
        return msg("Play {rank:acc} on centre pile {to}.", rank=RankName(move.rank or JOKER), to=move.to)
    if move.kind == "take":
        return (
            msg("Take the top card of your pile.")
            if move == TAKE_PILE
            else msg("Take a card from the stock.")
        )
    return msg("Click “End turn”.")


def remark(view: View) -> Message:
    """Advice on the learner's present decision in a coached game."""
    legal = view.legal_moves
    if TAKE_PILE in legal:
        own = (
            event for event in reversed(view.history) if isinstance(event, Took) and event.seat == view.seat
        )
        if getattr(next(own, None), "source", None) == "stock":
            return msg(
                "Your last card came from the stock, and added to your cards. Your pile is the better choice."
            )
        return msg("Nothing fits. Take from your pile: it has to be emptied anyway.")
    if legal[0].kind == "take":
        return msg("Nothing fits and your pile is empty, so only the stock is left.")
    if END in legal:
        return msg("Another card fits. Keep going: every card played is one fewer.")
    if view.has_taken:
        return msg("The card that you took fits, so play it.")
    return msg("A card in your hand fits, so you must play.")

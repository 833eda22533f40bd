"""The hints and remarks in a lesson. They use only the learner's view."""

from hatred_nb.bots.search import winning_lines
from hatred_nb.coach.wording import card_of
from hatred_nb.engine.choices import pile_top_fits
from hatred_nb.engine.events import Took
from hatred_nb.engine.moves import END, TAKE_PILE, Move
from hatred_nb.engine.naming import rank_name
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, Phrase, msg


def which_card(move: Move, view: View) -> Message:
    """Returns the first hint, which names the card."""
    if move.source == "hand":
        return msg("Look for {rank:acc} in your hand.", rank=_name(move, view))
    if move.source == "side":
        return msg("Look at side pile {side}.", side=move.side)
    if move.source:
        return msg("Look at your pile.") if move.source == "pile" else msg("Look at the stock.")
    return msg("You need no more cards.")


def whole_move(move: Move, view: View) -> Message:
    """Returns the second hint, which gives the whole move."""
    if move.kind == "play":
        card = _name(move, view)
        if move.as_rank:
            standing_for = rank_name(move.as_rank, view.rules)
            return msg(
                "Play {card:acc} as {rank:acc} on centre pile {to}.", card=card, rank=standing_for, to=move.to
            )
        if move.source == "side":
            return msg(
                "Play {rank:acc} from side pile {side} on centre pile {to}.",
                rank=card,
                side=move.side,
                to=move.to,
            )
        if move.source == "pile":
            return msg("Play the top of your pile on centre pile {to}.", to=move.to)
        return msg("Play {rank:acc} on centre pile {to}.", rank=card, to=move.to)
    if move.kind == "discard":
        return msg("Put {rank:acc} on side pile {to}.", rank=_name(move, view), to=move.to)
    if move.kind == "take":
        return (
            msg("Take the top card of your pile.")
            if move == TAKE_PILE
            else msg("Take a card from the stock.")
        )
    return msg("Click “End turn”.")


def remark(view: View) -> Message:
    """Returns advice on the learner's present decision in a coached game."""
    legal = view.legal_moves
    if any(view.side_piles):
        return _with_side_piles(legal[0])
    if TAKE_PILE in legal:
        if pile_top_fits(view):
            return msg("Nothing in your hand fits, but the top of your pile does. Take it.")
        own = (
            event for event in reversed(view.history) if isinstance(event, Took) and event.seat == view.seat
        )
        if getattr(next(own, None), "source", None) == "stock":
            return msg("Last time you took from the stock. Take from your pile: it has to be emptied anyway.")
        return msg("Nothing fits. Take from your pile: it has to be emptied anyway.")
    if legal[0].kind == "take":
        return msg("Nothing fits and your pile is empty, so only the stock is left.")
    if END in legal:
        if winning_lines(view, legal):
            return msg("Keep going: you can win in this turn.")
        if view.stock_size and len(view.hand) <= view.rules.hand_size:
            return msg("Another card fits. Keep going: the stock will refill your hand when your turn ends.")
        return msg("Another card fits. Keep going: it will leave you with one card fewer.")
    if view.has_taken:
        return msg("The card that you took fits, so play it.")
    return msg("A card in your hand fits, so you must play.")


def _with_side_piles(first: Move) -> Message:
    if first.kind != "play":
        return msg(
            "Nothing fits. Choose a card and a side pile, and try not to cover one that you will soon need."
        )
    if first.source == "pile":
        return msg("The top of your pile fits. Play it: only the pile counts.")
    return msg("A card fits. See first whether it brings the top of your pile nearer.")


def _name(move: Move, view: View) -> Phrase:
    return rank_name(card_of(move, view).rank, view.rules)

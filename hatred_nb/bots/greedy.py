"""The yardstick. It plays alike in every release."""

from random import Random

from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View


def greedy(view: View, rng: Random) -> Move:
    """Play whatever fits, and end the turn only when nothing does."""
    return _BY_STYLE[view.rules.style](view)


def _hatred(view: View) -> Move:
    """Play the lowest card that fits, jokers last, and take from the pile first: the order of the legal moves."""
    return view.legal_moves[0]


def _classic(view: View) -> Move:
    """The pile's top, else a side pile's, else the card held longest that fits; else that card to side pile 1."""
    first = view.legal_moves[0]
    if first.source != "hand":
        return first
    return next(
        move
        for card in view.hand
        for move in view.legal_moves
        if (move.kind, move.rank) == (first.kind, card.rank)
    )


_BY_STYLE = {"hatred": _hatred, "classic": _classic}

"""The move with which a try at a step went wrong, so that only what is true of that move is said."""

from itertools import pairwise
from typing import NamedTuple

from hatred_nb.coach.wording import card_of
from hatred_nb.engine.game import Game, moments, rewound
from hatred_nb.engine.moves import Move
from hatred_nb.engine.naming import card_name
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, msg


class Blame(NamedTuple):
    """Words for a try that failed by a move of this kind, such as "play" or "take", and for no other."""

    kind: str
    text: str


class Slip(NamedTuple):
    before: Game
    move: Move

    @property
    def ends_turn(self) -> bool:
        return self.move.kind in ("end", "discard")


def last_choice(game: Game, seat: int, first: int) -> Slip | None:
    """A try is stopped as soon as it cannot succeed, so the seat's last real choice is the one that lost it."""
    for index, (before, after) in reversed(list(enumerate(pairwise(moments(game))))[first:]):
        if before.position.seat == seat and len(before.legal_moves) > 1 and after.move:
            return Slip(rewound(game, index), after.move)
    return None


def stopped_short(missed: Move, view: View) -> Message:
    return msg(
        "You ended your turn too soon: you could still have played {card:acc}.",
        card=card_name(card_of(missed, view), view.rules),
    )

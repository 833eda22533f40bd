"""What a style of play provides. The rest of the package reaches a turn's rules only through here."""

from collections.abc import Callable
from typing import NamedTuple

from hatred_nb.engine import hatred, hatred_refusals
from hatred_nb.engine.cards import Card
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position
from hatred_nb.i18n import Message


class Style(NamedTuple):
    legal_moves: Callable[[Position], tuple[Move, ...]]
    apply: Callable[[Position, Move], hatred.Outcome]
    why_not: Callable[[Position, Move], Refusal | None]
    why_unplayable: Callable[[Position, Card], Refusal]
    advice: Callable[[Position], Message]


STYLES = {
    "hatred": Style(
        hatred.legal_moves,
        hatred.apply,
        hatred_refusals.why_not,
        hatred_refusals.why_unplayable,
        hatred_refusals.advice,
    ),
}

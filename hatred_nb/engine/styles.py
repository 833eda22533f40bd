"""What a style of play provides. The rest of the package reaches a turn's rules only through here."""

from collections.abc import Callable
from typing import NamedTuple

from hatred_nb.engine import classic, hatred
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.moves import Move
from hatred_nb.engine.plays import Outcome
from hatred_nb.engine.position import Position
from hatred_nb.engine.refusals import classic as classic_refusals
from hatred_nb.engine.refusals import hatred as hatred_refusals
from hatred_nb.i18n import Message


class Style(NamedTuple):
    legal_moves: Callable[[Position], tuple[Move, ...]]
    apply: Callable[[Position, Move], Outcome]
    why_not: Callable[[Position, Move], Refusal | None]
    advice: Callable[[Position], Message]


STYLES = {
    "hatred": Style(hatred.legal_moves, hatred.apply, hatred_refusals.why_not, hatred_refusals.advice),
    "classic": Style(classic.legal_moves, classic.apply, classic_refusals.why_not, classic_refusals.advice),
}

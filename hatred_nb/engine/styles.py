"""The functions that each style of play provides. Other code calls a turn's rules through ``STYLES``."""

from collections.abc import Callable
from typing import NamedTuple

from hatred_nb.engine import classic, hatred
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.events import Events
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position
from hatred_nb.i18n import Message


class Style(NamedTuple):
    legal_moves: Callable[[Position], tuple[Move, ...]]
    make: Callable[[Position, Move], Events]  # changes the position
    why_not: Callable[[Position, Move], Refusal | None]
    advice: Callable[[Position], Message]

    def apply(self, position: Position, move: Move) -> tuple[Position, Events]:
        """Returns the position after a legal move, and its events. The given position is not changed."""
        after = position.copy()
        return after, self.make(after, move)


STYLES = {
    "hatred": Style(hatred.legal_moves, hatred.make, hatred.why_not, hatred.advice),
    "classic": Style(classic.legal_moves, classic.make, classic.why_not, classic.advice),
}

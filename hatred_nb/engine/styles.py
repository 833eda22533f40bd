"""The functions that each style of play provides, and the house rules on top of them.

Other code calls a turn's rules through ``STYLES``, which knows only the plain rules.
"""

from collections.abc import Callable
from typing import NamedTuple

from hatred_nb.engine import classic, hatred
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.events import Events
from hatred_nb.engine.history import Log
from hatred_nb.engine.house_rules import forbidden_moves
from hatred_nb.engine.listing import legal_moves_tuple
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position
from hatred_nb.engine.view import view_of
from hatred_nb.i18n import Message, Phrase


class Style(NamedTuple):
    legal_moves: Callable[[Position], tuple[Move, ...]]
    make: Callable[[Position, Move], Events]  # changes the position
    why_not: Callable[[Position, tuple[Move, ...], Move], Refusal | None]
    advice: Callable[[Position, tuple[Move, ...]], Message]

    def apply(self, position: Position, move: Move) -> tuple[Position, Events]:
        """Returns the position after a legal move, and its events. The given position is not changed."""
        after = position.copy()
        return after, self.make(after, move)


STYLES = {
    "hatred": Style(hatred.legal_moves, hatred.make, hatred.why_not, hatred.advice),
    "classic": Style(classic.legal_moves, classic.make, classic.why_not, classic.advice),
}


def allowed_moves(position: Position, plain: tuple[Move, ...], log: Log) -> tuple[Move, ...]:
    """Returns those of the plain rules' moves that no house rule forbids, or all of them if each is forbidden."""
    forbidden = forbidden_moves(view_of(position, plain, log, position.seat))
    if len(forbidden) in (0, len(plain)):
        return plain
    return legal_moves_tuple(tuple([move for i, move in enumerate(plain) if i not in forbidden]), position)


def house_rule_reasons(position: Position, log: Log) -> dict[Move, Phrase | str]:
    """Returns each move that only a house rule keeps from the player to move, with that rule's sentence."""
    if position.over or not position.rules.house_rules:
        return {}
    plain = STYLES[position.rules.style].legal_moves(position)
    forbidden = forbidden_moves(view_of(position, plain, log, position.seat))
    return {} if len(forbidden) == len(plain) else {plain[i]: forbidden[i] for i in sorted(forbidden)}

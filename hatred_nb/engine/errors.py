"""The engine's exceptions, and the ``Refusal`` that explains an illegal move."""

from __future__ import annotations

import operator
from typing import Any

from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say


class Refusal:
    """Why a move is not allowed. ``code`` names the rule."""

    __slots__ = ("code", "reason")

    def __init__(self, code: str, text: str, /, **args: object) -> None:
        self.code = code
        self.reason = msg(text, **args)

    def _words(self, lang: str, form: str) -> str:
        return say(self.reason, lang)


class RulesError(HatredError):
    """Rules, a deal or a position that cannot be played.

    >>> try:
    ...     hn.Rules(players=1)
    ... except hn.RulesError as error:
    ...     print(error)
    players must be a whole number from 2 to 8, not 1.
    """


class IllegalMove(HatredError):
    """A move that the rules refuse, or text that is no move. ``code`` names the rule.

    >>> try:
    ...     hn.position(hand="5H").play("5 to 1")
    ... except hn.IllegalMove as error:
    ...     print(error.code)
    ace-starts
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.code = refusal.code


class RecordError(HatredError):
    """A saved game that cannot be read. ``line`` counts from 1, and is None for the file as a whole.

    >>> try:
    ...     hn.Game.from_text(hn.Game(deal=7).to_text().replace("deal: 7", "deal: seven"))
    ... except hn.RecordError as error:
    ...     print(error.line)
    3
    """

    def __init__(self, cause: Phrase, line: int | None = None) -> None:
        super().__init__(cause if line is None else msg("Line {line}: {cause}", line=line, cause=cause))
        self.line = line


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Returns ``value`` as an int within the range, or raises a RulesError that names the argument."""
    if not isinstance(value, bool) and hasattr(value, "__index__") and low <= operator.index(value) <= high:
        return operator.index(value)
    raise RulesError(
        msg(
            "{name} must be a whole number from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=quoted(repr(value) if isinstance(value, str) else value),
        )
    )

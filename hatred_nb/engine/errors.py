"""The engine's exceptions, and the ``Refusal`` that explains an illegal move."""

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
    """Rules, a deal or a position that cannot be played."""


class IllegalMove(HatredError):
    """A move that the rules refuse, or text that is no move. ``code`` names the rule."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.code = refusal.code


class RecordError(HatredError):
    """A saved game that cannot be read. ``line`` counts from 1, and is None for the file as a whole."""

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

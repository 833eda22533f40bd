"""Positions for our lessons."""

from typing import Any

from hatred_nb.engine.arrange import position
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules


def quiet(rules: Rules | str = "hatred", **cards: Any) -> Game:
    """The opponent has only kings within reach, and so leaves the centre as the learner left it."""
    return position(rules, other_hands="K K K K K", other_piles="K K ...", **cards)


def classic(rules: Rules | str = "classic", **cards: Any) -> Game:
    """The same with side piles. Kings are wild there, so the opponent has queens."""
    return position(rules, **{"other_hands": "Q Q Q Q Q", "other_piles": "Q ...", **cards})

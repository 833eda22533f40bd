"""Builds the positions for our lessons, with an opponent who cannot interfere."""

from typing import Any

from hatred_nb.engine.arrange import position
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules


def quiet_position(rules: Rules | str = "hatred", **cards: Any) -> Game:
    """Returns a position in which the opponent has only kings, and so leaves the centre unchanged."""
    return position(rules, other_hands="K K K K K", other_piles="K K ...", **cards)


def quiet_classic_position(rules: Rules | str = "classic", **cards: Any) -> Game:
    """Like ``quiet_position``, for the classic style. Kings are wild there, so the opponent has queens."""
    return position(rules, **{"other_hands": "Q Q Q Q Q", "other_piles": "Q ...", **cards})

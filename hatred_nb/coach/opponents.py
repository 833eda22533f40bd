"""Whom the coach expects in each seat."""

from collections.abc import Sequence

from hatred_nb.bots.registry import BOTS, Bot, as_bot
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg

Opponent = Bot | str | Sequence[str] | None
Players = tuple[str, ...]  # by seat: a weaker bot's name, or EQUAL

EQUAL = ""  # one who plays as the coach does
_EQUALS = ("human", "expert")


def players_for(view: View, opponent: Opponent) -> Players:
    """A list names the players by seat, as a saved game does. The viewer is taken to follow the coach."""
    count = view.rules.players
    if not isinstance(opponent, list | tuple):
        names = [_name_of(opponent)] * count
    elif len(opponent) == count:
        names = list(opponent)
    else:
        raise HatredError(msg('seats must list {count} players, each "human" or a bot.', count=count))
    return tuple(
        name if seat != view.seat and name in BOTS and name not in _EQUALS else EQUAL
        for seat, name in enumerate(names)
    )


def _name_of(opponent: object) -> str:
    if opponent is None or (isinstance(opponent, str) and opponent.strip().lower() in _EQUALS):
        return EQUAL
    found = as_bot(opponent)  # type: ignore[arg-type]  # which refuses all that is not a bot or a name
    return next((name for name, known in BOTS.items() if getattr(found, "func", found) is known), EQUAL)

"""The built-in bots, by name."""

from collections.abc import Callable
from random import Random

from hatred_nb.bots.greedy import greedy
from hatred_nb.bots.random import random
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, either, msg, quoted

Bot = Callable[[View, Random], Move | str]

BOTS: dict[str, Bot] = {"greedy": greedy, "random": random}


def bot(name: str) -> Bot:
    """The built-in bot of this name: "greedy" or "random"."""
    found = BOTS.get(name.strip().lower()) if isinstance(name, str) else None
    if found is None:
        raise HatredError(
            msg("There is no bot “{name}”. Choose {names}.", name=quoted(name), names=either(BOTS))
        )
    return found


def as_bot(player: Bot | str) -> Bot:
    return player if callable(player) else bot(player)


def bot_name(player: Bot) -> str:
    named = getattr(player, "func", player)  # through functools.partial
    return quoted(getattr(named, "__name__", type(named).__name__).strip("<>"), 24)

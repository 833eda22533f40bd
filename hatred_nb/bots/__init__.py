"""Computer players. A bot is a function ``(view, rng)`` that returns a legal move or its text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

from hatred_nb.bots.levels import casual, expert, greedy, random, steady
from hatred_nb.bots.search import checked_budget
from hatred_nb.engine.moves import Move
from hatred_nb.engine.source_lines import function_name
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, HatredError, either, msg, quoted

Bot = Callable[[View, Random], Move | str]

_SEARCHING: dict[str, Callable[..., Move]] = {"steady": steady, "expert": expert}
BOTS: dict[str, Bot] = {"greedy": greedy, "random": random, "casual": casual, **_SEARCHING}
BOT_TITLES = {  # in order of strength, the weakest first
    "random": N_("Random bot"),
    "greedy": N_("Greedy bot"),
    "casual": N_("Casual bot"),
    "steady": N_("Steady bot"),
    "expert": N_("Expert bot"),
}


def bot(name: str, *, budget: int | None = None) -> Bot:
    """The built-in bot of this name. From the weakest: "random", "greedy", "casual", "steady" and "expert".

    The last two search, and ``budget`` is their number of playouts for each candidate move.

    >>> import random
    >>> greedy = hn.bot("greedy")
    >>> print(greedy(hn.position(hand="3H 9S", centre="2 - - -").view(0), random.Random(1)))
    3 to 1
    """
    found = BOTS.get(name.strip().lower()) if isinstance(name, str) else None
    if found is None:
        raise HatredError(
            msg("There is no bot “{name}”. Choose {names}.", name=quoted(name), names=either(BOTS))
        )
    if budget is None:
        return found
    if not searches(found):
        raise HatredError(
            msg(
                "The bot {name} does not search, so it takes no budget. Leave it out, or choose {names}.",
                name=bot_name(found),
                names=either(_SEARCHING),
            )
        )
    return partial(_SEARCHING[bot_name(found)], budget=checked_budget(budget))


def searches(player: Bot) -> bool:
    """Returns whether this is a built-in bot that needs the compiled search, with any budget."""
    return any(getattr(player, "func", player) is known for known in _SEARCHING.values())


def as_bot(player: Bot | str) -> Bot:
    return player if callable(player) else bot(player)


def bot_name(player: Bot) -> str:
    return quoted(function_name(player), 24)

"""Computer players. A bot is a function ``(view, rng)`` that returns a legal move or its text."""

from hatred_nb.bots.registry import BOTS, Bot, as_bot, bot, bot_name

__all__ = ["BOTS", "Bot", "as_bot", "bot", "bot_name"]

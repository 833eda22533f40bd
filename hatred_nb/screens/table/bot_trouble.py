"""What can be done about a bot that cannot move."""

import inspect
from collections.abc import Iterator
from functools import partial

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import failed_line
from hatred_nb.bots.registry import searches
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.screens.elements import Dialog
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.table import requests as ask
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import TableState
from hatred_nb.session import HUMAN

_KEPT = msg("The game is kept as it was.")
_RUN_AGAIN = msg("Mend the bot, run its cell, and try again.")
_SEAT_AGAIN = msg("To go on with a mended bot, run hn.Table(table.game, opponent=…).")


class BotTrouble:
    def __init__(self, table: TableScreen) -> None:
        self._session = table.session

    def routes(self) -> Iterator[Route]:
        if self._session.trouble:
            yield on(ask.RetryBot, self._retry)
            yield on(ask.ReplaceBot, self._replace)

    def _retry(self, _: ask.RetryBot) -> None:
        seats = tuple(bot and (_latest_definition(bot) or bot) for bot in self._session.seats)
        if seats == self._session.seats:
            self._session.advance()
        else:
            self._session.reseat([bot or HUMAN for bot in seats])

    def _replace(self, _: ask.ReplaceBot) -> None:
        players = self._session.players
        players[self._session.game.to_move or 0] = "greedy"
        self._session.reseat(players)

    def draw(self, state: TableState) -> None:
        trouble, bot = self._session.trouble, self._session.seats[self._session.game.to_move or 0]
        if not trouble:
            return
        line, advice = [], []
        if bot and not searches(bot):
            line = failed_line(trouble.__cause__ or trouble, bot)
            advice = [_RUN_AGAIN if _latest_definition(bot) else _SEAT_AGAIN]
        state["prompt"] = title = msg("The bot cannot move.")
        state["dialog"] = Dialog(
            title=title,
            text=one_after_another([trouble, *line]),
            lines=[one_after_another([_KEPT, *advice])],
            buttons=[
                {"request": ask.RetryBot(), "label": msg("Try again"), "primary": True},
                {"request": ask.ReplaceBot(), "label": msg("Let the greedy bot take over")},
            ],
        )


def _latest_definition(bot: Bot) -> Bot | None:
    """What the bot's name now stands for in its notebook or module. None if it is no function with such a name."""
    if isinstance(bot, partial):
        latest = _latest_definition(bot.func)
        return latest and (bot if latest is bot.func else partial(latest, *bot.args, **bot.keywords))
    function = inspect.unwrap(bot)
    found = function.__globals__.get(function.__qualname__) if inspect.isfunction(function) else None
    return found if callable(found) else None

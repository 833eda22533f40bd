"""What can be done about a bot that cannot move."""

from collections.abc import Iterator

from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Dialog
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.table import requests as ask
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import TableState


class BotTrouble:
    def __init__(self, table: TableScreen) -> None:
        self._session = table.session

    def routes(self) -> Iterator[Route]:
        if self._session.trouble:
            yield on(ask.RetryBot, lambda _: self._session.advance())
            yield on(ask.ReplaceBot, self._replace)

    def _replace(self, _: ask.ReplaceBot) -> None:
        players = self._session.players
        players[self._session.game.to_move or 0] = "greedy"
        self._session.reseat(players)

    def draw(self, state: TableState) -> None:
        if self._session.trouble:
            state["prompt"] = title = msg("The bot cannot move.")
            state["dialog"] = Dialog(
                title=title,
                text=msg("{error} The game is kept as it was.", error=self._session.trouble),
                buttons=[
                    {"request": ask.RetryBot(), "label": msg("Try again"), "primary": True},
                    {"request": ask.ReplaceBot(), "label": msg("Let the greedy bot take over")},
                ],
            )

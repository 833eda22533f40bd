"""A table with all its parts."""

from hatred_nb.screens.context import Context
from hatred_nb.screens.table.bot_trouble import BotTrouble
from hatred_nb.screens.table.coach import Coach
from hatred_nb.screens.table.games import Begin, Games
from hatred_nb.screens.table.looking_back import LookingBack
from hatred_nb.screens.table.preferences import Preferences
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import Session


def table_screen(
    session: Session,
    viewer: Viewer,
    context: Context | None = None,
    begin: Begin | None = None,
    *,
    is_widget: bool = False,
) -> TableScreen:
    table, begin = TableScreen(context or Context(), session, viewer), begin or session.begin
    table.parts += [
        Coach(table),
        LookingBack(table, begin),
        Games(table, begin, is_widget),
        Preferences(table),
        BotTrouble(table),
    ]
    return table

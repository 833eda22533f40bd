"""The web page as a widget, which ``notebooks/app.ipynb`` shows."""

from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.screens.settings import Settings
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.widgets.host import ScreenWidget

__all__ = ["App"]


class App(ScreenWidget):
    def __init__(self) -> None:
        super().__init__(Settings())
        self._site = SiteScreen(self._connection.context, served_lessons)
        self._connection.open(self._site)

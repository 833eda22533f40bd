"""The web page as a widget, which ``notebooks/app.ipynb`` shows."""

import os

from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.screens.settings import Settings
from hatred_nb.screens.site.friends import BASE_VARIABLE, ON_BINDER, Friends, is_on_binder
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.widgets.host import ScreenWidget

__all__ = ["App"]


def _friends() -> Friends:
    if BASE_VARIABLE not in os.environ:
        return Friends()
    return Friends(refusal=ON_BINDER) if is_on_binder() else Friends(os.environ[BASE_VARIABLE])


class App(ScreenWidget):
    def __init__(self) -> None:
        super().__init__(Settings())
        self._site = SiteScreen(self._connection.context, served_lessons, _friends())
        self._connection.open(self._site)

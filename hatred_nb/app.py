"""The site as a widget, which ``notebooks/app.ipynb`` shows."""

from hatred_nb.screens.context import Settings
from hatred_nb.screens.site.custom_game import NO_FRIENDS, ON_BINDER, Friends, is_on_binder
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.widgets.host import ScreenWidget

__all__ = ["App"]


class App(ScreenWidget):
    def __init__(self) -> None:
        super().__init__(Settings())
        friends = Friends(refusal=ON_BINDER) if is_on_binder() else NO_FRIENDS
        self._connection.open(SiteScreen(self._connection.context, friends=friends))

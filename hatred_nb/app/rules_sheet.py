"""The site's Rules section."""

from hatred_nb.engine.rules import SHAPES
from hatred_nb.i18n import msg
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Component
from hatred_nb.widgets.rules_form import PRESET_TITLES
from hatred_nb.widgets.rules_page import rules_page


class RulesSheet(Component):
    _esm = assets.script("rules-sheet.js")

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.observe(lambda _: self._redraw(), "lang")
        self._redraw()

    def _redraw(self) -> None:
        self._state = {
            "pages": [
                rules_page(self.lang, style) | {"name": self._say(msg(PRESET_TITLES[style]))}
                for style in SHAPES
            ]
        }

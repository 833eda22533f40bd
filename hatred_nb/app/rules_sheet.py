"""The site's Rules section."""

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import msg
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Component
from hatred_nb.widgets.rules_form import PRESET_TITLES
from hatred_nb.widgets.rules_page import RULES_PAGES, nearest_preset, rules_page


class RulesSheet(Component):
    _esm = assets.script("rules-sheet.js")

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.observe(lambda _: self._redraw(), "lang")
        self.turn_to(Rules())

    def turn_to(self, rules: Rules) -> None:
        self._open = nearest_preset(rules)
        self._redraw()

    def _redraw(self) -> None:
        self._state = {
            "open": list(RULES_PAGES).index(self._open),
            "pages": [
                rules_page(self.lang, preset) | {"name": self._say(msg(PRESET_TITLES[preset]))}
                for preset in RULES_PAGES
            ],
        }

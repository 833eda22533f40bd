"""The site's Rules section."""

from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import msg
from hatred_nb.screens.rules_page import RULES_PAGES, rules_page
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Component
from hatred_nb.widgets.rules_form import PRESET_TITLES


class RulesSheet(Component):
    """Blank until it is turned to some rules."""

    _esm = assets.script("rules-sheet.js")

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._open = "hatred"
        self.observe(lambda _: self._redraw(), "lang")

    def turn_to(self, rules: Rules) -> None:
        self._open = parent_preset(rules)
        self._redraw()

    def _redraw(self) -> None:
        self._state = {
            "open": list(RULES_PAGES).index(self._open),
            "pages": [
                rules_page(self.lang, preset) | {"name": self._say(msg(PRESET_TITLES[preset]))}
                for preset in RULES_PAGES
            ],
        }

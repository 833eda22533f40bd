"""The site's Rules section."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import msg
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Article, Button
from hatred_nb.screens.forms.rules import PRESET_TITLES
from hatred_nb.screens.protocol import Request, Text
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.rules_page import RULES_PAGES, rules_page


class TurnRulesPage(Request, do="rules-page"):
    preset: str


class RulesState(TypedDict):
    kind: Literal["rules"]
    tabs: list[Button]
    title: Text
    article: Article
    restore: list[Request]


class RulesScreen:
    def __init__(self, context: Context, rules: Rules) -> None:
        self._context, self._preset = context, parent_preset(rules)

    def routes(self) -> Iterator[Route]:
        yield on(TurnRulesPage, self._turn)

    def _turn(self, request: TurnRulesPage) -> None:
        self._preset = parent_preset(Rules.preset(request.preset))
        self.redraw()

    def redraw(self) -> None:
        title, article = rules_page(self._preset)
        tabs = [
            Button(
                request=TurnRulesPage(preset),
                label=msg(PRESET_TITLES[preset]),
                current=preset == self._preset,
            )
            for preset in RULES_PAGES
        ]
        self._context.show(
            RulesState(
                kind="rules", tabs=tabs, title=title, article=article, restore=[TurnRulesPage(self._preset)]
            )
        )

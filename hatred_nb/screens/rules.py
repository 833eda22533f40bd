"""The rules on one page, for the Rules section and the table's dialog."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import N_, msg
from hatred_nb.lessons import rules_summary
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import PRESET_TITLES
from hatred_nb.screens.protocol import Article, Button, Request, Route, Text, on

RULES_PAGES = {
    "hatred": (N_("Rules"), rules_summary.HATRED_PREFACE, rules_summary.HATRED_SECTIONS),
    "classic": (
        N_("Rules of the classic game"),
        rules_summary.CLASSIC_PREFACE,
        rules_summary.CLASSIC_SECTIONS,
    ),
    "skipbo": (N_("The Skip-Bo rules"), rules_summary.SKIPBO_PREFACE, rules_summary.SKIPBO_SECTIONS),
}


def rules_page(preset: str) -> tuple[Text, Article]:
    """Returns the title and the text of a preset's rules."""
    heading, preface, parts = RULES_PAGES[preset]
    return msg(heading), {
        "preface": msg(preface),
        "sections": [
            {
                "title": msg(title),
                "rules": [
                    {"text": msg(rule.text), "mark": msg("Ruling") if rule.ruling else None} for rule in rules
                ],
            }
            for title, rules in parts.items()
        ],
    }


class OpenRulesPage(Request, do="rules-page"):
    preset: str


class RulesState(TypedDict):
    kind: Literal["rules"]
    tabs: list[Button]
    title: Text
    article: Article
    restore: list[Request]


class RulesScreen:
    """The Rules section, with a tab for each preset that has its own text."""

    def __init__(self, context: Context, rules: Rules) -> None:
        self._context, self._preset = context, parent_preset(rules)

    def routes(self) -> Iterator[Route]:
        yield on(OpenRulesPage, self._turn)

    def _turn(self, request: OpenRulesPage) -> None:
        self._preset = parent_preset(Rules.preset(request.preset))
        self.redraw()

    def redraw(self) -> None:
        title, article = rules_page(self._preset)
        tabs = [
            Button(
                request=OpenRulesPage(preset),
                label=msg(PRESET_TITLES[preset]),
                current=preset == self._preset,
            )
            for preset in RULES_PAGES
        ]
        self._context.show(
            RulesState(
                kind="rules", tabs=tabs, title=title, article=article, restore=[OpenRulesPage(self._preset)]
            )
        )

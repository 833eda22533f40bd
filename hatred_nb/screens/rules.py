"""The rules on one page, for the Rules section and the table's dialog."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Literal, TypedDict

from hatred_nb.engine.game import Game, named_starter
from hatred_nb.engine.house_rules import NAMED_RULES, HouseRule, names_for, rule_name
from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import N_, msg
from hatred_nb.lessons import rules_summary
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import PRESET_TITLES, changes_in_words
from hatred_nb.screens.protocol import Article, ArticleSection, Button, Request, Route, RuleLine, Text, on
from hatred_nb.screens.table.frames import PlayerNames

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
    """Returns the title and the text of a preset's rules, which ends with the house rules on offer."""
    heading, preface, parts = RULES_PAGES[preset]
    rules = Rules.preset(preset)
    sections = [_section(msg(title), map(_paragraph, part)) for title, part in parts.items()]
    offered = [
        _paragraph(rules_summary.HOUSE_RULES),
        *(_house_rule(name, rules) for name in names_for(rules.style)),
        _paragraph(rules_summary.ALL_MOVES_FORBIDDEN),
    ]
    return msg(heading), {
        "preface": msg(preface),
        "sections": [*sections, _section(msg("House rules"), offered)],
    }


def rules_of_game(game: Game, player_names: PlayerNames) -> tuple[Text, Article]:
    """Returns the page for a game's rules. It begins with all that differs in this game, and offers no house rules."""
    preset = parent_preset(game.rules)
    title, article = rules_page(preset)
    changes = changes_in_words(game.rules, preset)
    if (starter := named_starter(game)) is not None:
        changes.append(
            player_names.sentence(starter, N_("By agreement, you start."), N_("By agreement, {name} starts."))
        )
    agreed = [RuleLine(text=change, mark=None) for change in changes]
    agreed += [_house_rule(rule, game.rules) for rule in game.rules.house_rules]
    if game.rules.house_rules:
        agreed.append(_paragraph(rules_summary.ALL_MOVES_FORBIDDEN))
    in_force = [_section(msg("In this game, unlike the rules below"), agreed)] if agreed else []
    article["sections"] = [*in_force, *article["sections"][:-1]]
    return title, article


def _section(title: Text, paragraphs: Iterable[RuleLine]) -> ArticleSection:
    return {"title": title, "rules": list(paragraphs)}


def _paragraph(rule: rules_summary.Rule) -> RuleLine:
    return {"text": msg(rule.text), "mark": msg("Ruling") if rule.ruling else None}


def _house_rule(rule: HouseRule, rules: Rules) -> RuleLine:
    """A function is described by the first paragraph of its docstring."""
    if isinstance(rule, str):
        return {"text": NAMED_RULES[rule].sentences[rules.faces], "mark": None}
    described = inspect.getdoc(rule) if inspect.isfunction(rule) else None
    return {"text": (described or "").partition("\n\n")[0], "mark": rule_name(rule)}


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

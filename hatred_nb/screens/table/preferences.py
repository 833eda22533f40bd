"""The rules to read at the table, and the settings."""

from collections.abc import Iterator

from hatred_nb.engine.rules import parent_preset
from hatred_nb.i18n import LANGUAGES, N_, msg
from hatred_nb.screens.protocol import Text
from hatred_nb.screens.routes import Answer, Route, on
from hatred_nb.screens.rules_page import rules_page
from hatred_nb.screens.settings import SetLanguage
from hatred_nb.screens.table import requests as ask
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import TableState

_PACES = {0.0: N_("No pauses"), 0.5: N_("Fast"), 1.0: N_("Normal"), 2.0: N_("Slow")}


class Preferences:
    def __init__(self, table: TableScreen) -> None:
        self._session, self._settings, self._memory = (
            table.session,
            table.context.settings,
            table.context.memory,
        )
        self._has_header = table.context.has_header

    def routes(self) -> Iterator[Route]:
        yield on(ask.ShowRules, self._show_rules)
        yield on(ask.SetAutoForced, self._set_auto_forced)
        yield on(ask.SetPace, self._set_pace)
        yield on(SetLanguage, lambda request: self._settings.change(lang=request.value))

    def _show_rules(self, _: ask.ShowRules) -> Answer:
        title, article = rules_page(parent_preset(self._session.game.rules))
        return Answer(dialog={"title": title, "article": article})

    def _set_auto_forced(self, request: ask.SetAutoForced) -> None:
        self._memory.put("setting", "auto", request.value)
        self._session.set_auto_forced(request.value)

    def _set_pace(self, request: ask.SetPace) -> None:
        self._settings.change(pace=request.value)
        self._memory.put("setting", "pace", request.value)

    def draw(self, state: TableState) -> None:
        pace = self._settings.pace
        paces: dict[float, Text] = {pace: f"×{pace:g}"} | {each: msg(label) for each, label in _PACES.items()}
        if self._memory.of("setting").get("pace") == pace:  # it was chosen, and so comes before a link's
            state["restore"].insert(0, ask.SetPace(pace))
        state["side"]["rest"].append({"request": ask.ShowRules(), "label": msg("Rules")})
        state["side"]["settings"] += [
            {
                "request": ask.SetAutoForced(False),
                "label": msg("Play forced moves for me"),
                "value": self._session.auto_forced,
            },
            {
                "request": ask.SetPace(pace),
                "label": msg("Pace"),
                "value": pace,
                "options": [(each, paces[each]) for each in sorted(paces)],
            },
        ]
        if not self._has_header:
            lang, names = self._settings.lang, list(LANGUAGES.items())
            state["side"]["settings"].append(
                {"request": SetLanguage("en"), "label": msg("Language"), "value": lang, "options": names}
            )

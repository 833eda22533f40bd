"""The top of the page. It is also the kernel's way to the page's address and the browser's storage."""

from collections.abc import Mapping
from functools import partial

from hatred_nb.i18n import LANGUAGES, N_, msg
from hatred_nb.screens.site.address import PAGES
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Component, choose_language

_TITLES = {"learn": N_("Learn"), "play": N_("Play"), "statistics": N_("Statistics"), "rules": N_("Rules")}
_LABELS = {
    "title": N_("Hatred and Malice"),
    "silent": N_("The server is not answering. Wait a little, or reload: your game is kept in this browser."),
    "lost": N_("The connection to the game has ended. Reload to go on: your game is kept in this browser."),
    "unkept": N_(
        "The connection to the game is lost, and this browser could not keep it. Reloading starts afresh."
    ),
    "reload": N_("Reload"),
}


class Header(Component):
    _esm = assets.script("header.js")
    _css = assets.styles("theme.css", "base.css", "site.css")

    def __init__(self, actions: Mapping[str, Action]) -> None:
        super().__init__()
        self._site_actions = actions
        self._page: str | None = None
        self._lesson: str | None = None
        self._is_deal_stale = False
        self.observe(lambda _: self._redraw(), "lang")
        self._redraw()

    def point_at(self, page: str, lesson: str | None = None) -> None:
        self._page, self._lesson = page, lesson
        self._redraw()

    def forget_deal(self) -> None:
        """Another game has begun, so the address must no longer name the deal that it came with."""
        self._is_deal_stale = True
        self._redraw()

    def _actions(self) -> Mapping[str, Action]:
        return {**self._site_actions, "lang": partial(choose_language, self)}

    def _redraw(self) -> None:
        other = next(code for code in LANGUAGES if code != self.lang)
        self._state = {
            "lang": self.lang,
            "labels": {name: self._say(msg(text)) for name, text in _LABELS.items()},
            "pages": [[page, self._say(msg(_TITLES[page]))] for page in PAGES],
            "page": self._page,
            "lesson": self._lesson,
            "stale": ["deal", "dealer", "starter"] if self._is_deal_stale else [],
            "other": {"code": other, "name": LANGUAGES[other]},
        }

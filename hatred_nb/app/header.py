"""The top of the page. It is also the kernel's only way to learn the page's address."""

from collections.abc import Mapping
from functools import partial

from hatred_nb.i18n import LANGUAGES, Phrase, msg
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Component, choose_language


class Header(Component):
    _esm = assets.script("header.js")
    _css = assets.styles("theme.css", "base.css", "header.css")

    def __init__(self, actions: Mapping[str, Action]) -> None:
        super().__init__()
        self._site_actions = actions
        self._links: list[tuple[str, Phrase]] = []
        self.observe(lambda _: self._redraw(), "lang")
        self._redraw()

    def show_links(self, *links: tuple[str, Phrase]) -> None:
        self._links = list(links)
        self._redraw()

    def _actions(self) -> Mapping[str, Action]:
        return {**self._site_actions, "lang": partial(choose_language, self)}

    def _redraw(self) -> None:
        other = next(code for code in LANGUAGES if code != self.lang)
        self._state = {
            "lang": self.lang,
            "title": self._say(msg("Hatred and Malice")),
            "links": [{"do": action, "label": self._say(label)} for action, label in self._links],
            "other": {"code": other, "name": LANGUAGES[other]},
        }

"""What our widgets share: a language, and answering the page."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from hatred_nb.i18n import HatredError, Phrase, language_or_default, msg, quoted, say

log = logging.getLogger("hatred_nb")

Json = dict[str, Any]
Action = Callable[[Json], Json | None]


class Language(traitlets.TraitType[str, str | None]):
    """ "en" or "ru". None stands for the default language."""

    def make_dynamic_default(self) -> str:
        return language_or_default(None)

    def validate(self, obj: object, value: str | None) -> str:
        return language_or_default(value)


def failure(error: Exception) -> Phrase:
    """Log a fault of ours, which Voilà would otherwise swallow, and put it into words."""
    log.error("A widget callback failed", exc_info=error)
    return msg("Something went wrong, but nothing is lost. {cause}", cause=quoted(repr(error), 200))


def close_widget(widget: Any) -> None:
    """Close a widget with everything in it. ipywidgets would leave children, layouts and styles open."""
    for child in getattr(widget, "children", ()):
        close_widget(child)
    for part in ("layout", "style"):
        if hasattr(getattr(widget, part, None), "close"):
            getattr(widget, part).close()
    widget.close()


class Component(anywidget.AnyWidget):
    """The kernel writes ``_state`` and never reads it, since the page can overwrite a synced trait.

    The page asks for things with messages ``{"do": name, "id": ...}``, and each gets one answer.
    """

    lang = Language()
    _state = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str | None = None) -> None:
        code = language_or_default(lang)
        super().__init__()
        self.lang = code
        self.on_msg(self._on_request)

    def _actions(self) -> Mapping[str, Action]:
        return {}

    def _say(self, phrase: Phrase | str) -> str:
        return say(phrase, self.lang)

    def _on_request(self, _widget: object, request: object, buffers: list[memoryview]) -> None:
        if not isinstance(request, dict):
            return
        action = self._actions().get(str(request.get("do")))
        try:
            answer = action(request | {"data": b"".join(buffers)}) if action else None
        except HatredError as error:
            answer = {"notice": self._say(error)}
        except Exception as error:
            answer = {"notice": self._say(failure(error)), "fault": True}
        self.send({"id": request.get("id"), **(answer or {})})


def choose_language(widget: Component, request: Json) -> None:
    if request.get("value") in ("en", "ru"):
        widget.lang = request["value"]

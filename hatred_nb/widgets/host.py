"""The widget host, which carries a screen's messages between a Jupyter kernel and the page."""

import json
import os
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from hatred_nb.draw.faces import all_definitions
from hatred_nb.draw.still import fallback_bundle, still_bundle
from hatred_nb.frontend import built
from hatred_nb.i18n import N_, language_or_default, msg, say
from hatred_nb.jobs import InThisThread
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.context import Settings, checked_pace


def with_still(data: dict[str, Any], svg: str, lang: str) -> dict[str, Any]:
    """Returns a widget's ``_repr_mimebundle_``, after displaying a hidden picture that is shown when there is no kernel."""
    if getattr(get_ipython(), "kernel", None) is not None:
        publish_display_data(fallback_bundle(svg, lang))
    return still_bundle(data, svg, lang)


_STEP_SECONDS = 0.25  # how long a job runs before the page's requests are handled again
_LOST = N_("Python was restarted or can no longer be reached. To start again, {advice}.")
# Jupyter does not tell the page when it shuts down an idle kernel.
_SILENT = N_("If it has stopped, {advice}.")


class Language(traitlets.Any):
    """A trait for the language, "en" or "ru". None stands for the default language."""

    def validate(self, obj: object, value: str | None) -> str:
        return language_or_default(value)


class Pace(traitlets.Any):
    """A trait for the length of the pauses: 1 is normal, 2 twice as long, and 0 drops them all."""

    def validate(self, obj: object, value: object) -> float:
        return checked_pace(value)


class ScreenWidget(anywidget.AnyWidget):
    """The base of widgets that show a screen.

    The kernel writes the synced traits and never reads them, since the page can overwrite any. A subclass's
    traits ``lang``, ``pace`` and ``tutor`` are kept equal to the screen's settings.
    """

    _esm = built("widget.js")
    _css = built("page.css")
    _state = traitlets.Unicode().tag(sync=True)
    _faces = traitlets.Unicode().tag(sync=True)
    # The messages that the page shows if the kernel stops answering.
    _no_kernel = traitlets.Dict().tag(sync=True)

    lang = Language()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._connection = Connection(self._show, self._tell, settings, InThisThread(_STEP_SECONDS))
        self._shared = [name for name in ("lang", "pace", "tutor") if self.has_trait(name)]
        self._follow_settings()
        settings.changed.connect(self._follow_settings)
        self.observe(lambda change: settings.change(**{change.name: change.new}), self._shared)
        self.on_msg(lambda _widget, request, _buffers: self._connection.receive(request))

    def _follow_settings(self) -> None:
        for name in self._shared:
            self.set_trait(name, getattr(self._settings, name))

    def _show(self, state: str) -> None:
        lang = self._settings.lang
        advice = msg("reload the page") if "VOILA_KERNEL_ID" in os.environ else msg("run all cells")
        with self.hold_sync():
            self._faces, self._state = all_definitions(lang), state
            self._no_kernel = {
                "lost": say(msg(_LOST, advice=advice), lang),
                "silent": say(msg(_SILENT, advice=advice), lang),
            }

    def _tell(self, message: str) -> None:
        self.send(json.loads(message))

    def _picture(self) -> str | None:
        """Returns the SVG that a page with no kernel shows in place of the widget, or None."""
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        picture = self._picture()
        return data if picture is None else with_still(data, picture, self.lang), metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

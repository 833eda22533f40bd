"""The widget that draws a table, whoever decides what is on it."""

from typing import Any

import traitlets

from hatred_nb.i18n import N_, HatredError, Phrase, msg, quoted
from hatred_nb.screens.table.frames import Reel
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Component, Json
from hatred_nb.widgets.still import with_still

SLOWEST_PACE = 4
STYLES = ("theme.css", "base.css", "felt.css", "sides.css", "pointer.css", "panels.css")

_LABELS = {
    "end": N_("End turn"),
    "sides": N_("Side piles"),
    "showSides": N_("See all side piles"),
    "chooseRank": N_("Which rank does it stand for?"),
    "playable": N_("can be played now"),
    "cancel": N_("Cancel"),
    "close": N_("Close"),
    "copy": N_("Copy"),
    "copied": N_("Copied"),
    "silent": N_("No answer yet: the connection is slow, or Python is busy or has stopped."),
    "table": N_("Card table"),
}


def checked_pace(value: object) -> float:
    if isinstance(value, int | float) and 0 <= value <= SLOWEST_PACE:
        return float(value)
    raise HatredError(
        msg(
            "pace must be a number from 0 to {slowest}, not {value}.",
            slowest=SLOWEST_PACE,
            value=quoted(value),
        )
    )


class Pace(traitlets.TraitType[float, float]):
    """How long the pauses are: 1 is normal, 2 twice as long, and 0 drops them all."""

    default_value = 1.0

    def validate(self, obj: object, value: object) -> float:
        return checked_pace(value)


class Felt(Component):
    _esm = assets.script("table.js")
    _css = assets.styles(*STYLES, "replay.css", "coach.css")
    _faces = traitlets.Unicode().tag(sync=True)

    pace = Pace()

    def __init__(self, lang: str | None, pace: float) -> None:
        checked_pace(pace)
        super().__init__(lang)
        self.pace = pace
        self._serial = 0  # counts messages to the page
        self._revision = 0  # counts changes to what may be clicked; a move must carry the latest
        self.observe(lambda _: self._redraw(), ["lang", "pace"])

    def _redraw(self) -> None:
        raise NotImplementedError

    def _picture(self) -> str:
        """What pages with no kernel show in place of the widget."""
        raise NotImplementedError

    def _send_reel(self, reel: Reel, **state: object) -> None:
        self._serial += 1
        with self.hold_sync():
            self._faces = assets.faces(self.lang)
            self._state = {
                "serial": self._serial,
                "revision": self._revision,
                "lang": self.lang,
                "pace": self.pace,
                "labels": {name: self._say(msg(text)) for name, text in _LABELS.items()},
                "frames": reel.frames,
                "log": reel.log,
                **state,
            }

    def _button(self, action: str, label: Phrase | str, **extra: object) -> Json:
        return {"do": action, "label": self._say(label), **extra}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return with_still(data, self._picture(), self.lang), metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

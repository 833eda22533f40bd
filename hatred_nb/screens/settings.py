"""How one viewer likes things shown."""

from typing import Literal

from hatred_nb.i18n import HatredError, language_or_default, msg, quoted
from hatred_nb.screens.protocol import Request
from hatred_nb.signals import Signal

SLOWEST_PACE = 4


class SetLanguage(Request, do="lang"):
    value: Literal["en", "ru"]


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


class Settings:
    """``pace`` is how long the pauses are: 1 is normal, 2 twice as long, and 0 drops them all."""

    def __init__(self, lang: str | None = None, pace: float = 1, tutor: bool = False) -> None:
        self.lang, self.pace, self.tutor = language_or_default(lang), checked_pace(pace), bool(tutor)
        self.changed = Signal()

    def change(
        self, *, lang: str | None = None, pace: float | None = None, tutor: bool | None = None
    ) -> None:
        before = self.lang, self.pace, self.tutor
        after = (
            language_or_default(lang or self.lang),
            self.pace if pace is None else checked_pace(pace),
            self.tutor if tutor is None else tutor,
        )
        if after != before:
            self.lang, self.pace, self.tutor = after
            self.changed.emit()

"""Formats numbers for each language: 1,234.5 and 1 234,5."""

import math
from dataclasses import dataclass

from hatred_nb.i18n import Message, plural

_RUSSIAN = str.maketrans({",": "\u00a0", ".": ","})


@dataclass(frozen=True, slots=True)
class Numeral:
    value: float
    places: int = 0
    percent: bool = False
    signed: bool = False  # whether a plus is written too

    def _words(self, lang: str, form: str) -> str:
        if math.isinf(self.value):
            return "∞" if self.value > 0 else "−∞"
        text = format(self.value, f"z,.{self.places}{'%' if self.percent else 'f'}").replace("-", "−")
        if self.signed and self.value > 0 and text.strip("0.%"):
            text = f"+{text}"
        return text.translate(_RUSSIAN) if lang == "ru" else text


def games_count(n: int) -> Message:
    return plural("{count} game", "{count} games", n, count=Numeral(n))


def draws_count(n: int) -> Message:
    return plural("{count} draw", "{count} draws", n, count=Numeral(n))


def deals_count(n: int) -> Message:
    return plural("{count} deal", "{count} deals", n, count=Numeral(n))

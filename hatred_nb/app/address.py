"""What the page's address asks for: ``?rules=quick&deal=7&opponent=greedy&lang=ru&pace=0``."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from hatred_nb.bots import bot, bot_name
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.rules_text import read_rules
from hatred_nb.i18n import HatredError, Phrase, msg
from hatred_nb.i18n.language import LANGUAGES, language_code
from hatred_nb.session import HUMAN
from hatred_nb.widgets.board import checked_pace
from hatred_nb.widgets.new_game import read_deal

_LONGEST = 2000


@dataclass
class Address:
    """A parameter that cannot be read keeps its default, and adds to ``problems``."""

    rules: Rules = field(default_factory=Rules)
    deal: int | None = None
    opponent: str = "greedy"
    lang: str | None = None
    pace: float | None = None
    problems: list[Phrase] = field(default_factory=list)


def read_address(query: str) -> Address:
    address = Address()
    if len(query) > _LONGEST:
        address.problems.append(msg("This link is too long to be one of ours."))
        return address
    for name, text in parse_qsl(query.removeprefix("?")):
        # Other parameters are Jupyter's, or a messenger's.
        if (name := name.strip().lower()) in _READERS and text.strip():
            try:
                setattr(address, name, _READERS[name](text.strip()))
            except HatredError as error:
                address.problems.append(
                    msg("The link’s “{name}” was left out. {cause}", name=name, cause=error)
                )
    return address


def _read_lang(text: str) -> str:
    if language_code(text) not in LANGUAGES:
        raise HatredError(msg("There is no language {name}. Choose en or ru.", name=repr(text[:40])))
    return language_code(text)


def _read_pace(text: str) -> float:
    try:
        pace: object = float(text.replace(",", "."))
    except ValueError:
        pace = text
    return checked_pace(pace)


_READERS: dict[str, Callable[[str], Any]] = {
    "rules": read_rules,
    "deal": read_deal,
    "opponent": lambda text: HUMAN if text.lower() == HUMAN else bot_name(bot(text)),
    "lang": _read_lang,
    "pace": _read_pace,
}

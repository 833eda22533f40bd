"""What the page's address asks for: ``?rules=quick&deal=7&opponent=greedy&lang=ru&pace=0``."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from hatred_nb.bots import BOTS, bot, bot_name
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game, start_of, tags
from hatred_nb.engine.records.rules_text import read_rules, read_value, write_rules
from hatred_nb.engine.rules import RANGES, Rules
from hatred_nb.i18n import HatredError, Phrase, either, msg, quoted
from hatred_nb.i18n.language import LANGUAGES, language_code
from hatred_nb.session import HUMAN
from hatred_nb.widgets.felt import checked_pace
from hatred_nb.widgets.new_game import read_deal

PAGES = ("learn", "play", "statistics", "rules")
_LONGEST = 2000


@dataclass
class Address:
    """A parameter that cannot be read keeps its default, and adds to ``problems``."""

    page: str | None = None
    lesson: str | None = None
    rules: Rules = field(default_factory=Rules)
    deal: int | None = None
    dealer: int | None = None
    starter: int | None = None
    opponent: str = "greedy"
    lang: str | None = None
    pace: float | None = None
    problems: list[Phrase] = field(default_factory=list)

    def reject(self, name: str, error: HatredError) -> None:
        self.problems.append(msg("The link’s “{name}” was left out. {cause}", name=name, cause=error))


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
                address.reject(name, error)
    return address


def deal_link(game: Game) -> str:
    """A link to this game's deal, relative to the page. It is made afresh, so it holds no token."""
    opponent = next((name for name in tags(game).seats if name in BOTS and name != "greedy"), None)
    parameters = {
        "rules": write_rules(game.rules).replace(" ", ","),
        "deal": game.deal,
        "dealer": None if game.dealer == Game(game.rules, deal=game.deal).dealer else game.dealer,
        "starter": None if start_of(game).events else game.starter,
        "opponent": opponent,
    }
    query = "?" + urlencode(
        {name: value for name, value in parameters.items() if value is not None}, safe=","
    )
    host, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    if host and request:  # this server is one visitor's alone, so the link must launch another
        return f"{host.rstrip('/')}/{request.lstrip('/')}?urlpath={quote('hatred/' + query, safe='')}"
    return query


def _read_page(text: str) -> str:
    if text.lower() not in PAGES:
        raise HatredError(
            msg("There is no page “{name}”. Choose {names}.", name=quoted(text), names=either(PAGES))
        )
    return text.lower()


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
    "page": _read_page,
    "lesson": str,
    "rules": read_rules,
    "deal": read_deal,
    "dealer": lambda text: whole_number("dealer", read_value(text), 0, RANGES["players"][1] - 1),
    "starter": lambda text: whole_number("starter", read_value(text), 0, RANGES["players"][1] - 1),
    "opponent": lambda text: HUMAN if text.lower() == HUMAN else bot_name(bot(text)),
    "lang": _read_lang,
    "pace": _read_pace,
}

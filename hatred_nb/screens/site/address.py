"""Reading and writing the page's query, such as ``?rules=quick&deal=7&opponent=greedy&lang=ru&pace=0``."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeVar, get_args
from urllib.parse import parse_qsl, quote, urlencode

from hatred_nb.bots import BOTS, bot, bot_name
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game, named_starter, tags
from hatred_nb.engine.rules import Rules, read_rules, read_value, write_rules
from hatred_nb.engine.scoring import MAX_TARGET
from hatred_nb.engine.splitmix import MASK
from hatred_nb.fast import POLICIES
from hatred_nb.i18n import LANGUAGES, HatredError, Phrase, either, language_code, msg, quoted
from hatred_nb.screens.context import checked_pace
from hatred_nb.screens.replay.playback import ALL, Side
from hatred_nb.screens.statistics import SHARED_GAMES, Experiment
from hatred_nb.session import HUMAN, against

Page = Literal["play", "learn", "games", "statistics", "rules", "custom", "review", "replay"]
PAGES = get_args(Page)
_BY_CARD = "card"  # the value of ``starter`` which means that the highest top card starts
GAME_PARAMETERS = ("rules", "deal", "dealer", "starter", "opponent", "seats", "match")
TODAY = "today"  # the value of ``deal`` for the deal of the day
STATISTICS_PARAMETERS = ("rules", "starter", "bots", "games", "seed")
_MAX_QUERY_LENGTH = 2000
_BINDER_PAGE = "voila/render/notebooks/app.ipynb"
TRAILING_PUNCTUATION = " \t\n\xa0.,;:!?…)]}>\"'»”’"  # characters that get copied with a link from a sentence
T = TypeVar("T")


@dataclass
class Address:
    """The query's parameters. One that cannot be read keeps its default, and adds a message to ``problems``."""

    page: Page | None = None
    lesson: str | None = None
    rules: Rules = field(default_factory=Rules)
    deal: int | None = None
    day: str | None = None  # TODAY, or the date whose deal is asked for
    game: str | None = None  # the name of a stored game
    seat: Side | None = None  # whose view its review or replay shows
    move: int = 0  # the position there
    retry: int | None = None  # or the position of a mistake that is being tried again
    match: int | None = None  # the points that win a match
    dealer: int | None = None
    starter: int | None = None
    opponent: str = "greedy"
    is_for_friend: bool = False
    seats: tuple[str, ...] | None = None
    bots: tuple[str, ...] = ("greedy",)
    games: int = Experiment().games
    seed: int = Experiment().seed
    lang: str | None = None
    pace: float | None = None
    written: dict[str, str] = field(default_factory=dict)  # our parameters, as the link has them
    problems: list[Phrase] = field(default_factory=list)

    def attempt(self, name: str, use: Callable[[], T]) -> T | None:
        """Returns ``use()``. If that raises, records a problem with the named parameter and returns None."""
        try:
            return use()
        except HatredError as error:
            self.problems.append(msg("The link’s “{name}” was left out. {cause}", name=name, cause=error))
            return None

    @property
    def game_parameters(self) -> dict[str, str]:
        return {name: self.written[name] for name in GAME_PARAMETERS if name in self.written}

    def dealt(self) -> Game | None:
        if self.deal is None:
            return None
        return Game(self.rules, deal=self.deal, dealer=self.dealer, starter=self.starter)

    def players(self) -> tuple[str, ...]:
        return self.seats or (HUMAN, *[self.opponent] * (self.rules.players - 1))

    def experiment(self) -> Experiment:
        starter = None if self.written.get("starter", "").lower() == _BY_CARD else self.starter or 0
        return Experiment(self.rules, self.bots[0], self.bots[-1], self.games, self.seed, starter)


def read_address(query: str) -> Address:
    address = Address()
    if len(query) > _MAX_QUERY_LENGTH:
        address.problems.append(msg("This link is too long to be one of ours."))
        return address
    given = {name.strip().lower(): text.strip() for name, text in parse_qsl(query.removeprefix("?"))}
    for last in list(given)[-1:]:
        given[last] = given[last].rstrip(TRAILING_PUNCTUATION)
    if given.get("opponent", "").lower() == "friend":
        address.is_for_friend, given["opponent"] = True, ""
    if re.fullmatch(rf"{TODAY}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}", day := given.get("deal", "").lower()):
        address.day, given["deal"] = day, ""
    for name, read in _READERS.items():  # other parameters, such as Jupyter's or a messenger's, are ignored
        if text := given.get(name):
            address.written[name] = text
            if (value := address.attempt(name, partial(read, text, address.rules))) is not None:
                setattr(address, name, value)
    return address


def read_deal(text: str) -> int | None:
    """Returns the deal number that was typed, or None for empty text."""
    value = read_value(text[:100])
    if value == "":
        return None
    if type(value) is not int or not 0 <= value <= LAST_DEAL:
        raise HatredError(msg("“{text}” is not a deal number, which has up to 15 digits.", text=quoted(text)))
    return value


def statistics_parameters(experiment: Experiment) -> dict[str, str]:
    """Returns the query parameters in which an experiment differs from the default."""

    def written(
        rules: Rules, first: str, others: str, games: int, seed: int, starter: int | None
    ) -> dict[str, object]:
        return {
            "rules": rules_text(rules),
            "starter": _BY_CARD if starter is None else starter,
            "bots": f"{first},{others}",
            "games": games,
            "seed": seed,
        }

    usual = written(*Experiment())
    return {name: str(value) for name, value in written(*experiment).items() if value != usual[name]}


def deal_link(game: Game) -> str:
    """Returns a link to this game's deal and seats, relative to the page. It is built anew, so it holds no token."""
    seats = [name if name in BOTS or name == HUMAN else "greedy" for name in tags(game).seats]
    opponent = seats[1] if seats else "greedy"
    is_usual = seats in ([], against(opponent, game))
    parameters = {
        "rules": rules_text(game.rules),
        "deal": game.deal,
        "dealer": None if game.dealer == Game(game.rules, deal=game.deal).dealer else game.dealer,
        "starter": named_starter(game),
        "opponent": opponent if is_usual and opponent != "greedy" else None,
        "seats": None if is_usual else ",".join(seats),
    }
    return site_link(parameters)


def site_link(parameters: Mapping[str, object]) -> str:
    """Returns a link to the site, relative to the page, with those of these parameters that are not None."""
    query = "?" + urlencode(
        {name: value for name, value in parameters.items() if value is not None}, safe=","
    )
    host, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    if host and request:  # a Binder server belongs to one visitor, so the link must launch another
        return f"{host.rstrip('/')}/{request.lstrip('/')}?urlpath={quote(_BINDER_PAGE + query, safe='')}"
    return query


def rules_text(rules: Rules) -> str:
    return write_rules(rules).replace(" ", ",")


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


def _read_player(text: str) -> str:
    return HUMAN if text.strip().lower() == HUMAN else bot_name(bot(text))


def _read_seats(text: str, rules: Rules) -> tuple[str, ...]:
    if len(names := text.split(",")) != rules.players:
        raise HatredError(msg("Name who sits in each of the {players} seats.", players=rules.players))
    return tuple(map(_read_player, names))


def _read_bots(text: str) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in text.split(","))
    if len(names) > 2 or not set(names) <= POLICIES.keys():
        raise HatredError(
            msg("Name the first bot and then its opponents, each {names}.", names=either(POLICIES))
        )
    return names


# The function that reads each parameter. It is given the text and the rules, which are therefore read first.
_READERS: dict[str, Callable[[str, Rules], object]] = {
    "rules": lambda text, _: read_rules(text),
    "page": lambda text, _: _read_page(text),
    "lesson": lambda text, _: text,
    "deal": lambda text, _: read_deal(text),
    "game": lambda text, _: text,
    "seat": lambda text, _: ALL if text.lower() == ALL else whole_number("seat", read_value(text), 0, MASK),
    "retry": lambda text, _: whole_number("retry", read_value(text), 0, MASK),
    "move": lambda text, _: whole_number("move", read_value(text), 0, MASK),
    "match": lambda text, _: whole_number("match", read_value(text), 1, MAX_TARGET),
    "dealer": lambda text, rules: whole_number("dealer", read_value(text), 0, rules.players - 1),
    "starter": lambda text, rules: (
        None if text.lower() == _BY_CARD else whole_number("starter", read_value(text), 0, rules.players - 1)
    ),
    "opponent": lambda text, _: _read_player(text),
    "seats": _read_seats,
    "bots": lambda text, _: _read_bots(text),
    "games": lambda text, _: whole_number("games", read_value(text), SHARED_GAMES[0], SHARED_GAMES[-1]),
    "seed": lambda text, _: whole_number("seed", read_value(text), 0, MASK),
    "lang": lambda text, _: _read_lang(text),
    "pace": lambda text, _: _read_pace(text),
}

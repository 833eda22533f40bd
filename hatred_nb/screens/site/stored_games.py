"""The visitor's games in the browser's storage, finished or not.

Each is an item ``game:<name>`` with its ``text``, the time ``at`` which it was stored, and a ``summary``. The page
leaves the texts out until one is needed, and a finished game's is compressed, so that many games do not slow it down.
"""

import base64
import hashlib
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, get_type_hints

from hatred_nb.arguments import has_type
from hatred_nb.browser_storage import as_mapping
from hatred_nb.engine.cards import write_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, start_of, tags
from hatred_nb.engine.records.files import MAX_BYTES
from hatred_nb.engine.records.text import read_outline
from hatred_nb.engine.rules import Rules, read_saved_rules, write_rules
from hatred_nb.engine.scoring import ScoreSheet, read_sheet
from hatred_nb.i18n import HatredError
from hatred_nb.screens.context import Context
from hatred_nb.session import Session

MAX_PUPIL_GAMES = 50
_COMPRESSED = "zlib:"
_MAX_VERSION_2_GAMES = 8  # that version kept no more, and gave them no summary


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _compressed(text: str) -> str:
    return _COMPRESSED + base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def _plain(stored: str) -> str:
    """Returns a stored text uncompressed. A damaged one is returned as it is, and then fails to be read as a game."""
    if stored.startswith(_COMPRESSED):
        with suppress(ValueError, zlib.error):
            data = base64.b64decode(stored.removeprefix(_COMPRESSED))
            return zlib.decompressobj().decompress(data, MAX_BYTES + 1).decode()
    return stored


def deal_digest(game: Game) -> str:
    """Returns a digest of the rules, the players and the cards as they were dealt."""
    start = start_of(game).position
    cards = map(write_cards, (*start.hands, *start.piles, start.stock))
    return digest("/".join([write_rules(game.rules), *tags(game).seats, str(start.seat), *cards]))


@dataclass(frozen=True)
class Summary:
    """What the lists of games need to know of one, without reading its text."""

    rules: str
    seats: list[str]
    names: list[str]
    turn: int
    left: list[int]  # each seat's cards left
    deal: str  # see ``deal_digest``
    digest: str  # of the text
    over: bool = False
    assisted: bool = False
    winner: int | None = None
    you: int | None = None  # the visitor's seat, in a game from a shared table
    match: object = None  # the score sheet before this round
    day: str | None = None  # the date whose deal of the day this is
    reviewed: str | None = None  # the name of the game from whose review this one was played on


_SUMMARY_TYPES = get_type_hints(Summary)


def _summary_of(game: Game, text: str) -> Summary:
    return Summary(
        write_rules(game.rules),
        list(tags(game).seats),
        list(tags(game).names),
        game.turns,
        list(game.view(None).cards_left),
        deal_digest(game),
        digest(text),
        assisted=game.assisted,
    )


def summarise(session: Session, text: str) -> Summary:
    return replace(
        _summary_of(session.game, text),
        over=session.is_over,
        winner=session.winner,
        match=session.sheet and session.sheet.to_json(),
    )


class StoredGame(NamedTuple):
    name: str
    at: float
    summary: Summary
    rules: Rules
    text: str | None  # None until the page has sent it

    @property
    def sheet(self) -> ScoreSheet | None:
        return read_sheet(self.summary.match, self.rules.players)


def _read_summary(item: object) -> Summary | None:
    match item:
        case {"summary": dict(fields)}:
            with suppress(TypeError):  # a field is missing
                summary = Summary(**{name: fields[name] for name in _SUMMARY_TYPES if name in fields})
                is_typed = all(
                    has_type(getattr(summary, name), kind) for name, kind in _SUMMARY_TYPES.items()
                )
                return summary if is_typed else None
        case {"text": str(text)}:
            with suppress(RecordError):
                outline = read_outline(text)
                return replace(_summary_of(outline.start, text), turn=outline.turn)
    return None


def _time_of(item: object) -> float:
    at = as_mapping(item).get("at")
    return at if isinstance(at, int | float) and 0 <= at < 1e15 else 0


class StoredGames:
    def __init__(self, context: Context) -> None:
        self._storage, self._is_pupil = context.storage, context.is_pupil

    def _names(self) -> list[str]:
        items = self._storage.of("game")
        return sorted(items, key=lambda name: _time_of(items[name]), reverse=True)

    def get(self, name: str | None) -> StoredGame | None:
        """Returns the game of this name, or None if there is none or it is damaged."""
        item = as_mapping(self._storage.of("game").get(name or ""))
        if not (name and (summary := _read_summary(item))):
            return None
        with suppress(HatredError):
            rules, text = read_saved_rules(summary.rules, ()), item.get("text")
            seats = {None, *range(rules.players)}
            sizes = {
                len(summary.left),
                len(summary.seats) or rules.players,
                len(summary.names) or rules.players,
            }
            if sizes == {rules.players} and {summary.winner, summary.you} <= seats:
                return StoredGame(
                    name, _time_of(item), summary, rules, _plain(text) if isinstance(text, str) else None
                )
        return None

    def latest(self, count: int) -> list[StoredGame]:
        return list(islice(filter(None, map(self.get, self._names())), count))

    def find(self, **fields: object) -> StoredGame | None:
        """Returns the latest game whose summary has these values."""
        return next(
            (game for game in self._like(fields) if fields.items() <= vars(game.summary).items()), None
        )

    def _like(self, fields: dict[str, object]) -> Iterator[StoredGame]:
        items, unsummarised = self._storage.of("game"), 0
        for name in self._names():
            summary = as_mapping(as_mapping(items[name]).get("summary"))
            unsummarised += not summary
            is_like = fields.items() <= summary.items() if summary else unsummarised <= _MAX_VERSION_2_GAMES
            if is_like and (game := self.get(name)):
                yield game

    def store(self, name: str, text: str, summary: Summary) -> None:
        """Stores a game as the latest."""
        latest = max(map(_time_of, self._storage.of("game").values()), default=0)
        fields = {field: value for field, value in vars(summary).items() if value is not None}
        self._storage.put(
            "game",
            name,
            {
                "text": _compressed(text) if summary.over else text,
                "at": max(int(time.time() * 1000), latest + 1),
                "summary": fields,
            },
        )
        if self._is_pupil:
            for oldest in self._names()[MAX_PUPIL_GAMES:]:
                self.delete(oldest)

    def delete(self, name: str) -> None:
        self._storage.put("game", name, None)

"""The unfinished games that the browser keeps, as items ``game:<name>``.

Each sitting at a game writes under a name of its own, so two tabs on one game can go their separate ways.
"""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hatred_nb.engine.cards import write_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, start_of, tags
from hatred_nb.engine.records.text import Outline, read_outline, read_record
from hatred_nb.jobs import Job
from hatred_nb.screens.memory import Memory, mapping

MOST_KEPT = 8


def identity(game: Game) -> str:
    """The same for a game however often it is saved, resumed or wound back, and in every release.

    Playing a deal again draws another seed for the bots, and so makes another game.
    """
    start = start_of(game).position
    cards = "/".join(map(write_cards, (*start.hands, *start.piles, start.stock)))
    return hashlib.sha256(f"{cards}/{start.seat}/{game.bot_seed}".encode()).hexdigest()[:16]


def is_same_deal(game: Game, other: Game) -> bool:
    """Whether the same players were given the same cards."""
    return (start_of(game).position, tags(game).seats) == (start_of(other).position, tags(other).seats)


def reading_job(texts: Sequence[object], most_moves: int | None) -> Job[list[Game | RecordError]]:
    """Reads kept games. In place of one that cannot be read it gives the error."""

    def read(text: object) -> Game | RecordError:
        try:
            return read_record(text if isinstance(text, str) else "", most_moves)
        except RecordError as error:
            return error

    return Job.calling(lambda: list(map(read, texts)), object(), "local")


class KeptGame(NamedTuple):
    """A long game is slow to read whole, so until it is opened only its outline is read."""

    text: str
    outline: Outline


def kept_game(text: object) -> KeptGame | None:
    with suppress(RecordError):
        if isinstance(text, str):
            return KeptGame(text, read_outline(text))
    return None


class KeptGames:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def _time_of(self, name: str) -> float:
        at = mapping(self._memory.of("game")[name]).get("at")
        return at if isinstance(at, int | float) and 0 <= at < 1e15 else 0

    def _names(self) -> list[str]:
        return sorted(self._memory.of("game"), key=self._time_of, reverse=True)

    def games(self, but: str = "") -> dict[str, KeptGame]:
        """By name, the latest first."""
        items = self._memory.of("game")
        names = (name for name in self._names()[:MOST_KEPT] if name != but)
        return {name: game for name in names if (game := kept_game(mapping(items[name]).get("text")))}

    def keep(self, name: str, text: str | None) -> None:
        """Keep the text as the latest game, or with None forget the name."""
        at = max([int(time.time() * 1000), *(self._time_of(other) + 1 for other in self._names()[:1])])
        self._memory.put("game", name, text and {"text": text, "at": at})
        for oldest in self._names()[MOST_KEPT:]:
            self._memory.put("game", oldest, None)

    def forget_earlier(self, game: Outline, but: str) -> None:
        """Forget this same game where it was kept as it stands, or on its way here."""
        for name, (_, other) in self.games(but).items():
            if is_same_deal(game.start, other.start) and game.moves.startswith(other.moves):
                self._memory.put("game", name, None)

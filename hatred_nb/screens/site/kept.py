"""The unfinished games that the browser keeps, as items ``game:<name>``.

Each sitting at a game writes under a name of its own, so two tabs on one game can go their separate ways.
"""

import hashlib
import time
from contextlib import suppress
from functools import lru_cache

from hatred_nb.engine.cards import write_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, start_of, tags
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


def read_game(text: object) -> Game | None:
    """The game, unless the text is damaged."""
    game = _read(text) if isinstance(text, str) else None
    return game.copy() if game else None


@lru_cache(maxsize=2 * MOST_KEPT)
def _read(text: str) -> Game | None:
    with suppress(RecordError):
        return Game.from_text(text)
    return None


class KeptGames:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def _time_of(self, name: str) -> float:
        at = mapping(self._memory.of("game")[name]).get("at")
        return at if isinstance(at, int | float) and 0 <= at < 1e15 else 0

    def _names(self) -> list[str]:
        return sorted(self._memory.of("game"), key=self._time_of, reverse=True)

    def games(self, but: str = "") -> dict[str, Game]:
        """By name, the latest first."""
        items = self._memory.of("game")
        found = {
            name: read_game(mapping(items[name]).get("text"))
            for name in self._names()[:MOST_KEPT]
            if name != but
        }
        return {name: game for name, game in found.items() if game and not game.over}

    def keep(self, name: str, text: str | None) -> None:
        """Keep the text as the latest game, or with None forget the name."""
        at = max([int(time.time() * 1000), *(self._time_of(other) + 1 for other in self._names()[:1])])
        self._memory.put("game", name, text and {"text": text, "at": at})
        for oldest in self._names()[MOST_KEPT:]:
            self._memory.put("game", oldest, None)

    def forget_earlier(self, game: Game, but: str) -> None:
        """Forget this same game where it was kept as it stands, or on its way here."""
        moves = game.moves
        for name, other in self.games(but).items():
            if is_same_deal(game, other) and other.moves == moves[: len(other.moves)]:
                self._memory.put("game", name, None)

"""The ladder: the visitor's wins and losses against each bot, and which bot comes next."""

from collections import Counter

from hatred_nb.bots import BOT_TITLES, BOTS
from hatred_nb.browser_storage import Storage, as_mapping
from hatred_nb.engine.game import Game, tags
from hatred_nb.i18n import Phrase, one_after_another, plural
from hatred_nb.screens.table.ending import Result, result_for
from hatred_nb.session import HUMAN, game_id

_OUTCOMES = ("won", "lost", "drawn")


def opponent_of(game: Game) -> str | None:
    """Returns the built-in bot that the game's only person plays against, if there is just one."""
    seats = tags(game).seats
    others = set(seats) - {HUMAN}
    return others.pop() if seats.count(HUMAN) == len(others) == 1 and others <= BOTS.keys() else None


def own_result(game: Game) -> Result:
    """Returns the result of a finished game for its first person."""
    return result_for(tags(game).seats.index(HUMAN), game.winner, game.view(None).cards_left)


class Ladder:
    """The visitor's wins and losses against each bot.

    Each result is an item ``result:<game id>``, so no game counts twice, whichever tab reports it. Version 1 of
    the storage had only totals, as ``record:<bot>``, and those are added in.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def count(self, game: Game) -> None:
        """Stores a finished game's result, unless it was assisted or already has one."""
        if (
            (bot := opponent_of(game))
            and not game.assisted
            and game_id(game) not in self._storage.of("result")
        ):
            self._storage.put("result", game_id(game), f"{own_result(game).outcome} {bot}")

    def against(self, bot: str) -> Counter[str]:
        totals = as_mapping(self._storage.of("record").get(bot))
        results = list(self._storage.of("result").values())
        return +Counter(
            {
                outcome: _count(totals.get(outcome)) + results.count(f"{outcome} {bot}")
                for outcome in _OUTCOMES
            }
        )

    @property
    def has_won(self) -> bool:
        return any(self.against(bot)["won"] for bot in BOT_TITLES)

    @property
    def next_bot(self) -> str:
        """The bot above the strongest that has been beaten, or the strongest of all."""
        bots = list(BOT_TITLES)
        beaten = max((level for level, bot in enumerate(bots) if self.against(bot)["won"]), default=-1)
        return bots[min(beaten + 1, len(bots) - 1)]

    def record(self, bot: str) -> Phrase | None:
        counts = self.against(bot)
        parts = [
            (plural("{n} win", "{n} wins", counts["won"]), "won"),
            (plural("{n} loss", "{n} losses", counts["lost"]), "lost"),
            (plural("{n} draw", "{n} draws", counts["drawn"]), "drawn"),
        ]
        return (
            one_after_another((words for words, outcome in parts if counts[outcome]), ", ")
            if counts
            else None
        )


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 10**9 else 0

"""The visitor's wins and losses against each bot.

Each result is an item ``result:<the game's identity>``, so no game counts twice, whichever tab reports it.
Release 0.1.0 kept only totals, as ``record:<bot>``, and they are added in.
"""

from collections import Counter

from hatred_nb.bots import BOTS
from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.engine.game import Game, tags
from hatred_nb.i18n import Message, msg, plural
from hatred_nb.screens.memory import Memory, mapping
from hatred_nb.screens.site.kept import identity
from hatred_nb.session import HUMAN

_OUTCOMES = ("won", "lost", "drawn")


def rival_in(game: Game) -> str | None:
    """The built-in bot that the one person in this game is up against."""
    seats = tags(game).seats
    others = set(seats) - {HUMAN}
    return others.pop() if seats.count(HUMAN) == len(others) == 1 and others <= BOTS.keys() else None


class Record:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def count(self, game: Game) -> None:
        """A game's first result stands."""
        rival, name = rival_in(game), identity(game)
        if rival and not game.assisted and name not in self._memory.of("result"):
            winner = game.winner
            outcome = "drawn" if winner is None else "won" if tags(game).seats[winner] == HUMAN else "lost"
            self._memory.put("result", name, f"{outcome} {rival}")

    def against(self, bot: str) -> Counter[str]:
        totals = mapping(self._memory.of("record").get(bot))
        results = list(self._memory.of("result").values())
        return +Counter(
            {
                outcome: _count(totals.get(outcome)) + results.count(f"{outcome} {bot}")
                for outcome in _OUTCOMES
            }
        )

    def line(self, bot: str) -> Message | None:
        if not (counts := self.against(bot)):
            return None
        name = msg(BOT_TITLES[bot])
        wins, losses = (
            plural("{n} win", "{n} wins", counts["won"]),
            plural("{n} loss", "{n} losses", counts["lost"]),
        )
        if not counts["drawn"]:
            return msg("{name}: you have {wins} and {losses}.", name=name, wins=wins, losses=losses)
        draws = plural("{n} draw", "{n} draws", counts["drawn"])
        return msg(
            "{name}: you have {wins}, {losses} and {draws}.", name=name, wins=wins, losses=losses, draws=draws
        )

    def lines(self) -> list[Message]:
        return list(filter(None, map(self.line, BOT_TITLES)))


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 10**9 else 0

"""The score of a match of several rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.game import Game, named_starter
from hatred_nb.engine.rules import Rules, parent_preset, without_missing_functions

MAX_TARGET = 10_000
_SKIPBO_WIN, _SKIPBO_CARD = 25, 5


def has_skipbo_scoring(rules: Rules) -> bool:
    return parent_preset(rules) == "skipbo"


@dataclass(frozen=True)
class ScoreSheet:
    """A match to ``target`` points. Each of ``rounds`` has every seat's points for one finished round."""

    target: int
    rounds: tuple[tuple[int, ...], ...] = ()

    def after(self, rules: Rules, cards_left: Sequence[int], winner: int | None) -> "ScoreSheet":
        """Returns the sheet with a round added. Its winner scores the cards that the others have left."""
        cards = sum(left for seat, left in enumerate(cards_left) if seat != winner)
        points = _SKIPBO_WIN + _SKIPBO_CARD * cards if has_skipbo_scoring(rules) else cards
        scored = tuple(points if seat == winner else 0 for seat in range(rules.players))
        return ScoreSheet(self.target, (*self.rounds, scored))

    def total(self, seat: int) -> int:
        return sum(points[seat] for points in self.rounds)

    @property
    def winner(self) -> int | None:
        """The seat that has reached the target. Only one seat scores in a round, so there is no tie."""
        seats = range(len(self.rounds[0]) if self.rounds else 0)
        return next((seat for seat in seats if self.total(seat) >= self.target), None)

    def to_json(self) -> dict[str, object]:
        return {"target": self.target, "rounds": [list(points) for points in self.rounds]}


def read_sheet(stored: object, players: int) -> ScoreSheet | None:
    """Returns the sheet that ``to_json`` wrote, or None for anything else."""
    match stored:
        case {"target": int(target), "rounds": list(rounds)} if 0 < target <= MAX_TARGET and all(
            isinstance(points, list) and list(map(type, points)) == [int] * players for points in rounds
        ):
            return ScoreSheet(target, tuple(map(tuple, rounds)))
    return None


def next_round(game: Game) -> Start:
    """Returns a new deal by the next dealer. If a seat was chosen to start, that passes on too."""
    players, starter = game.rules.players, named_starter(game)
    return deal_cards(
        without_missing_functions(game.rules),
        None,
        None,
        ((game.dealer or 0) + 1) % players,
        None if starter is None else (starter + 1) % players,
    )

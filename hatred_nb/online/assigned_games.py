"""A game that counts towards a mark. The server makes it, and all the pages of its pupils share the one object."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hatred_nb.engine.game import Game, moments, tags
from hatred_nb.engine.moves import END
from hatred_nb.i18n import HatredError
from hatred_nb.jobs import Runner
from hatred_nb.online.store import DamagedRecord, StoreError
from hatred_nb.session import Session
from hatred_nb.signals import Signal


@dataclass(frozen=True)
class GameRecord:
    assignment: str
    pupils: list[str | None]  # each seat's pupil, or None for a bot
    text: str  # a saved game, without names


def game_record(assignment: str, pupils: Sequence[str | None], game: Game) -> GameRecord:
    unnamed = game.copy()
    tags(unnamed).names = ()
    return GameRecord(assignment, list(pupils), unnamed.to_text())


class AssignedGame:
    """Stores every move before any page is told of it. Moves are never taken back, and no bot plays for a pupil.

    ``save`` takes the new record, the game, and the seats that have chosen a move since its last call.
    """

    def __init__(
        self, record: GameRecord, runner: Runner, save: Callable[[GameRecord, Game, set[int]], None]
    ) -> None:
        self.record, self._write = record, save
        try:
            game = Game.from_text(record.text)
            self.session = Session(game, tags(game).seats, runner)
        except HatredError:
            raise DamagedRecord from None
        if [bot is None for bot in self.session.seats] != [key is not None for key in record.pupils]:
            raise DamagedRecord
        self.session.moved.connect(self._save)  # connected before any screen
        self.pages = Counter[str]()  # how many pages show the game, by pupil
        self.pages_changed = Signal()
        self.is_stalled = False  # whether a move could not be stored, so that a bot may need to move again
        self._stored = game.copy()

    def _save(self) -> None:
        session, first = self.session, len(moments(self._stored)) - 1
        if len(session) - 1 == first:
            return
        game = session.game
        movers = {at.position.seat for at in moments(game)[first:-1] if at.legal_moves != (END,)}
        record = game_record(self.record.assignment, self.record.pupils, game)
        try:
            self._write(record, game, movers)
        except StoreError:
            tags(self._stored).names = tags(game).names
            session.put(self._stored.copy(), session.players)
            self.is_stalled = True
            session.rewound.emit()
            raise
        self.record, self._stored = record, game.copy()

    def resume(self) -> None:
        """Lets a bot move, if it is a bot's turn."""
        self.is_stalled = False
        with suppress(StoreError):  # a failed write stalls the game again
            self.session.advance()

    def stop(self) -> None:
        self.session.is_halted = lambda: True
        self.session.stop_searching()

    def count_page(self, pupil: str, change: int) -> None:
        self.pages[pupil] += change
        self.pages_changed.emit()

    @property
    def is_idle(self) -> bool:
        """Whether no page shows the game and no bot has a move to make."""
        seat = self.session.game.to_move
        return not self.pages.total() and (
            seat is None or seat in self.session.humans or self.session.is_halted()
        )

"""The game that a visitor has at the table, which is stored after every move."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game
from hatred_nb.engine.records.text import read_record
from hatred_nb.engine.scoring import ScoreSheet
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context, OrElse
from hatred_nb.screens.protocol import Answer
from hatred_nb.screens.site.daily_deal import DailyDeals
from hatred_nb.screens.site.ladder import Ladder, opponent_of
from hatred_nb.screens.site.stored_games import StoredGame, StoredGames, digest, summarise
from hatred_nb.session import Player, Session, against, saved_players
from hatred_nb.signals import Signal


def _new_name() -> str:
    return f"g{secrets.token_hex(5)}"


def text_needed(*games: StoredGame | None) -> Answer | None:
    """Returns the answer that asks the page for those of these games' texts that it has left out."""
    needs = [f"game:{game.name}" for game in games if game and game.text is None]
    return Answer(refused=True, needs=needs) if needs else None


class Visitor:
    """Owns the game at the table. Every change of game goes through ``begin``, ``open`` or ``leave``."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.games = StoredGames(context)
        self.ladder, self.daily = Ladder(context.storage), DailyDeals(context.storage)
        self.session: Session | None = None
        self.seated = Signal()  # emitted when a session is created, before any bot moves
        self.name = ""  # the storage name of the game at the table
        self.day: str | None = None  # the date whose deal of the day it is
        self._reviewed: str | None = None  # the name of the session's reviewed game
        self._digest: str | None = None  # of the game's text, as this page last read or stored it
        self._was_over = False  # a game that was already over when it was opened is not counted

    @property
    def next_round_name(self) -> str:
        """The name for the round after the one at the table. It is fixed, so that a match cannot branch."""
        first, _, number = self.name.partition("-round-")
        return f"{first}-round-{int(number) + 1 if number.isdecimal() else 2}"

    @property
    def is_outdated(self) -> bool:
        """Whether another tab has changed or deleted the game at the table."""
        stored = self.games.get(self.name)
        return self._digest not in (None, stored and stored.summary.digest)

    def begin(
        self,
        game: Game,
        players: Sequence[Player] | None = None,
        reviewed: Game | None = None,
        sheet: ScoreSheet | None = None,
        day: str | None = None,
    ) -> None:
        """Puts a new game on the table. The one that it replaces is deleted if no person has moved in it."""
        left, stored = self.session, self.games.find(digest=digest(game.to_text()))
        if stored:
            return self._resume(stored, game, reviewed)
        is_round = bool(left and left.sheet and left.sheet.rounds)
        if left and not (left.can_undo or left.is_over or is_round or self.is_outdated):
            self.games.delete(self.name)
        origin = reviewed and self.games.find(digest=digest(reviewed.to_text()))
        self.name = self.next_round_name if sheet and sheet.rounds else _new_name()
        self.day, self._reviewed, self._digest = day, origin.name if origin else None, None
        return self._seat(game, players, reviewed, sheet)

    def open(
        self, stored: StoredGame, then: Callable[[Callable[[], None]], Answer | None], or_else: OrElse
    ) -> Answer | None:
        """Reads a stored game, and calls ``then`` with the function that puts it on the table."""
        if self.session and stored.name == self.name and not self.is_outdated:
            return then(lambda: None)
        origin = self.games.get(stored.summary.reviewed)
        if needed := text_needed(stored, origin):
            return needed

        def read() -> tuple[Game, Game | None]:
            game = read_record(stored.text or "", self._context.max_moves)
            with suppress(RecordError):
                return game, read_record(origin.text or "", self._context.max_moves) if origin else None
            return game, None

        job = Job.calling(read, object(), "local")
        return self._context.wait_for(job, lambda games: then(lambda: self._resume(stored, *games)), or_else)

    def _resume(self, stored: StoredGame, game: Game, reviewed: Game | None) -> None:
        summary = stored.summary
        self.name, self.day, self._reviewed, self._digest = (
            stored.name,
            summary.day,
            summary.reviewed,
            summary.digest,
        )
        self._seat(game, None, reviewed, stored.sheet)

    def _seat(
        self, game: Game, players: Sequence[Player] | None, reviewed: Game | None, sheet: ScoreSheet | None
    ) -> None:
        players, self._was_over = players or saved_players(game) or against("greedy", game), game.over
        if self.session:
            return self.session.begin(game, players, reviewed, sheet)
        self.session = Session(game, players, self._context.runner)
        self.session.reviewed, self.session.sheet = reviewed, sheet
        self.session.auto_forced = self._context.storage.of("setting").get("auto") is True
        self.session.moved.connect(
            self._store
        )  # connected before any screen, since the ending shows what was counted
        self.seated.emit()
        return self.session.advance()

    def leave(self) -> None:
        if self.session:
            self.session.stop_searching()
        self.session, self.name, self.day, self._digest = None, "", None, None

    def _store(self) -> None:
        assert self.session
        game = self.session.game
        text = game.to_text()
        if digest(text) == self._digest:
            return
        if self.is_outdated:  # two tabs have played on from one position, so each keeps its own game
            self.name = _new_name()
        if game.over and not self._was_over and opponent_of(game):
            if self.day:
                self.daily.count(self.day, game)
            else:
                self.ladder.count(game)
        summary = replace(summarise(self.session, text), day=self.day, reviewed=self._reviewed)
        self._digest = summary.digest
        self.games.store(self.name, text, summary)

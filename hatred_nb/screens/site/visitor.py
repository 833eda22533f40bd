"""A visitor's games: the one at the table, the stored unfinished ones, and the wins and losses against each bot."""

import secrets
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hatred_nb.bots import BOT_TITLES, BOTS
from hatred_nb.browser_storage import Storage, as_mapping
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, start_of, tags
from hatred_nb.engine.records.text import Outline, read_outline, read_record
from hatred_nb.i18n import Message, msg, plural
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context
from hatred_nb.screens.site.address import GAME_PARAMETERS, Address
from hatred_nb.session import HUMAN, Player, Session, against, game_id, saved_players
from hatred_nb.signals import Signal

MAX_STORED_GAMES = 8


def is_same_deal(game: Game, other: Game) -> bool:
    """Returns whether the two games have the same players and the same starting position."""
    return (start_of(game).position, tags(game).seats) == (start_of(other).position, tags(other).seats)


def reading_job(texts: Sequence[object], max_moves: int | None) -> Job[list[Game | RecordError]]:
    """Returns a job that reads stored games. Its result has the error in place of a game that cannot be read."""

    def read(text: object) -> Game | RecordError:
        try:
            return read_record(text if isinstance(text, str) else "", max_moves)
        except RecordError as error:
            return error

    return Job.calling(lambda: list(map(read, texts)), object(), "local")


class StoredGame(NamedTuple):
    """A stored game's text and outline. A long game is slow to read, so that waits until it is opened."""

    text: str
    outline: Outline


def stored_game(text: object) -> StoredGame | None:
    with suppress(RecordError):
        if isinstance(text, str):
            return StoredGame(text, read_outline(text))
    return None


class StoredGames:
    """The unfinished games in the storage.

    Each time that a game is opened it is stored under a new name, so two tabs on one game cannot overwrite each
    other.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def _time_of(self, name: str) -> float:
        at = as_mapping(self._storage.of("game")[name]).get("at")
        return at if isinstance(at, int | float) and 0 <= at < 1e15 else 0

    def _names(self) -> list[str]:
        return sorted(self._storage.of("game"), key=self._time_of, reverse=True)

    def games(self, but: str = "") -> dict[str, StoredGame]:
        """Returns the games by name, the latest first."""
        items = self._storage.of("game")
        names = (name for name in self._names()[:MAX_STORED_GAMES] if name != but)
        return {name: game for name in names if (game := stored_game(as_mapping(items[name]).get("text")))}

    def store(self, name: str, text: str | None) -> None:
        """Stores the text as the latest game, or with None deletes that name."""
        at = max([int(time.time() * 1000), *(self._time_of(other) + 1 for other in self._names()[:1])])
        self._storage.put("game", name, text and {"text": text, "at": at})
        for oldest in self._names()[MAX_STORED_GAMES:]:
            self._storage.put("game", oldest, None)

    def delete_earlier_copies(self, game: Outline, but: str) -> None:
        """Deletes other copies of this game that have the same moves or fewer."""
        for name, (_, other) in self.games(but).items():
            if is_same_deal(game.start, other.start) and game.moves.startswith(other.moves):
                self._storage.put("game", name, None)


_OUTCOMES = ("won", "lost", "drawn")


def opponent_of(game: Game) -> str | None:
    """Returns the built-in bot that the game's only person plays against, if there is just one."""
    seats = tags(game).seats
    others = set(seats) - {HUMAN}
    return others.pop() if seats.count(HUMAN) == len(others) == 1 and others <= BOTS.keys() else None


class WinRecord:
    """The visitor's wins and losses against each bot.

    Each result is an item ``result:<game id>``, so no game counts twice, whichever tab reports it. Version 1 of
    the storage had only totals, as ``record:<bot>``, and those are added in.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def count(self, game: Game) -> None:
        """Stores a finished game's result, unless it was assisted or already has one."""
        opponent, name = opponent_of(game), game_id(game)
        if opponent and not game.assisted and name not in self._storage.of("result"):
            winner = game.winner
            outcome = "drawn" if winner is None else "won" if tags(game).seats[winner] == HUMAN else "lost"
            self._storage.put("result", name, f"{outcome} {opponent}")

    def against(self, bot: str) -> Counter[str]:
        totals = as_mapping(self._storage.of("record").get(bot))
        results = list(self._storage.of("result").values())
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


class Visitor:
    """Owns the game at the table and stores it after every move. Every change of game goes through ``begin``."""

    def __init__(self, context: Context) -> None:
        self._storage, self._runner = context.storage, context.runner
        self._most_moves = context.max_moves
        self._stored, self.record = StoredGames(context.storage), WinRecord(context.storage)
        self.session: Session | None = None
        self.seated = Signal()  # emitted when the first game is opened, before any bot moves
        self._linked: Game | None = None  # the game that the address deals
        self._written: dict[str, str] = {}  # the address's parameters for that game
        self._name = ""  # the storage name of the game at the table
        self._stored_text = ""
        self._was_over = False  # a game that was already over when it was opened is not counted

    def games_to_read(self, address: Address) -> Job[list[Game | RecordError]]:
        """Returns the job whose result ``arrive`` needs: this tab's game and its reviewed one, or the link's
        stored game.
        """
        tab, linked = as_mapping(self._storage.of("tab").get("game")), _linked_game(address)
        own = stored_game(tab.get("text"))
        if own and (not linked or is_same_deal(own.outline.start, linked)):
            texts = [own.text, tab.get("reviewed")]
        else:
            texts = [linked and self.latest_of(linked)]
        return reading_job(list(filter(None, texts)), self._most_moves)

    def arrive(self, address: Address, read: Sequence[Game | RecordError]) -> bool:
        """Opens the link's game, or this tab's after a reload. Returns True if a link led to a stored game."""
        linked, in_tab = (
            _linked_game(address),
            stored_game(as_mapping(self._storage.of("tab").get("game")).get("text")),
        )
        game, reviewed, *_ = [each if isinstance(each, Game) else None for each in (*read, None, None)]
        if address.page != "statistics":
            self._linked = linked
            self._written = {
                name: address.written[name] for name in GAME_PARAMETERS if name in address.written
            }
        if first := game or linked:
            self.begin(first, None, reviewed)
        return bool(game and not (in_tab and is_same_deal(in_tab.outline.start, game)))

    def latest_of(self, dealt: Game) -> str | None:
        """Returns the text of the visitor's latest game of this deal, if there is one."""
        games = filter(None, [stored_game(self._stored_text), *self._stored.games().values()])
        return next((text for text, outline in games if is_same_deal(outline.start, dealt)), None)

    @property
    def parameters(self) -> dict[str, str]:
        """The link's game parameters, for as long as the linked game is the one at the table."""
        if self.session and not (self._linked and is_same_deal(self.session.game, self._linked)):
            return {}
        return self._written

    def other_games(self) -> dict[str, StoredGame]:
        """Returns the stored games other than the one at the table."""
        own = stored_game(self._stored_text)
        return {
            name: game
            for name, game in self._stored.games(but=self._name).items()
            if not (own and game.outline == own.outline)
        }

    def begin(
        self, game: Game, players: Sequence[Player] | None = None, reviewed: Game | None = None
    ) -> None:
        players = players or saved_players(game) or against("greedy", game)
        self._name, self._stored_text, self._was_over = f"g{secrets.token_hex(6)}", "", game.over
        if self.session:
            return self.session.begin(game, players, reviewed)
        self.session = Session(game, players, self._runner)
        self.session.reviewed = reviewed
        self.session.auto_forced = self._storage.of("setting").get("auto") is True
        self.session.moved.connect(
            self._keep
        )  # connected before any screen, since the end dialog shows the record
        self.seated.emit()
        return self.session.advance()

    def _keep(self) -> None:
        assert self.session
        game, reviewed = self.session.game, self.session.reviewed
        text = game.to_text()
        if text == self._stored_text:
            return
        is_listed = self.session.can_undo and not self.session.is_over
        if (is_listed and not self._stored_text) or game.over:
            self._stored.delete_earlier_copies(read_outline(text), but=self._name)
        if game.over and not self._was_over:
            self.record.count(game)
        self._stored_text = text
        self._stored.store(self._name, text if is_listed else None)
        self._storage.put("tab", "game", {"text": text, "reviewed": reviewed.to_text() if reviewed else None})


def _linked_game(address: Address) -> Game | None:
    game = None if address.problems else address.game()
    if game:
        tags(game).seats = address.players()
    return game

"""Tables that several people share by link. Every change is stored before any page is told of it."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hatred_nb.arguments import has_type
from hatred_nb.bots import BOTS
from hatred_nb.engine.game import Game, game_from, tags
from hatred_nb.engine.rules import Rules, read_rules, write_rules
from hatred_nb.engine.scoring import ScoreSheet, next_round, read_sheet
from hatred_nb.i18n import HatredError, msg
from hatred_nb.jobs import Runner
from hatred_nb.online.store import DamagedRecord, Item, Store, StoreError, from_record
from hatred_nb.session import HUMAN, Session
from hatred_nb.signals import Signal

AWAY_SECONDS = 30  # after this long away, the other players may hand a seat to a bot


class Presence:
    """Counts a table's open pages by seat holder. A spectator's pages are counted under None."""

    def __init__(self, changed: Signal) -> None:
        self._changed = changed
        self._pages: Counter[str | None] = Counter()
        self._left: dict[str | None, float] = {}
        self._began = self.last_seen = time.monotonic()
        self._long_away: set[str] = set()

    def come(self, holder: str | None) -> None:
        self._pages[holder] += 1
        self._long_away.discard(holder or "")
        self._changed.emit()

    def go(self, holder: str | None) -> None:
        self._pages -= Counter([holder])
        self._left[holder] = self.last_seen = time.monotonic()
        self._changed.emit()

    def move(self, before: str | None, after: str | None) -> None:
        """Counts a page under another holder, when it has taken or lost a seat."""
        self._pages -= Counter([before])
        self.come(after)

    def pages(self, holder: str | None) -> int:
        return self._pages[holder]

    @property
    def is_empty(self) -> bool:
        return not self._pages

    def is_long_away(self, holder: str | None) -> bool:
        return holder in self._long_away

    def check_absences(self, holders: list[str]) -> None:
        """Updates which of these holders have been away for more than ``AWAY_SECONDS``."""
        before = time.monotonic() - AWAY_SECONDS
        gone = {
            each for each in holders if not self._pages[each] and self._left.get(each, self._began) < before
        }
        if gone != self._long_away:
            self._long_away = gone
            self._changed.emit()


# The days that a table is stored after its last change: with a game, and if it never filled.
EXPIRY_DAYS, UNFILLED_EXPIRY_DAYS = 30, 2
SUBSTITUTE_BOT = "casual"  # the bot that takes over a seat; it needs no compiler


@dataclass
class Seat:
    """One seat. ``holder`` identifies its person, and is never sent to a page. With ``bot`` too, a bot substitutes."""

    name: str = ""
    holder: str | None = None
    bot: str | None = None
    wins: int = 0
    has_missed_end: bool = False  # the holder has not been here since the game ended

    @property
    def is_free(self) -> bool:
        return not (self.holder or self.bot)

    @property
    def is_person(self) -> bool:
        return bool(self.holder and not self.bot)


@dataclass
class TableOptions:
    """What the table's creator chose. ``chosen`` may have the ``starter``, and the first game's ``deal`` and ``dealer``."""

    rules: Rules
    pace: float | None = None
    chosen: dict[str, int] = field(default_factory=dict)
    target: int | None = None  # the points that win a match, if the table plays one


def table_record(
    options: TableOptions,
    seats: Sequence[Seat],
    game: Game | None = None,
    played: int = 0,
    sheet: ScoreSheet | None = None,
) -> dict[str, Any]:
    match = {"match": (sheet or ScoreSheet(options.target)).to_json()} if options.target else {}
    return match | {
        "rules": write_rules(options.rules),
        "pace": options.pace,
        "chosen": dict(options.chosen),
        "chairs": [dict(vars(occupant)) for occupant in seats],
        "game": game.to_text() if game else None,
        "played": played,
    }


class SharedTable:
    """The seats, the game, the score and the pending offers of one table.

    ``owner`` is the key of its class, or empty for a table among friends. The constructor only reads
    ``record``, so any thread may call it. It raises ``DamagedRecord`` for a bad one.
    """

    def __init__(self, name: str, owner: str, record: dict[str, Any], store: Store, runner: Runner) -> None:
        self.name, self.owner, self._store, self._runner = name, owner, store, runner
        self.changed = Signal()  # emitted for changes that the session does not signal
        self.presence = Presence(self.changed)
        self.session: Session | None = None
        # The seat that asks to undo, and the seats that have agreed.
        self.taking_back: tuple[int, set[int]] | None = None
        self.refused: int | None = None  # the seat whose request to undo was refused in this position
        self.rematch: set[int] = set()  # the seats that want a rematch
        self.has_lost_player = False  # whether a player has left this game for good
        self.is_stalled = False  # whether a bot's move could not be stored
        self._stored = record
        self.seats: list[Seat] = []
        self.played = 0  # the number of finished games
        self._is_counted = False
        try:
            self.options = TableOptions(read_rules(record["rules"]), record["pace"], record["chosen"])
            self._load(record)
        except (HatredError, LookupError, TypeError, ValueError, AttributeError):
            raise DamagedRecord from None
        if not self._is_valid():
            raise DamagedRecord

    def _is_valid(self) -> bool:
        options, numbers = self.options, set(range(len(self.seats)))
        asker, agreed = self.taking_back or (0, set())
        return (
            len(self.seats) == options.rules.players
            and all(occupant.bot in (None, *BOTS) for occupant in self.seats)
            and {asker, *agreed, *self.rematch} <= numbers
            and has_type(options.pace, float | None)
            and has_type([self.played, *options.chosen.values()], list[int])
        )

    def _load(self, record: dict[str, Any]) -> None:
        self.seats, self.played = (
            [from_record(Seat, occupant) for occupant in record["chairs"]],
            record["played"],
        )
        self.options.chosen = dict(record["chosen"])
        self.rematch, self.refused = set(record.get("rematch", ())), record.get("refused")
        asker, *agreed = record.get("taking_back", [None])
        self.taking_back = None if asker is None else (asker, set(agreed))
        if record["game"] is None:
            self.session = None
        elif self.session:
            self.session.put(Game.from_text(record["game"]), self._players())
        else:
            self._open_session(Game.from_text(record["game"]))
        if "match" in record:
            if not (sheet := read_sheet(record["match"], len(self.seats))):
                raise DamagedRecord
            self.options.target = sheet.target
            if self.session:
                self.session.sheet = sheet
        self._is_counted = bool(self.session and self.session.is_over)

    def _open_session(self, game: Game) -> Session:
        session = self.session = Session(game, self._players(), self._runner)
        session.sheet = self._new_sheet()
        for signal in (session.moved, session.rewound, session.begun):
            signal.connect(self._save)  # connected before any screen, so that none shows what was not stored
        return session

    def _new_sheet(self) -> ScoreSheet | None:
        return ScoreSheet(self.options.target) if self.options.target else None

    def _players(self) -> list[str]:
        return [occupant.bot or HUMAN for occupant in self.seats]

    def _save(self) -> None:
        session = self.session
        if session and session.is_over and not self._is_counted:
            self._is_counted, self.played = True, self.played + 1
            if session.winner is not None:
                self.seats[session.winner].wins += 1
            for occupant in self.seats:
                occupant.has_missed_end = bool(occupant.holder) and not self.presence.pages(occupant.holder)
        record = table_record(
            self.options,
            self.seats,
            session.game if session else None,
            self.played,
            session.sheet if session else None,
        )
        if not record.items() <= self._stored.items():
            self.taking_back = self.refused = None  # any other change cancels a request to undo
        record |= self._offers()
        if record == self._stored:
            return
        expires = (
            None if self.owner else time.time() + 86400 * (EXPIRY_DAYS if session else UNFILLED_EXPIRY_DAYS)
        )
        try:
            self._store.write(Item("table", self.owner, self.name, record, expires))
        except StoreError:
            self._load(self._stored)
            self.is_stalled = True
            (self.session.rewound if self.session else self.changed).emit()
            raise
        self._stored = record

    def _offers(self) -> dict[str, Any]:
        offers = {
            "rematch": sorted(self.rematch) or None,
            "taking_back": self.taking_back and [self.taking_back[0], *sorted(self.taking_back[1])],
            "refused": self.refused,
        }
        return {name: offer for name, offer in offers.items() if offer is not None}

    def resume(self) -> None:
        """Lets the bots go on, after a restart or after a move that could not be stored."""
        self.is_stalled = False
        if self.session:
            with suppress(StoreError):  # a failed write stalls the table again
                self.session.advance()

    def stop(self) -> None:
        """Cancels any bot's search, when the table is unloaded or deleted."""
        if self.session:
            self.session.stop_searching()

    def mark_ending_seen(self, seat: int) -> None:
        if self.seats[seat].has_missed_end:
            self.seats[seat].has_missed_end = False
            with suppress(StoreError):
                self._save()

    def seat_of(self, holder: str | None) -> int | None:
        return next(
            (seat for seat, occupant in enumerate(self.seats) if holder and occupant.holder == holder), None
        )

    @property
    def people(self) -> set[int]:
        return {seat for seat, occupant in enumerate(self.seats) if occupant.is_person}

    @property
    def has_room(self) -> bool:
        return any(occupant.is_free for occupant in self.seats)

    def sit(self, holder: str, name: str) -> None:
        if self.seat_of(holder) is None:
            occupant = next((occupant for occupant in self.seats if occupant.is_free), None)
            if occupant is None:
                raise HatredError(msg("The last seat has just been taken, so you are watching."))
            occupant.holder, occupant.name = holder, name
        self.begin_if_full()

    def seat_bot(self, seat: int, bot: str | None) -> None:
        self.seats[seat].bot = bot
        self.begin_if_full()

    def begin_if_full(self) -> None:
        session = None if self.session or self.has_room else self._open_session(self._deal())
        self._save()
        self.changed.emit()
        if session:
            session.advance()

    def _deal(self) -> Game:
        chosen = self.options.chosen
        if self.session and self.session.has_next_round:
            game = game_from(next_round(self.session.game))
        else:
            game = Game(
                self.options.rules,
                deal=chosen.get("deal"),
                dealer=chosen.get("dealer"),
                starter=chosen.get("starter"),
            )
        tags(game).names = tuple(occupant.name for occupant in self.seats)
        return game

    def rename(self, seat: int, name: str) -> None:
        self.seats[seat].name = name
        self._reseat()

    def set_bot(self, seat: int, bot: str | None) -> None:
        """Lets a bot substitute for the seat's holder, or with None gives the seat back."""
        self.seats[seat].bot = bot
        self._reseat()

    def give_up_seat(self, seat: int, name: str = "") -> None:
        """Gives the seat to a bot for good. ``name`` stays until the game ends, for the log of its earlier moves."""
        self.seats[seat], self.has_lost_player = Seat(name, bot=SUBSTITUTE_BOT), True
        self._reseat()

    def _reseat(self) -> None:
        self.rematch = set()
        if self.session:
            tags(self.session.game).names = tuple(occupant.name for occupant in self.seats)
            self.session.reseat(self._players())
        self._save()
        self.changed.emit()

    def resign(self, seat: int) -> None:
        if self.session and len(self.seats) == 2:
            self.session.resign(seat)
        else:
            self.give_up_seat(seat, self.seats[seat].name)

    def ask_take_back(self, seat: int) -> None:
        self.taking_back = seat, set()
        self.answer_take_back(seat, True)

    def answer_take_back(self, seat: int, agrees: bool) -> None:
        assert self.taking_back and self.session
        asker, agreed = self.taking_back
        agreed.add(seat)
        if not agrees:
            self.taking_back, self.refused = None, None if seat == asker else asker
        elif agreed >= self.people:
            self.taking_back = None
            self.session.undo_for(asker)
        self._save()
        self.changed.emit()

    def offer_rematch(self, seat: int) -> None:
        """Records that the seat wants another game, or a match's next round. It begins when everybody does."""
        assert self.session
        self.rematch.add(seat)
        if self.rematch >= self.people:
            self.options.chosen = {name: n for name, n in self.options.chosen.items() if name == "starter"}
            self.rematch, self._is_counted = set(), False
            self.has_lost_player = False
            for occupant in self.seats:
                occupant.name = occupant.name if occupant.holder else ""
            sheet = self.session.score if self.session.has_next_round else self._new_sheet()
            self.session.begin(self._deal(), self._players(), sheet=sheet)
        else:
            self._save()
            self.changed.emit()

    def withdraw_rematch(self, seat: int) -> None:
        self.rematch.discard(seat)
        self._save()
        self.changed.emit()


MAX_TABLES = 5000
_UNLOAD_SECONDS = 120  # a table is unloaded this long after its last page has closed


def secret_digest(secret: str) -> str:
    """Returns what is stored as a seat's ``holder``. The secret itself is never stored."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def tick_table(table: SharedTable) -> None:
    """Notices absent players, and retries a bot's move that could not be stored. Call it regularly."""
    table.presence.check_absences([occupant.holder for occupant in table.seats if occupant.holder])
    if table.is_stalled:
        table.resume()


class TableRegistry:
    """Creates the tables among friends, loads them from the store, and unloads those that no page shows."""

    def __init__(self, store: Store, runner: Runner) -> None:
        self._store, self._runner = store, runner
        self._loaded: dict[str, SharedTable] = {}

    def open_table(self, options: TableOptions, holder: str, name: str) -> SharedTable:
        if self._store.count("table") >= MAX_TABLES:
            raise HatredError(
                msg("This server has {count} tables, which is its limit. Try again later.", count=MAX_TABLES)
            )
        seats = [Seat(name, holder), *(Seat() for _ in range(options.rules.players - 1))]
        table_name, record = secrets.token_hex(8), table_record(options, seats)
        self._store.write(Item("table", "", table_name, record, time.time() + 86400 * UNFILLED_EXPIRY_DAYS))
        table = self._loaded[table_name] = SharedTable(table_name, "", record, self._store, self._runner)
        return table

    def reader(self, name: str) -> Callable[[], SharedTable | None]:
        """Returns a function that reads the table, for another thread since a long game is slow. Pass its
        result to ``load``.
        """
        if table := self._loaded.get(name):
            return lambda: table
        records = self._store.read("table", "", name)
        return lambda: SharedTable(name, "", records[name], self._store, self._runner) if records else None

    def load(self, table: SharedTable) -> SharedTable:
        """Registers a table that was read, and returns the one instance of it that all pages share."""
        if table.name not in self._loaded:
            self._loaded[table.name] = table
            table.resume()
        return self._loaded[table.name]

    def tick(self) -> None:
        for name, table in list(self._loaded.items()):
            if not table.presence.is_empty:
                tick_table(table)
            elif time.monotonic() - table.presence.last_seen > _UNLOAD_SECONDS:
                table.stop()
                del self._loaded[name]

"""Whose pages are open."""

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
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.records.rules_text import read_rules, write_rules
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.jobs import Runner
from hatred_nb.online.store import DamagedRecord, Item, Store, StoreError, from_record
from hatred_nb.session import HUMAN, Session
from hatred_nb.signals import Signal

AWAY_SECONDS = 30  # after which the others may hand a seat to a bot


class Presence:
    """A page is counted under its holder, or under None if it only watches."""

    def __init__(self, changed: Signal) -> None:
        self._changed = changed
        self._pages: Counter[str | None] = Counter()
        self._left: dict[str | None, float] = {}
        self._began = self.last_seen = time.monotonic()
        self._long_gone: set[str] = set()

    def come(self, holder: str | None) -> None:
        self._pages[holder] += 1
        self._long_gone.discard(holder or "")
        self._changed.emit()

    def go(self, holder: str | None) -> None:
        self._pages -= Counter([holder])
        self._left[holder] = self.last_seen = time.monotonic()
        self._changed.emit()

    def move(self, before: str | None, after: str | None) -> None:
        """A page has taken a seat, or lost it."""
        self._pages -= Counter([before])
        self.come(after)

    def pages(self, holder: str | None) -> int:
        return self._pages[holder]

    @property
    def is_empty(self) -> bool:
        return not self._pages

    def is_long_gone(self, holder: str | None) -> bool:
        return holder in self._long_gone

    def look(self, holders: list[str]) -> None:
        """Note which of these have been away too long by now."""
        before = time.monotonic() - AWAY_SECONDS
        gone = {
            each for each in holders if not self._pages[each] and self._left.get(each, self._began) < before
        }
        if gone != self._long_gone:
            self._long_gone = gone
            self._changed.emit()


KEPT_DAYS, WAITING_DAYS = 30, 2  # since the last change: at a table with a game, and at one that never filled
STAND_IN = "casual"  # who takes an empty seat; it needs no compiler


@dataclass
class Chair:
    """``holder`` tells whose it is, and is never sent to a page. A bot may sit in for the holder."""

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
class Terms:
    """``chosen`` has what the maker chose of the first game's ``deal``, ``dealer`` and ``starter``."""

    rules: Rules
    pace: float | None = None
    chosen: dict[str, int] = field(default_factory=dict)


def table_record(
    terms: Terms, chairs: Sequence[Chair], game: Game | None = None, played: int = 0
) -> dict[str, Any]:
    return {
        "rules": write_rules(terms.rules),
        "pace": terms.pace,
        "chosen": dict(terms.chosen),
        "chairs": [dict(vars(chair)) for chair in chairs],
        "game": game.to_text() if game else None,
        "played": played,
    }


class SharedTable:
    """``owner`` is the class that the table belongs to, and is empty for one among friends.

    Making one only reads the record, which any thread may do. It raises DamagedRecord for a bad one.
    """

    def __init__(self, name: str, owner: str, record: dict[str, Any], store: Store, runner: Runner) -> None:
        self.name, self.owner, self._store, self._runner = name, owner, store, runner
        self.changed = Signal()  # anything that the session's own signals do not tell
        self.presence = Presence(self.changed)
        self.session: Session | None = None
        self.taking_back: tuple[int, set[int]] | None = None  # who asks, and who has agreed
        self.refused: int | None = None  # whose request to take a move back was refused, in this position
        self.rematch: set[int] = set()  # who wants one
        self.has_lost_player = False  # somebody has left this game for good
        self.is_stalled = False  # a bot's move could not be stored
        self._stored = record
        self.chairs: list[Chair] = []
        self.played = 0  # finished games
        self._is_counted = False
        try:
            self.terms = Terms(read_rules(record["rules"]), record["pace"], record["chosen"])
            self._adopt(record)
        except (HatredError, LookupError, TypeError, ValueError, AttributeError):
            raise DamagedRecord from None
        if not self._is_sound():
            raise DamagedRecord

    def _is_sound(self) -> bool:
        terms, seats = self.terms, set(range(len(self.chairs)))
        asker, agreed = self.taking_back or (0, set())
        return (
            len(self.chairs) == terms.rules.players
            and all(chair.bot in (None, *BOTS) for chair in self.chairs)
            and {asker, *agreed, *self.rematch} <= seats
            and has_type(terms.pace, float | None)
            and has_type([self.played, *terms.chosen.values()], list[int])
        )

    def _adopt(self, record: dict[str, Any]) -> None:
        self.chairs, self.played = [from_record(Chair, chair) for chair in record["chairs"]], record["played"]
        self.terms.chosen = dict(record["chosen"])
        self.rematch, self.refused = set(record.get("rematch", ())), record.get("refused")
        asker, *agreed = record.get("taking_back", [None])
        self.taking_back = None if asker is None else (asker, set(agreed))
        if record["game"] is None:
            self.session = None
        elif self.session:
            self.session.put(Game.from_text(record["game"]), self._players())
        else:
            self._open_session(Game.from_text(record["game"]))
        self._is_counted = bool(self.session and self.session.is_over)

    def _open_session(self, game: Game) -> Session:
        session = self.session = Session(game, self._players(), self._runner)
        for signal in (session.moved, session.rewound, session.begun):
            signal.connect(self._save)  # before any screen, so that none shows what was not stored
        return session

    def _players(self) -> list[str]:
        return [chair.bot or HUMAN for chair in self.chairs]

    def _save(self) -> None:
        session = self.session
        if session and session.is_over and not self._is_counted:
            self._is_counted, self.played = True, self.played + 1
            if session.winner is not None:
                self.chairs[session.winner].wins += 1
            for chair in self.chairs:
                chair.has_missed_end = bool(chair.holder) and not self.presence.pages(chair.holder)
        record = table_record(self.terms, self.chairs, session.game if session else None, self.played)
        if not record.items() <= self._stored.items():
            self.taking_back = self.refused = None  # they were about the table as it stood
        record |= self._offers()
        if record == self._stored:
            return
        expires = None if self.owner else time.time() + 86400 * (KEPT_DAYS if session else WAITING_DAYS)
        try:
            self._store.write(Item("table", self.owner, self.name, record, expires))
        except StoreError:
            self._adopt(self._stored)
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
        """Let the bots go on, after a restart or a move that could not be stored."""
        self.is_stalled = False
        if self.session:
            with suppress(StoreError):  # it is then stalled again
                self.session.advance()

    def stop(self) -> None:
        """The table is put away, so no bot may move at it any more."""
        if self.session:
            self.session.stop_searching()

    def note_return(self, seat: int) -> None:
        if self.chairs[seat].has_missed_end:
            self.chairs[seat].has_missed_end = False
            with suppress(StoreError):
                self._save()

    def seat_of(self, holder: str | None) -> int | None:
        return next(
            (seat for seat, chair in enumerate(self.chairs) if holder and chair.holder == holder), None
        )

    @property
    def people(self) -> set[int]:
        return {seat for seat, chair in enumerate(self.chairs) if chair.is_person}

    @property
    def has_room(self) -> bool:
        return any(chair.is_free for chair in self.chairs)

    def sit(self, holder: str, name: str) -> None:
        if self.seat_of(holder) is None:
            chair = next((chair for chair in self.chairs if chair.is_free), None)
            if chair is None:
                raise HatredError(msg("The last seat has just been taken, so you are watching."))
            chair.holder, chair.name = holder, name
        self.begin_if_full()

    def seat_bot(self, seat: int, bot: str | None) -> None:
        self.chairs[seat].bot = bot
        self.begin_if_full()

    def begin_if_full(self) -> None:
        session = None if self.session or self.has_room else self._open_session(self._deal())
        self._save()
        self.changed.emit()
        if session:
            session.advance()

    def _deal(self) -> Game:
        chosen = self.terms.chosen
        game = Game(
            self.terms.rules,
            deal=chosen.get("deal"),
            dealer=chosen.get("dealer"),
            starter=chosen.get("starter"),
        )
        tags(game).names = tuple(chair.name for chair in self.chairs)
        return game

    def rename(self, seat: int, name: str) -> None:
        self.chairs[seat].name = name
        self._reseat()

    def set_bot(self, seat: int, bot: str | None) -> None:
        """A bot sits in for the holder, or with None gives the seat back."""
        self.chairs[seat].bot = bot
        self._reseat()

    def give_up_seat(self, seat: int, name: str = "") -> None:
        """``name`` stays on the seat until this game is over, so that its earlier moves can be told."""
        self.chairs[seat], self.has_lost_player = Chair(name, bot=STAND_IN), True
        self._reseat()

    def _reseat(self) -> None:
        self.rematch = set()
        if self.session:
            tags(self.session.game).names = tuple(chair.name for chair in self.chairs)
            self.session.reseat(self._players())
        self._save()
        self.changed.emit()

    def resign(self, seat: int) -> None:
        if self.session and len(self.chairs) == 2:
            self.session.resign(seat)
        else:
            self.give_up_seat(seat, self.chairs[seat].name)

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

    def wish_rematch(self, seat: int) -> None:
        assert self.session
        self.rematch.add(seat)
        if self.rematch >= self.people:
            self.rematch, self.terms.chosen, self._is_counted = set(), {}, False
            self.has_lost_player = False
            for chair in self.chairs:
                chair.name = chair.name if chair.holder else ""
            self.session.begin(self._deal(), self._players())
        else:
            self._save()
            self.changed.emit()


MOST_TABLES = 5000
_UNLOAD_SECONDS = 120  # after its last page has closed, a table is left to the store


def holder_of(secret: str) -> str:
    """Only a digest of a seat's secret is stored."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def look_after(table: SharedTable) -> None:
    """What a table needs done as time passes."""
    table.presence.look([chair.holder for chair in table.chairs if chair.holder])
    if table.is_stalled:
        table.resume()


class Hall:
    def __init__(self, store: Store, runner: Runner) -> None:
        self._store, self._runner = store, runner
        self._loaded: dict[str, SharedTable] = {}

    def open_table(self, terms: Terms, holder: str, name: str) -> SharedTable:
        if self._store.count("table") >= MOST_TABLES:
            raise HatredError(
                msg("This server has {count} tables, which is its limit. Try again later.", count=MOST_TABLES)
            )
        chairs = [Chair(name, holder), *(Chair() for _ in range(terms.rules.players - 1))]
        table_name, record = secrets.token_hex(8), table_record(terms, chairs)
        self._store.write(Item("table", "", table_name, record, time.time() + 86400 * WAITING_DAYS))
        table = self._loaded[table_name] = SharedTable(table_name, "", record, self._store, self._runner)
        return table

    def reader(self, name: str) -> Callable[[], SharedTable | None]:
        """A long game is slow to read, so this gives a function for another thread. ``load`` takes its table."""
        if table := self._loaded.get(name):
            return lambda: table
        records = self._store.read("table", "", name)
        return lambda: SharedTable(name, "", records[name], self._store, self._runner) if records else None

    def load(self, table: SharedTable) -> SharedTable:
        """The table of this name that all pages share."""
        if table.name not in self._loaded:
            self._loaded[table.name] = table
            table.resume()
        return self._loaded[table.name]

    def tick(self) -> None:
        for name, table in list(self._loaded.items()):
            if not table.presence.is_empty:
                look_after(table)
            elif time.monotonic() - table.presence.last_seen > _UNLOAD_SECONDS:
                table.stop()
                del self._loaded[name]

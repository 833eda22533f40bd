"""All the tables among friends on one server."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable

from hatred_nb.engine.game import tags
from hatred_nb.i18n import N_, HatredError, each_of, msg, one_after_another
from hatred_nb.jobs import Runner
from hatred_nb.screens.forms.rules import rules_in_words
from hatred_nb.screens.shared.server import Item, Store
from hatred_nb.screens.shared.table import WAITING_DAYS, Chair, SharedTable, Terms, table_record
from hatred_nb.screens.site.friends import OpenTable
from hatred_nb.screens.table.narration import cast_of

MOST_TABLES = 5000
MOST_LISTED = 30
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

    async def listed(self, secrets_by_table: dict[str, str], base: str) -> tuple[list[OpenTable], list[str]]:
        """Those of these tables that wait for the player, and the names of those that no longer exist."""
        found, gone = list[OpenTable](), []
        for name, secret in list(secrets_by_table.items())[:MOST_LISTED]:
            try:
                table = await asyncio.to_thread(self.reader(name))
            except HatredError:
                continue  # the table's own page says what is wrong
            if table is None:
                gone.append(name)
                continue
            table = self.load(table)
            seat = table.seat_of(holder_of(secret))
            if seat is not None and not _is_done_with(table, seat):
                found.append(_listing(table, seat, f"{base}table/{name}"))
        return sorted(found, key=lambda each: not each["isYourTurn"]), gone

    def tick(self) -> None:
        for name, table in list(self._loaded.items()):
            if not table.presence.is_empty:
                look_after(table)
            elif time.monotonic() - table.presence.last_seen > _UNLOAD_SECONDS:
                table.stop()
                del self._loaded[name]


def _is_done_with(table: SharedTable, seat: int) -> bool:
    is_over = bool(table.session and table.session.is_over)
    return is_over and not table.rematch and not table.chairs[seat].has_missed_end


def _listing(table: SharedTable, seat: int, path: str) -> OpenTable:
    rules, session = rules_in_words(table.terms.rules), table.session
    if session is None:
        return OpenTable(
            id=table.name, path=path, label=msg("Waiting for a friend"), detail=rules, isYourTurn=False
        )
    cast, mover = cast_of(session.seats, [seat], tags(session.game).names), session.game.to_move or 0
    others = each_of(name for other, name in enumerate(cast.names) if other != seat)
    label, is_mine = cast.sentence(mover, N_("Your turn"), N_("{name}’s turn")), mover == cast.you
    if session.is_over:
        is_mine = bool(table.rematch) and seat not in table.rematch
        label = msg("You are offered a rematch.") if is_mine else msg("Game over")
    return OpenTable(
        id=table.name,
        path=path,
        label=label,
        detail=one_after_another([others, msg("Turn {turn}", turn=session.game.turns), rules], " · "),
        isYourTurn=is_mine,
    )

"""The server's store: JSON items in one SQLite file."""

import asyncio
import errno
import json
import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_type_hints

from hatred_nb.arguments import has_type
from hatred_nb.i18n import HatredError, Message, msg, quoted
from hatred_nb.online.migration import rows_of_version_2

T = TypeVar("T")
_field_types = cache(get_type_hints)


class StoreError(HatredError):
    """The database could not be used. Nothing was written, and what was stored before is unchanged."""


class DamagedRecord(HatredError):
    """One stored record cannot be read."""

    def __init__(self) -> None:
        super().__init__(msg("Its record on the server is damaged, and has been left as it is."))


def from_record(kind: type[T], record: object) -> T:
    """Builds a dataclass from its stored JSON object. Only a field with a plain default may be missing."""
    types = _field_types(kind)  # type: ignore[arg-type]
    needed = {name for name in types if not hasattr(kind, name)}
    if not (isinstance(record, dict) and needed <= record.keys() <= types.keys()):
        raise DamagedRecord
    if not all(has_type(value, types[name]) for name, value in record.items()):
        raise DamagedRecord
    return kind(**record)


class Item(NamedTuple):
    """One row to write. ``value`` is JSON or a dataclass, and None deletes the row. So does the time ``expires``."""

    kind: str
    owner: str
    name: str
    value: Any
    expires: float | None = None


VERSION = 2
FILE_NAME = "hatred.sqlite3"
_APPLICATION = 0x48415452  # SQLite's application id, which spells "HATR"
_FAILURE_SECONDS = 60  # the teacher is told of a failed write for at least this long
_SCHEMA = f"""
BEGIN;
CREATE TABLE items (
    kind TEXT NOT NULL, owner TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, expires REAL,
    PRIMARY KEY (kind, owner, name)
);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Store:
    """Reads and writes items. The file is created at the first write, and is then locked against other servers.

    A write survives a killed server once ``write`` returns. It survives a power cut once ``synced`` returns,
    which forces the write-ahead log to the disk.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.write_failure: StoreError | None = None
        self._failed_at = 0.0
        self._connection: sqlite3.Connection | None = None
        self._complaint = ""
        self._writes = self._synced_writes = 0
        self._sync_thread = ThreadPoolExecutor(1)
        self._sync_error: OSError | None = None

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._open()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            raise self._refusal(_cause(error)) from None

    def _refusal(self, cause: Message) -> StoreError:
        """Returns the error for the page, and prints it with the file's path unless it was the last one printed."""
        if str(cause) != self._complaint:
            self._complaint = str(cause)
            print(f"{self.path}: {cause}", file=sys.stderr, flush=True)
        return StoreError(cause)

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():
            self._create()
        if (
            self.path.stat().st_size == 0
        ):  # SQLite would take an empty file for a new database, and delete its log
            raise sqlite3.DatabaseError
        connection = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _create(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.touch(mode=0o600, exist_ok=False)
        try:
            with closing(sqlite3.connect(self.path)) as connection:
                connection.executescript(_SCHEMA)
        except BaseException:
            self.path.unlink()
            raise

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def pragma(text: str) -> Any:
            return (connection.execute(f"PRAGMA {text}").fetchone() or [None])[0]

        pragma("locking_mode = EXCLUSIVE")
        if pragma("application_id") != _APPLICATION or pragma("quick_check") != "ok":
            raise sqlite3.DatabaseError
        if pragma("user_version") > VERSION:
            raise self._refusal(
                msg(
                    "The server’s data was written by a newer hatred-nb. Update it, or choose another folder with --data."
                )
            )
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "fullfsync = ON", "secure_delete = ON"):
            pragma(setting)
        with connection:
            connection.execute("BEGIN EXCLUSIVE")
            if pragma("user_version") == 1:
                _put(connection, [Item(*row) for row in rows_of_version_2(partial(_select, connection))])
                pragma(f"user_version = {VERSION}")
        self._writes += 1  # forces a sync, since a killed server may have left a log that is not on the disk

    def check(self) -> None:
        """Raises StoreError if there is a file that cannot be used."""
        self.read("", "")

    def read(self, kind: str, owner: str, name: str | None = None) -> dict[str, Any]:
        """Returns the owner's values by name, or only the named one. A value that is not valid JSON is None."""
        if not (self._connection or self.path.exists()):
            return {}
        with self._database() as database:
            return _select(database, kind, owner, name)

    def read_records(self, record_type: type[T], kind: str, owner: str) -> tuple[dict[str, T], int]:
        """Returns the owner's values as dataclasses by name, and the number of those that are damaged."""
        stored, records = self.read(kind, owner), dict[str, T]()
        for name, value in stored.items():
            with suppress(DamagedRecord):
                records[name] = from_record(record_type, value)
        return records, len(stored) - len(records)

    def write(self, *items: Item, dropping: str | None = None) -> None:
        """Writes all the items or none. ``dropping`` also deletes everything of that owner, and of
        ``<owner>/<anything>``.
        """
        try:
            self._write(items, dropping)
        except StoreError as error:
            self.write_failure, self._failed_at = error, time.monotonic()
            words = msg("{cause} That was not done, and all that came before is kept.", cause=error)
            raise StoreError(words) from None
        self._writes += 1
        if time.monotonic() - self._failed_at > _FAILURE_SECONDS:
            self.write_failure = None

    def _write(self, items: tuple[Item, ...], dropping: str | None) -> None:
        with self._database() as database:
            _put(database, items)
            if dropping:
                database.execute(
                    "DELETE FROM items WHERE owner = ? OR owner LIKE ?", (dropping, f"{dropping}/%")
                )
        if dropping:
            self._erase_log()

    def _erase_log(self) -> None:
        """Empties the write-ahead log, which would otherwise still hold the deleted data."""
        with suppress(sqlite3.Error):
            assert self._connection
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def synced(self) -> None:
        """Waits until all writes so far are on the disk. Callers that wait at the same time share one sync."""
        if self._synced_writes < self._writes:
            try:
                await asyncio.wrap_future(self._sync_thread.submit(self._sync, self._writes))
            except OSError as error:
                # The system may have dropped the data, so a second sync would prove nothing.
                raise SystemExit(f"{self.path}: {_cause(error)}") from None

    def _sync(self, wanted: int) -> None:
        """Runs in the one thread, whose queue orders the callers. A lock on a busy event loop would delay each."""
        if self._sync_error:
            raise self._sync_error
        if self._synced_writes < wanted:
            writes = self._writes
            try:
                sync_file(Path(f"{self.path}-wal"))
            except OSError as error:
                self._sync_error = error
                raise
            self._synced_writes = writes

    def count(self, kind: str) -> int:
        with self._database() as database:
            return int(database.execute("SELECT count(*) FROM items WHERE kind = ?", (kind,)).fetchone()[0])

    def sweep(self) -> None:
        """Deletes expired items, if the file is open."""
        if self._connection:
            with suppress(StoreError), self._database() as database:
                database.execute("DELETE FROM items WHERE expires <= ?", (time.time(),))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _select(database: sqlite3.Connection, kind: str, owner: str, name: str | None = None) -> dict[str, Any]:
    query = "SELECT name, value FROM items WHERE kind = ? AND owner = ? AND (expires IS NULL OR expires > ?)"
    arguments = (kind, owner, time.time(), *([] if name is None else [name]))
    rows = database.execute(query if name is None else f"{query} AND name = ?", arguments)
    return {found: _parsed(value) for found, value in rows}


def _put(database: sqlite3.Connection, items: Iterable[Item]) -> None:
    for kind, owner, name, value, expires in items:
        if value is None:
            database.execute(
                "DELETE FROM items WHERE kind = ? AND owner = ? AND name = ?", (kind, owner, name)
            )
        else:
            row = kind, owner, name, json.dumps(value, default=vars), expires
            database.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", row)


def sync_file(path: Path) -> None:
    with (
        suppress(FileNotFoundError),
        path.open("r+b", 0) as file,
    ):  # with no log, everything is in the database
        os.fsync(file)
        if sys.platform == "darwin":  # on macOS, fsync leaves the data in the drive's own cache
            import fcntl

            with suppress(OSError):  # not every file system supports F_FULLFSYNC
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return None


def _cause(error: Exception) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return msg(
            "Another server is using the same data folder. Stop it, or give this one another folder with --data."
        )
    if name.startswith("SQLITE_FULL") or getattr(error, "errno", None) == errno.ENOSPC:
        return msg("The server’s disk is full.")
    if isinstance(error, OSError | sqlite3.OperationalError):
        cause = quoted(getattr(error, "strerror", None) or error, 100)
        return msg("The server cannot write its data ({cause}).", cause=cause)
    return msg(
        "The server’s data file is damaged, and has been left as it is. Put back a copy, or choose another folder with --data."
    )

"""Shared tables and classes on disk, in SQLite."""

import errno
import json
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from hatred_nb.i18n import Message, msg, quoted
from hatred_nb.screens.shared.server import Item, StoreError

VERSION = 1
FILE_NAME = "hatred.sqlite3"
_APPLICATION = 0x48415452  # "HATR"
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


class SqliteStore:
    """The file is made at first use, and this server then has it to itself.

    A write is with the operating system before it returns, so it outlasts a killed server. It is not forced to
    the disk each time, so a power cut may take the last few moves, though it cannot damage the file.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._complaint = ""

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._open()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            raise self._refusal(_cause(error)) from None

    def _refusal(self, cause: Message) -> StoreError:
        """A page is told the cause, and the terminal the file too."""
        if str(cause) != self._complaint:
            self._complaint = str(cause)
            print(f"{self.path}: {cause}", file=sys.stderr, flush=True)
        return StoreError(cause)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        connection = sqlite3.connect(self.path, timeout=0)
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def pragma(text: str) -> Any:
            return (connection.execute(f"PRAGMA {text}").fetchone() or [None])[0]

        pragma("locking_mode = EXCLUSIVE")
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and (pragma("application_id") != _APPLICATION or pragma("quick_check") != "ok"):
            raise sqlite3.DatabaseError
        if pragma("user_version") > VERSION:
            raise self._refusal(
                msg(
                    "The server’s data was written by a newer hatred-nb. Update it, or choose another folder with --data."
                )
            )
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            pragma(setting)
        connection.executescript(_SCHEMA if is_empty else "BEGIN EXCLUSIVE; COMMIT;")

    def read(self, kind: str, owner: str, name: str | None = None) -> dict[str, Any]:
        if not (self._connection or self.path.exists()):
            return {}
        query = (
            "SELECT name, value FROM items WHERE kind = ? AND owner = ? AND (expires IS NULL OR expires > ?)"
        )
        arguments = (kind, owner, time.time(), *([] if name is None else [name]))
        with self._database() as database:
            rows = database.execute(query if name is None else f"{query} AND name = ?", arguments)
            return {found: json.loads(value) for found, value in rows}

    def write(self, *items: Item, dropping: str | None = None) -> None:
        with self._database() as database:
            for kind, owner, name, value, expires in items:
                if value is None:
                    database.execute(
                        "DELETE FROM items WHERE kind = ? AND owner = ? AND name = ?", (kind, owner, name)
                    )
                else:
                    row = kind, owner, name, json.dumps(value), expires
                    database.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", row)
            if dropping:
                database.execute(
                    "DELETE FROM items WHERE owner = ? OR owner LIKE ?", (dropping, f"{dropping}/%")
                )
        if dropping:
            self._erase_log()

    def _erase_log(self) -> None:
        """What was deleted would linger in the write-ahead log."""
        with suppress(sqlite3.Error):
            assert self._connection
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def count(self, kind: str) -> int:
        with self._database() as database:
            return int(database.execute("SELECT count(*) FROM items WHERE kind = ?", (kind,)).fetchone()[0])

    def sweep(self) -> None:
        """Delete what has expired, if the file is in use."""
        if self._connection:
            with suppress(StoreError), self._database() as database:
                database.execute("DELETE FROM items WHERE expires <= ?", (time.time(),))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _cause(error: Exception) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return msg(
            "Another server is using the same data folder. Stop it, or give this one another folder with --data."
        )
    if name.startswith("SQLITE_FULL") or getattr(error, "errno", None) == errno.ENOSPC:
        return msg("The server’s disk is full, so that was not done. All that came before is kept.")
    if isinstance(error, OSError | sqlite3.OperationalError):
        cause = quoted(getattr(error, "strerror", None) or error, 100)
        return msg(
            "The server cannot write its data ({cause}), so that was not done. All that came before is kept.",
            cause=cause,
        )
    return msg(
        "The server’s data file is damaged, and has been left as it is. Put back a copy, or choose another folder with --data."
    )

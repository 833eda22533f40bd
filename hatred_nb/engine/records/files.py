"""Reads and writes files: the size limit of a saved game, decoding text, and atomic writes."""

from __future__ import annotations

import json
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game
from hatred_nb.engine.house_rules import RuleFunction
from hatred_nb.i18n import msg

MAX_BYTES = 1_000_000
TOO_LARGE = msg("The file is larger than 1 MB, so it cannot be a saved game.")


def load(path: str | os.PathLike[str], *, house_rules: Iterable[RuleFunction] = ()) -> Game:
    """Read a game that ``Game.save`` wrote or a table downloaded.

    ``house_rules`` are the functions that it names, if any. Without them it can be replayed, but not played on.

    >>> game = hn.Game("quick", deal=7)
    >>> game.save("evening.hatred")
    >>> hn.load("evening.hatred") == game
    True
    """
    with Path(path).expanduser().open("rb") as file:
        return Game.from_text(file.read(MAX_BYTES + 1), house_rules=house_rules)


def decoded(data: str | bytes) -> str:
    """Returns a saved game as text, or raises RecordError if it is too large or is neither text nor bytes."""
    if not isinstance(data, str | bytes):
        raise RecordError(msg("A saved game is text, not {kind}.", kind=type(data).__name__))
    if len(data) > MAX_BYTES:
        raise RecordError(TOO_LARGE)
    return data if isinstance(data, str) else decode(data)


def decode(data: bytes) -> str:
    """Returns the text of a file in any encoding that Notepad saves: UTF-8, UTF-16, or a Russian Windows' "ANSI"."""
    encoding = json.detect_encoding(data)  # which of the Unicode encodings, by the first four bytes
    try:
        return data.decode(encoding, errors="strict" if encoding == "utf-8" else "replace")
    except UnicodeDecodeError:
        return data.decode("cp1251", errors="replace")


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()

"""Writes every CSV file of ours, so that a spreadsheet opens it safely and a failed write leaves no partial file."""

import csv
import errno
import io
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TextIO

from hatred_nb.i18n import language_or_default

if TYPE_CHECKING:
    from pandas import DataFrame

Target = str | os.PathLike[str] | TextIO

# Where a cell could begin, even for a spreadsheet that splits lines at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")


class WritesCsv(Protocol):
    def to_csv(self, target: Target, *, lang: str = "en") -> None: ...


class Verbatim(str):
    """Text that must be written unchanged, because it goes back to the program that it came from."""


def write_csv(
    rows: Iterable[Sequence[object]], target: Target, lang: str = "en", *, is_ascii: bool | None = None
) -> None:
    """In Russian a spreadsheet expects semicolons and decimal commas. None and NaN are empty cells.

    A file gets a BOM only if Excel would misread it without. With ``is_ascii``, the rows need not all be held to see that.
    """
    if isinstance(target, str | os.PathLike):
        if is_ascii is None:
            rows = list(rows)
            is_ascii = all(str(value).isascii() for row in rows for value in row)
        with _replacing(target, "utf-8" if is_ascii else "utf-8-sig") as file:
            write_csv(rows, file, lang)
        return
    is_russian = language_or_default(lang) == "ru"
    as_text = lru_cache(10_000)(_as_text)

    def as_cell(value: object) -> object:
        if isinstance(value, float):
            return "" if value != value else str(value).replace(".", ",") if is_russian else value
        return as_text(value) if type(value) is str else value

    writer = csv.writer(target, delimiter=";" if is_russian else ",", lineterminator="\n")
    writer.writerows([value if type(value) is int else as_cell(value) for value in row] for row in rows)


def rows_of(frames: Iterable["DataFrame"]) -> Iterator[Sequence[object]]:
    """The heading, and then the rows of each frame in turn."""
    for number, frame in enumerate(frames):
        columns = (column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items())
        yield from chain([] if number else [list(frame.columns)], zip(*columns, strict=True))


def csv_text(write: Callable[[TextIO], None]) -> str:
    """Returns the file that ``write`` would write, as text for a download."""
    write(buffer := io.StringIO())
    text = buffer.getvalue()
    return text if text.isascii() else "\ufeff" + text


def _as_text(value: str) -> str:
    """Escapes a value such as ``=1+1``, which a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", value)


def is_stream(path: Path) -> bool:
    """Whether the path names a pipe or a device, such as /dev/stdout, which cannot be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def _replacing(path: str | os.PathLike[str], encoding: str) -> Iterator[TextIO]:
    """Yields a temporary file that replaces ``path`` once it is complete. A table may be too large to hold as text."""
    target = Path(path).expanduser()
    if is_stream(target):
        with target.open("w", encoding=encoding, newline="") as stream:
            yield stream
        return
    target = target.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding=encoding, newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # the user's name, not the draft's
    finally:
        if draft.exists():
            draft.unlink()

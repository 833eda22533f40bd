"""Tables as CSV that a spreadsheet opens safely, in files that are whole or not there at all."""

import errno
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TextIO

if TYPE_CHECKING:
    from pandas import DataFrame

Target = str | os.PathLike[str] | TextIO

# Where a cell could begin, even for a spreadsheet that splits lines at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")


class Table(Protocol):
    def to_csv(self, target: Target) -> None: ...


def as_text(value: str) -> str:
    """A spreadsheet would run a name such as ``=1+1`` as a formula."""
    return _FORMULA.sub(r"\1'", value)


def csv_text(table: Table) -> str:
    """For a download: in UTF-8 this is the very file that ``to_csv`` writes."""
    table.to_csv(buffer := io.StringIO())
    text = buffer.getvalue()
    return text if text.isascii() else "\ufeff" + text


def write_csv(frame: "DataFrame", target: Target, first: bool = True) -> None:
    """Text must have been through ``as_text``. A file gets a BOM only if Excel would misread it without."""
    if isinstance(target, str | os.PathLike):
        with open_csv(target, frame.to_csv(index=False).isascii()) as file:
            write_csv(frame, file)
    else:
        frame.to_csv(target, index=False, header=first, lineterminator="\n")


def is_stream(path: Path) -> bool:
    """Whether the path names a pipe or a device, such as /dev/stdout, which cannot be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def open_csv(path: str | os.PathLike[str], is_ascii: bool) -> Iterator[TextIO]:
    """A draft that takes the path's place only once it is whole. A table may be too large to hold as text."""
    target, encoding = Path(path).expanduser(), "utf-8" if is_ascii else "utf-8-sig"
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

"""From a file on disk to its code."""

from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from hatred_nb.engine.records.files import decode
from hatred_nb.i18n import HatredError, msg

_MOST_BYTES = 20_000_000


class Cell(NamedTuple):
    code: str
    may_fail: bool  # it has Jupyter's tag for a cell that shows an error on purpose


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def source_text(data: bytes) -> str:
    """As Python reads it, coding line included. What Python would refuse is read as an editor left it."""
    if b"\0" not in data:  # which would be UTF-16
        with suppress(SyntaxError, UnicodeError, LookupError):
            return decode_source(data)
    return decode(data).lstrip("\ufeff")


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise HatredError(msg("Cannot read {file}. {cause}", file=str(path), cause=error.strerror)) from error
    if len(data) > _MOST_BYTES:
        raise HatredError(msg("{file} is larger than 20 MB.", file=path.name))
    return source_text(data)


def read_cells(path: Path) -> list[Cell]:
    """The code cells of a notebook in any version of the format."""
    import nbformat

    text = read_source(path)
    try:
        return [
            Cell(cell.source, "raises-exception" in cell.metadata.get("tags", ()))
            for cell in nbformat.convert(nbformat.reader.reads(text), 4).cells
            if cell.cell_type == "code"
        ]
    except Exception as error:  # nbformat raises whatever the damage leads to
        raise HatredError(msg("{file} is not a notebook.", file=path.name)) from error


def with_plain_spaces(code: str) -> str:
    """Code that was copied from a web page has no-break spaces, which Python refuses outside strings."""
    try:
        compile(code, "", "exec", dont_inherit=True)
    except SyntaxError:
        return code.replace("\u00a0", " ")
    return code

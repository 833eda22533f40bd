"""From a file on disk to its code."""

import re
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from hatred_nb.engine.records.files import decode
from hatred_nb.i18n import HatredError, msg

_MOST_BYTES = 20_000_000
_CODE_ENDING = re.compile(
    r"\.(py|ipynb)(\.txt|(?<=ipynb)\.json)?\Z", re.IGNORECASE
)  # Notepad and browsers add these
_CODE_PAGES = ("cp866", "cp1251", "cp850", "cp1252")
_RUSSIAN = re.compile("[А-ЯЁ]+|(?:[А-ЯЁ]?[а-яё])+")
_LATIN = re.compile("(?=.*[A-Za-z])(?:[A-ZÀ-ÖØ-Þ]+|(?:[A-ZÀ-ÖØ-Þ]?[a-zß-öø-ÿ])+)")


class Cell(NamedTuple):
    code: str
    may_fail: bool  # it has Jupyter's tag for a cell that shows an error on purpose


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_code(name: str) -> bool:
    return bool(_CODE_ENDING.search(name))


def stem_of(name: str) -> str:
    """``bot`` for ``bot.py``, ``bot.ipynb`` and ``bot.py.txt``."""
    return _CODE_ENDING.sub("", name)


def source_text(data: bytes) -> str:
    """As Python reads it, coding line included. What Python would refuse is read as an editor left it."""
    if b"\0" not in data:  # which would be UTF-16
        with suppress(SyntaxError, UnicodeError, LookupError):
            return decode_source(data)
    return decode(data).lstrip("\ufeff")


def read_source(path: Path, name: str = "") -> str:
    """``name`` is what its author calls the file, if that is not its name on disk."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise HatredError(
            msg("Cannot read {file}. {cause}", file=name or str(path), cause=error.strerror)
        ) from error
    if len(data) > _MOST_BYTES:
        raise HatredError(msg("{file} is larger than 20 MB.", file=name or path.name))
    return source_text(data)


def make_importable(path: Path) -> None:
    """Save a copy of a module again in UTF-8, if Python would refuse its encoding."""
    text = read_source(path)
    with suppress(SyntaxError, UnicodeError, LookupError):
        if decode_source(path.read_bytes()) == text:
            return
    path.write_bytes(re.sub(r"\A((?:.*\n)??)[ \t]*#.*coding[:=].*", r"\1#", text).encode())


def read_cells(path: Path) -> list[Cell]:
    return cells_of(read_source(path), path.name)


def cells_of(text: str, name: str) -> list[Cell]:
    """The code cells of a notebook in any version of the format."""
    import nbformat

    try:
        return [
            Cell(cell.source, "raises-exception" in cell.metadata.get("tags", ()))
            for cell in nbformat.convert(nbformat.reader.reads(text), 4).cells
            if cell.cell_type == "code"
        ]
    except Exception as error:  # nbformat raises whatever the damage leads to
        raise HatredError(msg("{file} is not a notebook.", file=name)) from error


def file_name(raw: bytes) -> str:
    """A name from a zip or a disk that does not say its encoding: UTF-8, or else the likeliest Windows code page."""
    with suppress(UnicodeError):
        return raw.decode()
    return max((raw.decode(page, errors="replace") for page in _CODE_PAGES), key=_likeness_to_words)


def _likeness_to_words(text: str) -> int:
    """The length of the words that are wholly Russian, or Latin with some plain letters among the accented ones."""
    words = re.findall(r"[^\x00-@\[-`{-\x7f]+", text)
    return sum(len(word) for word in words if _RUSSIAN.fullmatch(word) or _LATIN.fullmatch(word))


def with_plain_spaces(code: str) -> str:
    """Code that was copied from a web page has no-break spaces, which Python refuses outside strings."""
    try:
        compile(code, "", "exec", dont_inherit=True)
    except SyntaxError:
        return code.replace("\u00a0", " ")
    return code

"""Telling an author where their code failed."""

import traceback

from hatred_nb.i18n import HatredError, Phrase, msg, quoted


def failure(place: str, error: BaseException, lines_skipped: int = 0) -> HatredError:
    """``place`` names the file or the cell that was being run."""
    line = _line(error) + lines_skipped
    return HatredError(msg("{file}, line {line}: {cause}", file=place, line=line, cause=cause_of(error)))


def cause_of(error: BaseException) -> Phrase | str:
    return error if isinstance(error, HatredError) else quoted(f"{type(error).__name__}: {error}", 300)


def _line(error: BaseException) -> int:
    """The author's code is the outermost module in the traceback. With none there, it did not compile."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = next((frame.filename for frame in frames if frame.name == "<module>"), None)
    lines = [frame.lineno for frame in frames if frame.filename == theirs]
    return (lines[-1] if lines else getattr(error, "lineno", None)) or 1

"""A teacher's lessons, from a Python file or a notebook. The file runs as ordinary Python."""

import json
import os
import traceback
from pathlib import Path

from hatred_nb.engine.records.files import decode
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import Lesson, collecting

LESSONS_VARIABLE = "HATRED_LESSONS"  # how the server tells each kernel of the file
_MOST_BYTES = 20_000_000


def served_lessons() -> list[Lesson]:
    """The lessons of ``hatred play --lessons``, or none."""
    try:
        return load_lessons(Path(os.environ[LESSONS_VARIABLE]))
    except (KeyError, HatredError):
        return []


def load_lessons(path: Path) -> list[Lesson]:
    """Every lesson that the file makes. Of two with one name, the later stays."""
    namespace: dict[str, object] = {"__name__": "lessons", "__file__": str(path)}
    with collecting() as made:
        for place, source in _sources(path):
            try:
                exec(compile(source, place, "exec"), namespace)
            except (Exception, SystemExit) as error:
                raise _failure(place, error) from error
    lessons = {lesson.name: lesson for lesson in made}
    if not lessons:
        raise HatredError(msg("{file} makes no hn.Lesson.", file=path.name))
    for name in lessons.keys() & OUR_LESSONS.keys():
        raise HatredError(
            msg("One of our lessons is called “{name}” too. Give yours another name=.", name=name)
        )
    return list(lessons.values())


def _sources(path: Path) -> list[tuple[str, str]]:
    """Each piece of code, with what to call it in an error."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise HatredError(msg("{file} is larger than 20 MB.", file=path.name))
        text = decode(path.read_bytes()).removeprefix("\ufeff").replace("\u00a0", " ")
    except OSError as error:
        raise HatredError(msg("Cannot read {file}. {cause}", file=str(path), cause=error.strerror)) from error
    if path.suffix.lower() != ".ipynb":
        return [(path.name, text)]
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        raise HatredError(msg("{file} is not a notebook.", file=path.name)) from error
    return [(f"{path.name} [{number}]", _without_magics(cell)) for number, cell in enumerate(cells, 1)]


def _without_magics(cell: str) -> str:
    return "\n".join("" if line.startswith(("%", "!")) else line for line in cell.splitlines())


def _failure(place: str, error: BaseException) -> HatredError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == place]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    cause: Phrase | str = (
        error if isinstance(error, HatredError) else quoted(f"{type(error).__name__}: {error}", 300)
    )
    return HatredError(msg("{file}, line {line}: {cause}", file=place, line=line or 1, cause=cause))

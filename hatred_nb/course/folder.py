"""The files of a course, and writing those that its folder lacks."""

import os
import secrets
from pathlib import Path

from hatred_nb.course.assignments import source_notebook
from hatred_nb.course.texts import template
from hatred_nb.engine.records.files import write_atomically
from hatred_nb.i18n import HatredError, msg
from hatred_nb.server.jupyter_apps import notebooks_folder

WEEKS = ("week1", "week2", "week3")
GUIDE = "GUIDE.md"
SECRET = "source/secret-seed.txt"

# The notebooks that the class works through, each with its Russian twin.
UNIT = {
    "01-rules.ipynb": "02-rules-ru.ipynb",
    "06-statistics.ipynb": "06-statistics-ru.ipynb",
    "07-write-a-bot.ipynb": "07-write-a-bot-ru.ipynb",
    "08-how-the-computer-thinks.ipynb": "08-how-the-computer-thinks-ru.ipynb",
    "09-two-styles.ipynb": "09-two-styles-ru.ipynb",
}


def course_files(lang: str) -> dict[str, str]:
    """The text of each file by its path in the course, with a new secret seed."""
    files = {name: template(name, lang) for name in (GUIDE, "nbgrader_config.py")}
    files[SECRET] = f"{secrets.token_hex(16)}\n"
    for week in WEEKS:
        files[f"source/{week}/{week}.ipynb"] = source_notebook(week, lang)
        files[f"source/{week}-checks.py"] = template(f"{week}-checks.py", lang)
    for name in UNIT.values() if lang == "ru" else UNIT:
        files[f"notebooks/{name}"] = (notebooks_folder() / name).read_text(encoding="utf-8")
    return files


def write_course(folder: Path, lang: str) -> list[str]:
    """Write each missing file, and return the names of those that are there already and differ from ours.

    Not even an untouched file is renewed, since a class may be in the middle of that assignment.
    """
    kept = []
    try:
        for name, text in course_files(lang).items():
            path = folder / name
            if not os.path.lexists(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, text)
            elif name != SECRET and not (path.is_file() and path.read_bytes() == text.encode()):
                kept.append(name)
    except OSError as error:
        raise HatredError(
            msg("Cannot write the course in {folder}. {cause}", folder=str(folder), cause=str(error.strerror))
        ) from error
    return kept

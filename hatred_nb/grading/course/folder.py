"""``hatred course``: builds a course's files from the templates, and writes those that its folder lacks."""

import os
import re
import secrets
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4

from hatred_nb.engine.records.files import write_atomically
from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons import notebooks_folder

_BOTH = re.compile(r"<<\n?(?P<en>.*?)\s\|\|\s(?P<ru>.*?)\n?>>", re.DOTALL)


def template(name: str, lang: str) -> str:
    """Returns a template in one language. Templates hold both, as ``<<English || Русский>>``, around one copy
    of the code.
    """
    text = resources.files("hatred_nb.grading.course").joinpath("templates", name).read_text(encoding="utf-8")
    return _BOTH.sub(lambda both: both[lang], text)


_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_HIDDEN = """\
### BEGIN HIDDEN TESTS
hn.exercise("{name}", file="source/{week}-checks.py").require({answer})
### END HIDDEN TESTS
"""


def source_notebook(week: str, lang: str) -> str:
    """Returns an assignment's source notebook, with nbgrader's metadata.

    Its template lists cells. Each has one of these keys:

    - ``text``: Markdown.
    - ``given``: code that the student cannot change.
    - ``show``: code for the student to try, which the grader does not run.
    - ``answer``: code with a solution in it. ``name`` is the function that it defines.
    - ``examples``: the visible part of a test, worth ``points``. Its hidden part gives the latest answer
      to the exercise ``name`` in the week's checks.
    """
    cells, answer = [], ""
    for number, cell in enumerate(tomllib.loads(template(f"{week}.toml", lang))["cell"], 1):
        if "text" in cell:
            cells.append(v4.new_markdown_cell(cell["text"].strip()))
        elif "answer" in cell:
            answer = cell["name"]
            cells.append(_code(cell["answer"], answer, solution=True, locked=False))
        elif "examples" in cell:
            hidden = _HIDDEN.format(name=cell["name"], week=week, answer=answer)
            cells.append(
                _code(hidden + cell["examples"], f"test_{cell['name']}", grade=True, points=cell["points"])
            )
        elif "show" in cell:
            cells.append(v4.new_code_cell(cell["show"].strip(), metadata={"tags": ["skip-execution"]}))
        else:
            cells.append(_code(cell["given"], f"given_{number}"))
        cells[-1].id = f"{week}-{number}"
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata=metadata))}\n"


def _code(source: str, grade_id: str, **marks: object) -> Any:
    plain = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    return v4.new_code_cell(source.strip(), metadata={"nbgrader": {**plain, "grade_id": grade_id, **marks}})


WEEKS = ("week1", "week2", "week3")
GUIDE = "GUIDE.md"
SECRET = "source/secret-seed.txt"

# The notebooks that the class works through, each with its Russian version.
UNIT = {
    "01-rules.ipynb": "02-rules-ru.ipynb",
    "06-statistics.ipynb": "06-statistics-ru.ipynb",
    "07-write-a-bot.ipynb": "07-write-a-bot-ru.ipynb",
    "08-how-the-computer-thinks.ipynb": "08-how-the-computer-thinks-ru.ipynb",
    "09-two-styles.ipynb": "09-two-styles-ru.ipynb",
    "12-invent-a-rule.ipynb": "12-invent-a-rule-ru.ipynb",
}


def course_files(lang: str) -> dict[str, str]:
    """Returns the text of each file by its path in the course, with a new secret seed."""
    files = {name: template(name, lang) for name in (GUIDE, "nbgrader_config.py")}
    files[SECRET] = f"{secrets.token_hex(16)}\n"
    for week in WEEKS:
        files[f"source/{week}/{week}.ipynb"] = source_notebook(week, lang)
        files[f"source/{week}-checks.py"] = template(f"{week}-checks.py", lang)
    for name in UNIT.values() if lang == "ru" else UNIT:
        files[f"notebooks/{name}"] = (notebooks_folder() / name).read_text(encoding="utf-8")
    return files


def write_course(folder: Path, lang: str) -> list[str]:
    """Writes each missing file, and returns the names of the existing files that differ from ours.

    No existing file is replaced, even an unedited one, since a class may be in the middle of that assignment.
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

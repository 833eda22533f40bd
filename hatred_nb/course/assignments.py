"""An assignment's source notebook, with the metadata that nbgrader goes by.

A template lists cells. Each has one of these keys:

- ``text``: Markdown.
- ``given``: code that the student cannot change.
- ``show``: code for her to look at and play with, which the grader does not run.
- ``answer``: code with a solution in it. ``name`` is the function that it defines.
- ``examples``: the visible part of a test, worth ``points``. Its hidden part gives the latest answer
  to the exercise ``name`` in the week's checks.
"""

import tomllib
from typing import Any

import nbformat
from nbformat import v4

from hatred_nb.course.texts import template

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_HIDDEN = """\
### BEGIN HIDDEN TESTS
hn.exercise("{name}", file="source/{week}-checks.py").require({answer})
### END HIDDEN TESTS
"""


def source_notebook(week: str, lang: str) -> str:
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

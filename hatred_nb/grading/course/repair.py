"""Restores the cells and metadata that nbgrader needs in a student's notebook, however it was edited."""

import copy
from typing import Any

from nbformat import v4

from hatred_nb.i18n import Phrase, msg

SKIP = "skip-execution"


def role_of(cell: Any) -> str:
    """Returns "answer", "test", "given" or "" for a cell of the released notebook or of a repaired one."""
    marks = cell.metadata.get("nbgrader", {})
    return (
        "answer"
        if marks.get("solution")
        else "test"
        if marks.get("grade")
        else "given"
        if marks.get("locked")
        else ""
    )


def plain_cell(kind: str, source: str, number: int, tags: tuple[str, ...] = ()) -> Any:
    new = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}.get(kind, v4.new_raw_cell)
    return new(source, id=f"cell-{number}", metadata={"tags": list(tags)} if tags else {})


def _is_copy_of(cell: Any, released: Any) -> bool:
    """Returns whether a cell is a copy of the released one. Some editors drop metadata, so it also compares id and
    text.
    """
    marks = cell.metadata.get("nbgrader")
    if isinstance(marks, dict) and marks.get("grade_id"):
        return bool(marks["grade_id"] == released.metadata.nbgrader.grade_id)
    return bool(cell.get("id") == released.get("id", "") or cell.source == released.source)


def answered(notebook: Any, assignment: Any) -> int:
    """Returns how many of the answer cells have been changed."""
    answers = [each for each in assignment.cells if role_of(each) == "answer"]
    return sum(
        any(_is_copy_of(cell, each) and cell.source != each.source for cell in notebook.cells)
        for each in answers
    )


def repaired(notebook: Any, assignment: Any) -> tuple[Any, list[Phrase]]:
    """Returns a notebook with each of the assignment's graded or locked cells once and all of the student's code,
    and notes for the teacher.
    """
    hers, cells = notebook.cells, list[Any]()
    for number, cell in enumerate(hers):
        cells.append(
            plain_cell(cell.cell_type, cell.source, number, (SKIP,) * (SKIP in cell.metadata.get("tags", ())))
        )
    originals = {id(plain): cell for plain, cell in zip(cells, hers, strict=True)}
    copied, missing, after = [], [], -1
    for released in (each for each in assignment.cells if "nbgrader" in each.metadata and role_of(each)):
        ours, role, name = copy.deepcopy(released), role_of(released), released.metadata.nbgrader.grade_id
        found = [
            index
            for index, cell in enumerate(cells)
            if id(cell) in originals and _is_copy_of(originals[id(cell)], released)
        ]
        if not found:
            missing.append(name)
            cells.insert(len(cells) if role == "test" else after + 1, ours)
            after += role != "test"
            continue
        copied += [name] if len(found) > 1 and role == "answer" else []
        after = next(
            (index for index in found if role == "answer" and cells[index].source != released.source),
            found[0],
        )
        if role == "answer" or cells[after].source == released.source:
            ours.source = cells[after].source
            del originals[id(cells[after])]
            cells[after] = ours
        else:  # keep the student's edited copy of a locked cell too, since it may add an import
            cells.insert(after + (role == "test"), ours)
            after += 1
    notes: list[Phrase] = []
    if copied:
        notes.append(msg("These answer cells were copied or split: {names}.", names=", ".join(copied)))
    if missing:
        notes.append(msg("These cells were missing, and were put back: {names}.", names=", ".join(missing)))
    return v4.new_notebook(cells=cells, metadata=assignment.metadata), notes

"""Runs a student's notebook and its tests, so that a mistake in another cell does not fail a right answer."""

import ast
import builtins
import io
import os
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from textwrap import wrap
from types import ModuleType
from typing import Any, NamedTuple

import hatred_nb
from hatred_nb.i18n import say
from hatred_nb.usercode.loading import Cell, Failure
from hatred_nb.usercode.student_process import Files, Limits, StudentProcess, failure, state
from hatred_nb.usercode.worker import Interrupted, interruptible

# The tags that a cell can have here, in addition to the roles "given", "answer" and "test".
STUB = "stub"  # the cell is an answer cell with its released text
UNTOUCHED = "untouched"  # the cell has the text of some released cell
_SKIPPED = "skip-execution"
_BY_STATEMENT = "by statement"
_MAX_PRINTED = 20_000
_MAX_SHOWN = 20


class CellResult(NamedTuple):
    outputs: list[dict[str, Any]]  # in nbformat's form
    has_failed: bool
    was_stopped: Failure | None = None  # set if a limit stopped the cell


def run_notebook(
    cells: Sequence[Cell], files: Files, limits: Limits, course: Path
) -> tuple[dict[int, CellResult], list[Failure]]:
    """Runs the cells. Returns each cell's result by its number, and the warnings for the teacher.

    A test that fails is tried again in each of the other orders, in a new process, and counts if it passes in any.
    """
    results: dict[int, CellResult] = {}
    tried: set[tuple[Cell, ...]] = set()
    with StudentProcess(files, limits) as process:
        for order in _orders(cells):
            todo, others = [], list[Cell]()
            for cell in order:
                if "test" not in cell.tags:
                    if cell.number in results and results[cell.number].has_failed:
                        cell = cell._replace(tags=(*cell.tags, _BY_STATEMENT))
                    others.append(cell)
                    todo.append(cell)
                elif (*others, cell) not in tried and _is_worth_a_try(results.get(cell.number)):
                    tried.add((*others, cell))
                    todo.append(cell)
            while results and todo and "test" not in todo[-1].tags:
                todo.pop()
            for cell, result in zip(
                todo, process.run_cells(todo, partial(_run, course)) if todo else (), strict=True
            ):
                ran = (
                    result
                    if isinstance(result, CellResult)
                    else CellResult([_error("", [say(result or "")])], True, result)
                )
                if cell.number not in results or ("test" in cell.tags and not ran.has_failed):
                    results[cell.number] = ran
    return results, [*(ran.was_stopped for ran in results.values() if ran.was_stopped), *process.warnings]


def _is_worth_a_try(earlier: CellResult | None) -> bool:
    return not earlier or (earlier.has_failed and not earlier.was_stopped)


def _orders(cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    """Returns the orders in which to try the cells: as they are, with the tests last, and without the student's
    added cells.
    """
    # An answer that is still a stub runs first, or it would undo one that the student wrote above it.
    cells = sorted(cells, key=lambda cell: STUB not in cell.tags)
    yield [cell for cell in cells if _SKIPPED not in cell.tags]
    # JupyterLab runs a skipped cell like any other, so the student may have put part of an answer in one.
    yield sorted(
        (cell for cell in cells if not {_SKIPPED, UNTOUCHED} <= {*cell.tags}),
        key=lambda cell: "test" in cell.tags,
    )
    yield [cell for cell in cells if {"given", "answer", "test"} & {*cell.tags}]


def _error(name: str, lines: list[str]) -> dict[str, Any]:
    return {"output_type": "error", "ename": name, "evalue": "", "traceback": lines}


# The rest runs in the worker.


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if (room := _MAX_PRINTED - self.tell()) > 0:
            super().write(text[:room])
        return len(text)

    def close(self) -> None:
        pass


_given_modules: dict[str, ModuleType] = {}
_test_names: dict[str, Any] = {}


def _run(course: Path, cell: Cell) -> CellResult:
    from IPython.utils.capture import capture_output

    assert state.program
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    names, printed, last, stopped = vars(state.program.module), _Printed(), [], None
    before = names.copy()
    # Standard error is captured as standard output, since nbgrader gives no marks to a test that writes to it.
    with (
        capture_output(stdout=False, stderr=False) as shown,
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        try:
            with interruptible:
                if _BY_STATEMENT in cell.tags:
                    _run_each_statement(cell)
                elif "test" not in cell.tags:
                    state.program.run(cell)
                elif (
                    value := _run_test(cell, course)
                ) is not None:  # nbgrader reads a test's numeric result as partial credit
                    last = [{"output_type": "execute_result", "data": {"text/plain": repr(value)}}]
        except BaseException as error:
            found = failure(error)
            stopped = found if isinstance(error, Interrupted) else None
            last = [
                _error(
                    type(error).__name__, getattr(error, "_render_traceback_", lambda: wrap(say(found), 90))()
                )
            ]
    if "given" in cell.tags:
        _given_modules.update(
            {
                name: each
                for name, each in names.items()
                if type(each) is ModuleType and before.get(name) is not each
            }
        )
    outputs: list[dict[str, Any]] = [
        {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}
    ] * bool(printed.tell())
    outputs += [
        {"output_type": "display_data", "data": _showable(each.data)} for each in shown.outputs[:_MAX_SHOWN]
    ]
    return CellResult(outputs + last, any(each["output_type"] == "error" for each in last), stopped)


def _showable(data: dict[str, Any]) -> dict[str, str]:
    """Keeps only text and pictures of an output, since the teacher opens the page and it must run no script."""
    kept = {"text/plain": str(data.get("text/plain", ""))[:_MAX_PRINTED]}
    if picture := data.get("image/png"):
        kept["image/png"] = b64encode(picture).decode() if isinstance(picture, bytes) else str(picture)
    return kept


def _run_each_statement(cell: Cell) -> None:
    """Reruns a failed cell statement by statement, ignoring errors, so that answers below a failing line get defined."""
    assert state.program
    for statement in ast.parse(state.program.shell.transform_cell(cell.code)).body:
        with suppress(Exception, SystemExit):
            exec(
                compile(ast.Module([statement], []), f"<cell {cell.number}>", "exec"),
                vars(state.program.module),
            )


def _run_test(cell: Cell, course: Path) -> object:
    """Runs a test on a copy of the student's names, without those that hide a builtin or one of the
    assignment's modules.
    """
    assert state.program
    hers = vars(state.program.module).items()
    _test_names.update(
        {name: value for name, value in hers if callable(value) or not hasattr(builtins, name)},
        **_given_modules,
    )
    code = ast.parse(state.program.shell.transform_cell(cell.code))
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exercise = hatred_nb.exercise

    def exercise_of_the_course(name: str, *, file: str | None = None) -> object:
        """Replaces ``hn.exercise`` during a test. It may read the hidden tests, and finds them from any working
        folder.
        """
        with state.own_work():
            return exercise(name, file=file and course / file)

    vars(hatred_nb)["exercise"] = exercise_of_the_course
    try:
        exec(compile(code, "<test>", "exec"), _test_names)
        return (
            eval(compile(ast.Expression(last.value), "<test>", "eval"), _test_names)
            if isinstance(last, ast.Expr)
            else None
        )
    finally:
        vars(hatred_nb)["exercise"] = exercise

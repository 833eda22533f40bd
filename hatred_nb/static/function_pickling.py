"""Pickles functions for another version of Python. Bytecode differs between versions, so the source is sent instead."""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from hatred_nb.i18n import HatredError, msg

_Function = ast.FunctionDef | ast.Lambda
_Reduced = tuple[Callable[..., CodeType], tuple[str, tuple[str, ...]]]

_generated: dict[CodeType, str | bytes] = {}


def record_generated_code() -> None:
    """Starts recording the source given to ``exec`` and ``eval``, which is how dataclasses create their methods."""
    latest: Any = None

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal latest
        if event == "compile":
            latest = arguments[0]
        elif (
            event == "exec"
            and getattr(arguments[0], "co_filename", "") == "<string>"
            and isinstance(latest, str | bytes)
        ):
            codes = [arguments[0]]
            for code in codes:
                _generated[code] = latest
                codes += [part for part in code.co_consts if isinstance(part, CodeType)]

    sys.addaudithook(on_event)


def reduce_code(code: CodeType) -> _Reduced:
    """Returns the pickler's reduction of a code object. It holds the function's own source, and no more of its file."""
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)) or _generated.get(code, ""))
    except SyntaxError:
        tree = ast.parse("")
    nodes = [node for node in ast.walk(tree) if isinstance(node, _Function) and _is_source(node, code)]
    if not nodes:
        raise HatredError(msg("The source of the function {name} cannot be found.", name=code.co_qualname))
    node = nodes[-1]  # of nested matches, the last is the innermost
    # Strip decorators, defaults and annotations from the source, since they have been evaluated already.
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.decorator_list, node.returns, node.name = [], None, "_function"
    return code_from, (ast.unparse(node), code.co_freevars)


def _is_source(node: _Function, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = (node.decorator_list[0] if node.decorator_list else node).lineno
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    start, end = (node.body.lineno, node.body.col_offset), (node.body.end_lineno, node.body.end_col_offset)
    return (code.co_name, code.co_firstlineno) == ("<lambda>", node.lineno) and all(
        start <= begins and ends <= end for begins, ends in _spans(code)
    )


def _spans(code: CodeType) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for line, last_line, column, last_column in code.co_positions():
        if line and last_line and column is not None and last_column:
            yield (line, column), (last_line, last_column)


def code_from(source: str, free: tuple[str, ...]) -> CodeType:
    """Compiles a function's source inside a function that has its free variables, so that it fits its closure."""
    around = ast.parse(f"def around({', '.join(free)}): pass")
    assert isinstance(around.body[0], ast.FunctionDef)
    around.body[0].body = ast.parse(source).body
    code = compile(around, "<lessons>", "exec", dont_inherit=True)
    for _ in range(2):
        code = next(part for part in code.co_consts if isinstance(part, CodeType))
    return code

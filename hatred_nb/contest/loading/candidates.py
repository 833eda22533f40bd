"""Which names of a program might be its bot, judged from the text before any of it runs."""

import ast
from collections.abc import Collection

from hatred_nb.usercode.programs.names import FUNCTIONS, Globals, chain_of

_MAKERS = {"partial", "as_bot", "load", "loads"}


def candidates(known: Globals, helpers: Collection[str]) -> list[str]:
    """Functions of two arguments, classes with such a method, and whatever is made from those."""
    found = [name for name, node in known.definitions.items() if _is_like_a_bot(node)]
    makers = {name for name, node in known.definitions.items() if _may_make_a_bot(node, known)} | _MAKERS
    while more := [
        name
        for name, values in known.values.items()
        if name not in found and any(_may_be_a_bot(value, found, makers, known, helpers) for value in values)
    ]:
        found += more
    return [name for name in found if not name.startswith("_")]


def has_a_bots_arguments(known: Globals) -> bool:
    """Whether something takes ``(view, rng)`` by those very names, or comes from ``as_bot``."""
    nodes = [
        *known.definitions.values(),
        *(value for values in known.values.values() for value in values if value),
    ]
    return any(
        [each for each in _arguments(part) if each != "self"][:2] == ["view", "rng"]
        or _called(part) == "as_bot"
        for node in nodes
        for part in ast.walk(node)
    )


def _arguments(node: ast.AST) -> list[str]:
    return (
        [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        if isinstance(node, FUNCTIONS)
        else []
    )


def _called(node: ast.AST) -> str:
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def _is_like_a_bot(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef):
        return bool(node.bases) or any(
            _is_like_a_bot(each) for each in node.body if getattr(each, "name", "") != "__init__"
        )
    if not isinstance(node, FUNCTIONS):
        return False
    return len(_arguments(node)) >= 2 or bool(node.args.vararg or getattr(node, "decorator_list", ()))


def _may_make_a_bot(node: ast.AST, known: Globals) -> bool:
    if isinstance(node, ast.ClassDef):
        return _is_like_a_bot(node)
    returned = [part.value for part in ast.walk(node) if isinstance(part, ast.Return) and part.value]
    roots = {getattr(chain_of(value)[0], "id", "") for value in returned}
    return bool(roots & known.definitions.keys()) or any(
        part is not node and (_is_like_a_bot(part) or _called(part) in _MAKERS) for part in ast.walk(node)
    )


def _may_be_a_bot(
    value: ast.expr | None, found: list[str], makers: set[str], known: Globals, helpers: Collection[str]
) -> bool:
    if value is None:
        return False
    root = chain_of(value)[0]
    if not isinstance(root, ast.Name):
        return _is_like_a_bot(value)
    if any(origin.partition(".")[0] in helpers for origin in known.origins(root.id)):
        return True
    return bool({root.id, _called(value)} & makers) if isinstance(value, ast.Call) else root.id in found

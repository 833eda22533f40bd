"""Which names a statement sets and reads, and what the names of a whole program stand for."""

import ast
import builtins
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Names(NamedTuple):
    binds: set[str]
    reads_now: set[str]  # while the statement runs
    reads_later: set[str]  # when a function that it defines is called
    binds_later: set[str]  # by ``global``


def names_of(node: ast.stmt) -> Names:
    try:
        table = symtable.symtable(ast.unparse(node), "", "exec")
    except (RecursionError, SyntaxError):  # as for a sum of hundreds of terms
        stored = set(values_of(own_parts(node))) | ({node.name} if isinstance(node, DEFINITIONS) else set())
        return Names(stored, names_in(node), names_in(node), set())
    top = table.get_symbols()
    names = Names(
        {symbol.get_name() for symbol in top if symbol.is_assigned() or symbol.is_imported()},
        {symbol.get_name() for symbol in top if symbol.is_referenced()},
        set(),
        set(),
    )
    names.reads_now.update(
        part.target.id
        for part in own_parts(node)
        if isinstance(part, ast.AugAssign) and isinstance(part.target, ast.Name)
    )
    _add_inner(table, names, is_later=False)
    if isinstance(node, ast.For):  # its own counter, and not that of some earlier loop
        names.reads_now.difference_update(names_in(node.target) - names_in(node.iter))
    if not isinstance(node, DEFINITIONS):  # it may call its own lambdas at once
        names.reads_now.update(names.reads_later)
    return names


def _add_inner(table: symtable.SymbolTable, names: Names, is_later: bool) -> None:
    for inner in table.get_children():
        is_class = inner.get_type() == "class"
        is_comprehension = ".0" in inner.get_identifiers() and inner.get_name() != "genexpr"
        later = is_later or not (is_class or is_comprehension)
        for symbol in inner.get_symbols():
            if symbol.is_global() or (is_class and symbol.is_referenced()):
                (names.reads_later if later else names.reads_now).add(symbol.get_name())
            if symbol.is_declared_global() and symbol.is_assigned():
                names.binds_later.add(symbol.get_name())
        _add_inner(inner, names, later)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """As ``ast.walk``, but for the bodies of the functions that it defines."""
    waiting = [node]
    while waiting:
        yield (part := waiting.pop())
        is_function = isinstance(part, FUNCTIONS)
        children = (
            [vars(part)["args"], *getattr(part, "decorator_list", ())]
            if is_function
            else ast.iter_child_nodes(part)
        )
        waiting += reversed(list(children))


def values_of(parts: Iterable[ast.AST]) -> dict[str, list[ast.expr | None]]:
    """What each name is given in one scope. None stands for a value that cannot be read off, as in a loop."""
    values: dict[str, list[ast.expr | None]] = defaultdict(list)
    known: dict[ast.AST, ast.expr | None] = {}
    for part in parts:
        if isinstance(part, ast.Assign):
            known |= dict.fromkeys(part.targets, part.value)
        elif isinstance(part, ast.AnnAssign | ast.NamedExpr):
            known[part.target] = part.value
        elif isinstance(part, ast.AugAssign):
            known[part.target] = ast.Constant(0)  # it is still the thing that it was
        elif isinstance(part, ast.withitem) and part.optional_vars:
            known[part.optional_vars] = part.context_expr
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            values[part.id].append(known.get(part))
    return values


def chain_of(node: ast.expr) -> tuple[ast.expr, list[str]]:
    """``a.b[0].c()`` as the expression ``a`` and the steps ``b``, ``[]``, ``c``, ``()``."""
    steps = []
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        steps.append(
            node.attr if isinstance(node, ast.Attribute) else "()" if isinstance(node, ast.Call) else "[]"
        )
        node = node.func if isinstance(node, ast.Call) else node.value
    return node, steps[::-1]


class Globals:
    """The top-level names of a program."""

    def __init__(self, nodes: list[ast.stmt]) -> None:
        everything = [part for node in nodes for part in ast.walk(node)]
        top = [part for node in nodes for part in own_parts(node)]
        self.values = values_of(top)
        self.definitions = {part.name: part for part in top if isinstance(part, DEFINITIONS)}
        self.functions = {part.name for part in everything if isinstance(part, ast.FunctionDef)}
        self.owners = {
            name
            for part in everything
            if isinstance(part, ast.Attribute) and (name := getattr(part.value, "id", ""))
        }
        self._origins: dict[str, list[str]] = defaultdict(list)
        self._starred: list[str] = []
        for part in everything:
            if isinstance(part, ast.Import | ast.ImportFrom):
                self._note(part)

    def _note(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                top = alias.name.partition(".")[0]
                self._origins[alias.asname or top].append(alias.name if alias.asname else top)
            elif alias.name == "*":
                self._starred.append(node.module or "")
            else:
                self._origins[alias.asname or alias.name].append(f"{node.module or ''}.{alias.name}")

    def origins(self, name: str) -> list[str]:
        """The full names of what an imported name may stand for, such as ``numpy.random``."""
        if name in self._origins:
            return self._origins[name]
        is_known = (
            name in self.values or name in self.definitions or hasattr(builtins, name) or name == "display"
        )
        return [] if is_known else [f"{module}.{name}" for module in self._starred]


def imported_by(node: ast.AST) -> set[str]:
    """The top-level modules."""
    if isinstance(node, ast.ImportFrom):
        return {(node.module or "").partition(".")[0]}
    return {alias.name.partition(".")[0] for alias in node.names} if isinstance(node, ast.Import) else set()

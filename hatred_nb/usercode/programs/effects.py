"""What a piece of code may change, judged from its text. In doubt, it is taken to change things."""

import ast
import re
from collections.abc import Iterable, Iterator

from hatred_nb.usercode.programs.names import FUNCTIONS, Globals, chain_of, own_parts, values_of

# These stand beside the names of variables.
REACHED = "<whatever it can reach>"
PYTHON = "<Python's own settings, or anything else>"
FILES = "<files>"
CHANCE = "<the shared random generators>"
EVERY_NAME = "<every name>"
DEFINED = "<the classes and functions, which a pickle may name>"

# Their settings bear only on what is shown.
SHOWING = {"matplotlib", "pylab", "seaborn", "plotly", "IPython", "ipywidgets", "pandas", "tqdm", "pprint"}
# Calling these leaves nothing behind, but for what the patterns below catch.
_QUIET = SHOWING | {
    *("hatred_nb", "numpy", "scipy", "sklearn", "math", "statistics", "fractions", "itertools", "functools"),
    *("collections", "operator", "copy", "dataclasses", "typing", "enum", "abc", "re", "string", "textwrap"),
    *(
        "time",
        "timeit",
        "datetime",
        "json",
        "csv",
        "pickle",
        "pathlib",
        "random",
        "nose",
        "pytest",
        "unittest",
    ),
    *("doctest", "argparse", "warnings", "logging", "inspect", "traceback", "heapq", "bisect"),
}
_QUIET_FUNCTIONS = ("os.path.", "sys.exit", "sys.stdout.", "sys.stderr.")
_SHARED_CHANCE = re.compile(r"(numpy\.)?random(\.(?!Random|SystemRandom|default_rng|Generator)|$)")
_WRITES = re.compile(r"write.*|save(?!fig).*|dump|to_(csv|json|pickle)|mkdir|touch|unlink|rename")
_READS = re.compile(r"open|.*load.*|read.*|.*from(file|txt)|exists|i?glob")
_CHANGES_ITS_ARGUMENT = re.compile(
    r"shuffle|next|setattr|delattr|setitem|copyto|put|fill_diagonal|at|heap.+|insort.*"
)
_UNPICKLES = re.compile(r"(pickle|cloudpickle|dill|joblib|torch)\.loads?")
_LOOKS_UP_NAMES = {"globals", "vars", "locals", "eval", "exec"}
_READING_METHODS = {
    *("get", "items", "keys", "values", "index", "count", "copy", "most_common", "total", "union"),
    *("intersection", "difference", "issubset", "join", "format", "split", "strip", "lower", "upper"),
    *("startswith", "endswith", "replace", "sum", "mean", "std", "min", "max", "argmax", "argmin", "dot"),
    *("any", "all", "astype", "reshape", "tolist", "item", "view", "is_legal", "to_frame", "estimate"),
}
_CHANGING_METHODS = {
    "append",
    "extend",
    "insert",
    "pop",
    "remove",
    "clear",
    "update",
    "add",
    "setdefault",
    "sort",
}
_NEW_THINGS = (
    ast.Constant,
    ast.JoinedStr,
    ast.List,
    ast.Dict,
    ast.Set,
    ast.Tuple,
    ast.BinOp,
    ast.UnaryOp,
    ast.Compare,
)
_COMPREHENSIONS = (ast.ListComp, ast.DictComp, ast.SetComp)
_MAKERS = {"list", "dict", "set", "sorted", "tuple", "bytearray", "len", "sum", "int", "float", "str", "open"}
_HANDED_TO_A_BOT = {"view", "rng"}


class Effects:
    """``changes`` has names of variables and the words above. ``reads`` has only those words."""

    def __init__(self, known: Globals) -> None:
        self._known = known
        self.changes: set[str] = set()
        self.reads: set[str] = set()

    def add(self, parts: Iterable[ast.AST], local: dict[str, bool]) -> None:
        """``local`` says of each local name whether it can hold only what the function itself has made."""
        for part in parts:
            match part:
                case ast.Global(names):
                    self.changes.update(names)
                case ast.Nonlocal():
                    self.changes.add(REACHED)
                case ast.Attribute(owner, ctx=ast.Store() | ast.Del()) | ast.Subscript(
                    owner, ctx=ast.Store() | ast.Del()
                ):
                    self._change(owner, local)
                case ast.AugAssign(ast.Name() as name, value=value) if not isinstance(value, ast.Constant):
                    self._change(name, local)
                case ast.Attribute(owner, name) if name in _CHANGING_METHODS and not self._origins(
                    owner, local
                ):
                    self._change(owner, local)
                case ast.Call():
                    self._call(part, local)
            if isinstance(part, ast.Name | ast.Attribute):
                self._mention(part, local)

    def add_functions_in(self, node: ast.AST, outer: dict[str, bool]) -> None:
        for function in own_parts(node):
            if isinstance(function, FUNCTIONS):
                body = function.body if isinstance(function.body, list) else [function.body]
                parts = [part for each in body for part in own_parts(each)]
                # What an outer function has made outlives a call of the inner one.
                local = dict.fromkeys(outer, False) | self._locals(function, parts)
                self.add(parts, local)
                for each in body:
                    self.add_functions_in(each, local)

    def _locals(
        self, function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, parts: list[ast.AST]
    ) -> dict[str, bool]:
        arguments = [part.arg for part in ast.walk(function.args) if isinstance(part, ast.arg)]
        made = _HANDED_TO_A_BOT | ({"self"} if getattr(function, "name", "") == "__init__" else set())
        local = {name: name in made for name in arguments}
        shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        for name, values in values_of(parts).items():
            if name not in shared:
                local[name] = local.get(name, True) and all(self._is_new(value) for value in values)
        return local

    def _is_new(self, value: ast.expr | None) -> bool:
        if isinstance(value, ast.Call):
            root, steps = chain_of(value.func)
            name = root.id if isinstance(root, ast.Name) else ""
            is_class = isinstance(self._known.definitions.get(name), ast.ClassDef)
            is_library = any(map(_is_quiet, self._known.origins(name))) and "asarray" not in steps
            return (
                is_library
                or is_class
                or name in _MAKERS
                or steps[-1:] in (["copy"], ["sample"], ["to_frame"])
            )
        return isinstance(value, _NEW_THINGS + _COMPREHENSIONS)

    def _origins(self, node: ast.expr, local: dict[str, bool]) -> list[str]:
        root, steps = chain_of(node)
        if not isinstance(root, ast.Name) or root.id in local:
            return []
        return [".".join([origin, *steps]) for origin in self._known.origins(root.id)]

    def _change(self, thing: ast.expr, local: dict[str, bool]) -> None:
        root, steps = chain_of(thing)
        if origins := self._origins(thing, local):
            self.changes.update(PYTHON for origin in origins if origin.partition(".")[0] not in SHOWING)
        elif not isinstance(root, ast.Name):
            self.changes.update([REACHED] * (bool(steps) or not self._is_new(root)))
        elif root.id in local:
            self.changes.update(
                [REACHED] * (not local[root.id] or (bool(steps) and root.id not in _HANDED_TO_A_BOT))
            )
        else:
            values = self._known.values.get(root.id, [None])
            self.changes.update([root.id], [REACHED] * (bool(steps) or not all(map(self._is_new, values))))

    def _call(self, call: ast.Call, local: dict[str, bool]) -> None:
        function = call.func
        name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
        for thing in _changed_arguments(name, call):
            self._change(thing, local)
        if _WRITES.fullmatch(name) or (name == "open" and _opens_to_write(call)):
            self.changes.add(FILES)
        if name == "__import__" or (name in _LOOKS_UP_NAMES and isinstance(function, ast.Name)):
            self.changes.add(PYTHON)
        origins = self._origins(function, local)
        self.changes.update(CHANCE for origin in origins if _SHARED_CHANCE.match(origin))
        self.changes.update(PYTHON for origin in origins if not _is_quiet(origin))
        if (
            not origins
            and isinstance(function, ast.Attribute)
            and name not in _READING_METHODS | self._known.functions
        ):
            self._change(function.value, local)

    def _mention(self, node: ast.Name | ast.Attribute, local: dict[str, bool]) -> None:
        name = node.id if isinstance(node, ast.Name) else node.attr
        if _READS.fullmatch(name):
            self.reads.add(FILES)
        if (
            name in (_LOOKS_UP_NAMES if isinstance(node, ast.Name) else ("modules", "__globals__"))
            and name not in local
        ):
            self.reads.add(EVERY_NAME)
        for origin in self._origins(node, local):
            if _UNPICKLES.fullmatch(origin):
                self.reads.add(DEFINED)
            if _SHARED_CHANCE.match(origin):
                self.reads.add(CHANCE)
            elif not _is_quiet(origin) and origin.partition(".")[0] not in ("os", "sys"):
                self.reads.update((CHANCE, FILES))


def _is_quiet(origin: str) -> bool:
    return origin.partition(".")[0] in _QUIET or origin.startswith(_QUIET_FUNCTIONS)


def _changed_arguments(name: str, call: ast.Call) -> Iterator[ast.expr]:
    yield from call.args[:1] if _CHANGES_ITS_ARGUMENT.fullmatch(name) else ()
    yield from (keyword.value for keyword in call.keywords if keyword.arg == "out")


def _opens_to_write(call: ast.Call) -> bool:
    modes = [
        *call.args[isinstance(call.func, ast.Name) :],
        *(each.value for each in call.keywords if each.arg == "mode"),
    ]
    return any(
        not isinstance(mode, ast.Constant) or re.fullmatch("[rbt]*[wax+][bt+]*", str(mode.value))
        for mode in modes
    )

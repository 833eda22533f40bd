"""IPython's magics, as its own transformer and exported notebooks spell them: calls on ``get_ipython()``."""

import ast
from typing import NamedTuple

from hatred_nb.usercode.reading import with_plain_spaces


class Magic(NamedTuple):
    name: str
    line: str
    body: str


def parsed(code: str) -> ast.Module:
    """Python, or else what IPython makes of it, with the lines numbered as they stand."""
    try:
        return ast.parse(code)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

    lines = code.split("\n")
    blank = next((index for index, line in enumerate(lines) if line.strip()), 0)  # IPython drops them
    plain = TransformerManager().transform_cell("\n".join(lines[blank:]))
    return ast.parse("\n" * blank + with_plain_spaces(plain))


def magic_of(node: ast.stmt) -> Magic | None:
    """The magic or shell command that the statement consists of."""
    if not isinstance(node, ast.Expr) or not isinstance(call := node.value, ast.Call) or not _is_magic(call):
        return None
    texts = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
    if isinstance(call.func, ast.Attribute) and call.func.attr in ("run_line_magic", "run_cell_magic"):
        return Magic(*[*texts, "", "", ""][:3])
    return Magic("", "", "")


def _is_magic(call: ast.Call) -> bool:
    match call.func:
        case ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython"))):
            return True
    return False


class MagicRemover(ast.NodeTransformer):
    """For magics inside other statements."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return ast.copy_location(ast.Constant(None), node) if _is_magic(node) else self.generic_visit(node)

"""Compares the code of a Russian notebook with that of its English original."""

import ast
import re


def same_code(english, russian):
    """They may differ in comments, in the choice of language, and in strings that are in Russian."""
    ours, theirs = _parts(english), _parts(russian)
    return len(ours) == len(theirs) and all(
        one == other or (one[0] == other[0] == "str" and re.search("[а-яА-Я]", other[1]))
        for one, other in zip(ours, theirs, strict=True)
    )


def _parts(code):
    return list(_flat(ast.parse(re.sub(r"(?m)^hn\.set_language\(.*", "", code))))


def _flat(node):
    if isinstance(node, ast.JoinedStr):
        yield "str", "".join(part.value for part in node.values if isinstance(part, ast.Constant))
        yield from _flat([part for part in node.values if not isinstance(part, ast.Constant)])
    elif isinstance(node, ast.Constant):
        yield type(node.value).__name__, node.value
    elif isinstance(node, ast.AST):
        yield "node", type(node)
        yield from _flat([value for _, value in ast.iter_fields(node)])
    elif isinstance(node, list):
        yield "list", len(node)
        for item in node:
            yield from _flat(item)
    else:
        yield "name", node

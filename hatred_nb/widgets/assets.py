"""The JavaScript, CSS and card faces that widgets carry to the page."""

import re
from functools import cache
from importlib import resources

from hatred_nb.draw.faces import ALL_FACES, definitions

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def _read(name: str) -> str:
    return resources.files(__package__).joinpath("static", name).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """A module with its imports joined in, since anywidget loads from a URL that has no siblings.

    The joined modules share one scope, so their top-level names must differ.
    """
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read(name)
        for needed in _IMPORT.findall(source):
            if needed not in joined:
                add(needed)
        joined[name] = _NAMED_EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(joined.values())


@cache
def styles(*names: str) -> str:
    return "\n".join(map(_read, names))


@cache
def faces(lang: str) -> str:
    return definitions(ALL_FACES, lang)

"""Players' names in a saved game. They stand in quotes, so that every character is kept."""

import json
import re
import unicodedata
from contextlib import suppress

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.records.fields import Fields
from hatred_nb.i18n import msg

LONGEST_NAME = 40

# Editors and messengers turn straight quotes into curly ones.
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?|[“”„«"](.*?)[“”»"]\s*(?:#.*)?')
_NOT_PRINTED = ("Cc", "Cs", "Zl", "Zp")


def write_names(names: tuple[str, ...]) -> dict[str, object]:
    return {f"name {seat}": json.dumps(_checked(name), ensure_ascii=False) for seat, name in enumerate(names)}


def read_names(fields: Fields, players: int) -> tuple[str, ...]:
    """A name for each seat, or none at all if the game names nobody."""
    labels = [f"name {seat}" for seat in range(players)]
    if not any(label in fields for label in labels):
        return ()
    return tuple(_read_name(fields, label) if label in fields else "" for label in labels)


def _read_name(fields: Fields, label: str) -> str:
    with fields.reading(label) as text:
        found = _QUOTED.fullmatch(text)
        if not found:
            return _checked(text.partition("#")[0].strip())
        name = found[2] if found[1] is None else found[1]
        with suppress(ValueError):  # a backslash that was typed by hand stands for itself
            name = json.loads(f'"{name}"')
        return _checked(name)


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME or any(unicodedata.category(char) in _NOT_PRINTED for char in name):
        raise RecordError(msg("A name is one line of at most {count} characters.", count=LONGEST_NAME))
    return name

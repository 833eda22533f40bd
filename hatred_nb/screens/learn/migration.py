"""Converts progress stored by versions 1 and 2, which named a step ``<lesson>:<index>``, to task keys."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.memory import Memory

_KINDS = ("step", "help", "tries", "moves")


@cache
def released_keys() -> dict[str, list[str]]:
    """The task keys of our lessons as version 2 had them, by lesson. The file never changes."""
    keys: dict[str, list[str]] = json.loads(files(__package__).joinpath("version_2_keys.json").read_bytes())
    return keys


def migrated_items(memory: Memory, own: Sequence[Lesson]) -> dict[str, object]:
    """The items to write, with None for each old item, which is to be deleted.

    Nothing recorded what a teacher's lesson held, so its items go to the steps that it has when it is first
    seen. Until then they are left as they are.
    """
    old = [(kind, name, value) for kind in _KINDS for name, value in memory.of(kind).items() if ":" in name]
    if not old:
        return {}
    keys = released_keys() | {f"own/{lesson.name}": [step.key for step in lesson.steps] for lesson in own}
    items: dict[str, object] = {}
    for kind, name, value in old:
        lesson, _, index = name.rpartition(":")
        if lesson in keys:
            items[f"{kind}:{name}"] = None
            key = {str(place): key for place, key in enumerate(keys[lesson])}.get(index)
            if key and key not in memory.of(kind):
                items[f"{kind}:{key}"] = value
    return items

"""Rules as one line of text, for saved games and links: ``quick jokers=2 any_start=yes``."""

import re
from functools import lru_cache

from hatred_nb.engine.cards import plain
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import Rules, changed_options, parent_preset, preset_name
from hatred_nb.i18n import msg, quoted

_SWITCH_WORDS = {"yes": True, "true": True, "no": False, "false": False}


@lru_cache(maxsize=256)  # a kept game is written after every move
def write_rules(rules: Rules) -> str:
    parent = parent_preset(rules)
    changes = (
        f"{name}={'yes' if value is True else value}"
        for name, value in changed_options(rules, parent).items()
    )
    return preset_name(rules) or " ".join([parent, *changes])


def read_rules(text: str) -> Rules:
    tight = "=".join(part.strip() for part in plain(text).lower().split("="))
    words = tight.replace(",", " ").split()
    preset = words.pop(0) if words and "=" not in words[0] else "hatred"
    options: dict[str, object] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or name in options or name == "self":
            raise RulesError(
                msg("Write each option once, as in jokers=2; “{text}” is not so.", text=quoted(word))
            )
        options[name] = read_value(value)
    return Rules.preset(preset, **options)


def read_value(text: str) -> object:
    """A number or a switch, or else the text itself, for whoever checks it to refuse by name."""
    text = plain(text).strip().lower()
    if re.fullmatch(r"-?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}(?:[ ,_][0-9]{3}){1,9}", text):
        return int(re.sub("[ ,_]", "", text))
    return _SWITCH_WORDS.get(text, text)

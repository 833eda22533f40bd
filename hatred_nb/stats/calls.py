"""The first two arguments of ``simulate``, ``match`` and ``tournament``, as people really write them."""

import os
from collections.abc import Mapping
from typing import Any

from hatred_nb.bots import BOTS
from hatred_nb.engine.rules import PRESETS, Rules, as_rules
from hatred_nb.i18n import HatredError, msg


class _Default(str):
    """A default that can be told from the same text written by the caller."""


GREEDY, NO_BOTS = _Default("greedy"), _Default()


def rules_and_bots(function: str, first: Any, second: Any) -> tuple[Rules, Any]:
    """The rules come first, but may come second or be left out, since no bot can be taken for rules."""
    is_alone = second is NO_BOTS or second is GREEDY
    if not _is_bots(first):
        rules = as_rules(first)
        if second is not NO_BOTS:
            return rules, second
    elif _is_rules(second):
        return as_rules(second), first
    elif is_alone:
        return Rules(), first
    elif _is_one_bot(first) and _is_one_bot(second):
        return Rules(), [first, second]
    raise HatredError(
        msg(
            'Give the rules and then a list of bots, as in hn.{function}("hatred", [my_bot, "greedy"]).',
            function=function,
        )
    )


def _is_rules(value: object) -> bool:
    return isinstance(value, Rules) or (isinstance(value, str) and value.strip().lower() in PRESETS)


def _is_one_bot(value: object) -> bool:
    return isinstance(value, str) or callable(value)


def _is_bots(value: object) -> bool:
    if _is_rules(value) or value is Rules:
        return False
    if isinstance(value, str):
        return value.strip().lower() in BOTS
    if isinstance(value, Mapping | list | tuple):
        return any(map(_is_one_bot, value.values() if isinstance(value, Mapping) else value))
    return callable(value) or isinstance(value, os.PathLike)

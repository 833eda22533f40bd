"""The one encoding of views as numbers, and of moves as actions."""

from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType
from typing import Any

import numpy as np

from hatred_nb.arguments import expect
from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.engine.view import View
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import HatredError, msg
from hatred_nb.rl.actions import all_moves
from hatred_nb.rl.fields import Seen, fields_of

Observation = dict[str, Array]


class Encoding:
    """What the numbers mean under some rules. Get one from ``hn.rl.encoding``.

    ``moves[action]`` is an action's move. An observation has ``size`` numbers, and ``fields[name]`` is the slice that
    holds one field. Times ``divisors``, they are plain counts again. The ``version`` grows with any change to all this.
    """

    version = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.moves = all_moves(rules)
        self._actions = {str(move): action for action, move in enumerate(self.moves)}
        self._fields = fields_of(rules)
        ends = accumulate(len(field.most) for field in self._fields)
        self.fields = MappingProxyType(
            {
                field.name: slice(end - len(field.most), end)
                for field, end in zip(self._fields, ends, strict=True)
            }
        )
        self.divisors = np.array([most for field in self._fields for most in field.most], np.float32)
        self.divisors.flags.writeable = False
        self.size = len(self.divisors)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding, (self.rules,)

    def __repr__(self) -> str:
        return f"Encoding(version {self.version}: {self.size} numbers, {len(self.moves)} actions)"


_encoding = lru_cache(maxsize=64)(Encoding)


def encoding(rules: Rules | str = "hatred") -> Encoding:
    """The meaning of each number of an observation, and of each action, under these rules."""
    return _encoding(as_rules(rules))


def observe(view: View) -> Observation:
    """A seat's view as the environments give it: ``{"observation": ..., "action_mask": ...}``."""
    seat = expect(view, View, "view").seat
    if seat is None:
        raise HatredError(msg("An onlooker has no observation. Use the view of a seat."))
    code, seen = encoding(view.rules), Seen(view, seat)
    counts: list[int] = []
    for field in code._fields:
        counts += field.read(seen)
    return {"observation": np.array(counts, np.float32) / code.divisors, "action_mask": mask_of(view)}


def mask_of(view: View) -> Array:
    actions = encoding(view.rules)._actions
    mask = np.zeros(len(actions), np.int8)
    mask[[actions[str(move)] for move in view.legal_moves]] = 1
    return mask

"""What two bots in one process cannot help sharing. If either changes any of it, they must play apart."""

import gc
import os
import sys
import threading
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.random

# What the player itself changes, and what importing pandas or scikit-learn does.
_MAY_CHANGE = {
    *(("sys", "path"), ("sys", "argv"), ("tempfile", "tempdir")),
    *(("time", name) for name in ("tzname", "timezone", "altzone", "daylight")),
}
_HARMLESS_VARIABLES = "KMP_"


class Commons:
    """Made before any bot is loaded."""

    def __init__(self) -> None:
        self._spaces: list[tuple[Mapping[str, Any], dict[str, Any]]] = []
        for name, module in list(sys.modules.items()):
            space = getattr(module, "__dict__", {})
            public = {
                key: value for key, value in space.items() if key[0] != "_" and (name, key) not in _MAY_CHANGE
            }
            self._spaces.append((space, public))
            if name.startswith(("hatred_nb.engine", "hatred_nb.bots")) or name == "random":
                kinds = [
                    value for value in public.values() if isinstance(value, type) and value.__module__ == name
                ]
                self._spaces += [(vars(kind), dict(vars(kind))) for kind in kinds]
        self._settings = _settings()
        self._numpy = _numpy_chance()

    def loaded(self) -> None:
        """To seed numpy's shared generator does no harm, until somebody draws from it."""
        self._numpy = _numpy_chance()

    @property
    def is_disturbed(self) -> bool:
        return (_settings(), _numpy_chance()) != (self._settings, self._numpy) or any(
            space.get(key) is not value for space, before in self._spaces for key, value in before.items()
        )


def _settings() -> tuple[object, ...]:
    decimal = sys.modules.get("decimal")
    return (
        (sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), gc.isenabled(), threading.active_count()),
        (sys.stdout.closed, sys.stderr.closed, np.geterr(), _is_strict()),
        {name: value for name, value in os.environ.items() if not name.startswith(_HARMLESS_VARIABLES)},
        decimal.getcontext().prec if decimal else 28,
    )


def _is_strict() -> bool:
    return any(action == "error" for action, *_ in warnings.filters)


def _numpy_chance() -> tuple[object, ...]:
    state: Any = np.random.get_state()
    return state[1].tobytes(), *state[2:]

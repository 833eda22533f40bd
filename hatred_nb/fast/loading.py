"""The one door from a Python caller to its kernel."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

Notice = Callable[[], None]

_loading = threading.Lock()


class Kernel:
    """Names an ``entry_point`` of a ``kernels`` folder, which is imported, with numba, when it is first needed."""

    def __init__(self, module: str, name: str) -> None:
        self.module, self.name = module, name
        self._machine_code: Callable[..., None] | None = None

    def load(self, on_compile: Notice = lambda: None) -> Callable[..., None]:
        """Read the machine code from the cache, or else call ``on_compile`` and wait until it is made."""
        if self._machine_code is None:
            with _loading:
                if self._machine_code is None:
                    self._machine_code = getattr(import_module(self.module), self.name).load(on_compile)
        return self._machine_code

    def __call__(self, *arguments: Any) -> None:
        self.load()(*arguments)

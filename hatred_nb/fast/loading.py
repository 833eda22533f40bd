"""The one door from a Python caller to its kernel."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar

Notice = Callable[[], None]

_loading = threading.Lock()


def _by_numba(kernel: "Kernel", on_compile: Notice) -> Any:
    return getattr(import_module(kernel.module), kernel.name).load(on_compile)


class Kernel:
    """Names an ``entry_point`` of a ``kernels`` folder, which is imported, with numba, when it is first needed.

    A browser has no numba, and puts another ``source`` of machine code in its place.
    """

    source: ClassVar[Callable[["Kernel", Notice], Callable[..., None]]] = _by_numba

    def __init__(self, module: str, name: str) -> None:
        self.module, self.name = module, name
        self._machine_code: Callable[..., None] | None = None

    def load(self, on_compile: Notice = lambda: None) -> Callable[..., None]:
        """Read the machine code from the cache, or else call ``on_compile`` and wait until it is made."""
        if self._machine_code is None:
            with _loading:
                if self._machine_code is None:
                    self._machine_code = Kernel.source(self, on_compile)
        return self._machine_code

    def __call__(self, *arguments: Any) -> None:
        self.load()(*arguments)

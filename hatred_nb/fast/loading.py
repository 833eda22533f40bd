"""Loads kernels on first use, so that their callers do not import numba."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar

OnCompile = Callable[[], None]

_load_lock = threading.Lock()


def _load_with_numba(kernel: "Kernel", on_compile: OnCompile) -> Any:
    return getattr(import_module(kernel.module), kernel.name).load(on_compile)


class Kernel:
    """A reference to an ``entry_point`` in a ``kernels`` folder. Its module and numba are imported on first
    use.

    A browser has no numba, so the static site replaces ``source`` with a loader of WebAssembly.
    """

    source: ClassVar[Callable[["Kernel", OnCompile], Callable[..., None]]] = _load_with_numba

    def __init__(self, module: str, name: str) -> None:
        self.module, self.name = module, name
        self._machine_code: Callable[..., None] | None = None

    def load(self, on_compile: OnCompile = lambda: None) -> Callable[..., None]:
        """Returns the machine code. If it is not cached, calls ``on_compile`` and waits for the compiler."""
        if self._machine_code is None:
            with _load_lock:
                if self._machine_code is None:
                    self._machine_code = Kernel.source(self, on_compile)
        return self._machine_code

    def __call__(self, *arguments: Any) -> None:
        self.load()(*arguments)

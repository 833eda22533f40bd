"""The kernels under Pyodide, from the modules in ``wasm/``, which ``tools/webassembly.py`` builds.

A module is a shared library in Pyodide's own memory, so it works on the caller's arrays and nothing is copied.
"""

import ctypes
import json
from pathlib import Path
from typing import Any

from hatred_nb.fast.loading import Kernel, OnCompile

MODULES = Path(__file__).with_name("wasm")
# The manifest maps each kernel's full name to its file and its arguments: None for a number, or else [item size,
# dimensions].
MANIFEST = MODULES / "manifest.json"


def use_webassembly() -> None:
    """Makes every ``Kernel`` run its WebAssembly module, which is read when it is first needed."""
    Kernel.source = _Module


class _Module:
    """Calls one kernel's WebAssembly module.

    The module's only function takes a list of 64-bit words: each number as it is, and each array's address and
    shape. It returns whether the kernel raised an exception.
    """

    def __init__(self, kernel: Kernel, _on_compile: OnCompile) -> None:
        self._name = f"{kernel.module}.{kernel.name}"
        entry = json.loads(MANIFEST.read_bytes())[self._name]
        self._expected = entry["arguments"]
        self._run = ctypes.CDLL(str(MODULES / entry["file"])).run

    def __call__(self, *arguments: Any) -> None:
        words = []
        for index, (value, expected) in enumerate(zip(arguments, self._expected, strict=True)):
            if expected is None:
                words.append(value)
            # Arrays are checked, since numpy's default integer is narrower here, and with a wrong array the module
            # could write anywhere.
            elif [value.itemsize, value.ndim] == expected and value.flags.c_contiguous:
                words += (value.ctypes.data, *value.shape)
            else:
                raise TypeError(f"Argument {index} is not the kind of array that {self._name} was built for.")
        if self._run((ctypes.c_int64 * len(words))(*words)):
            raise RuntimeError(
                f"{self._name} raised an exception. The same call in native code will name it."
            )

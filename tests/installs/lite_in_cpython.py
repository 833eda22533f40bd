"""Runs a notebook on the package's wheel for JupyterLite, in a CPython with no numba, processes or threads.

python lite_in_cpython.py FOLDER_OF_THE_UNPACKED_WHEEL NOTEBOOK

The kernels are the real WebAssembly modules, under wasmtime. Their arrays are copied in and out.
"""

import ctypes
import importlib.util
import json
import math
import sys
from pathlib import Path
from types import ModuleType

import matplotlib
import numpy as np
import wasmtime
from IPython.core.interactiveshell import InteractiveShell

PAGE, DATA, HEAP = 1 << 16, 1024, 1 << 22  # the stack ends where the heap begins
BLOCKED = {
    "subprocess.Popen",
    "os.fork",
    "os.posix_spawn",
    "_thread.start_new_thread",
    "_thread.start_joinable_thread",
}


def load_kernel(kernel, _on_compile):
    from hatred_nb.static.wasm_kernels import MANIFEST, MODULES

    store = wasmtime.Store()
    file = json.loads(MANIFEST.read_bytes())[f"{kernel.module}.{kernel.name}"]["file"]
    module = wasmtime.Module.from_file(store.engine, MODULES / file)
    memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(HEAP // PAGE, None)))

    def imported(each):
        if isinstance(each.type, wasmtime.GlobalType):
            return wasmtime.Global(
                store, each.type, {"__stack_pointer": HEAP, "__memory_base": DATA}.get(each.name, 0)
            )
        if isinstance(each.type, wasmtime.FuncType):
            return wasmtime.Func(store, each.type, getattr(math, each.name))
        return memory if each.name == "memory" else wasmtime.Table(store, each.type, None)

    exports = wasmtime.Instance(store, module, list(map(imported, module.imports))).exports(store)

    def call(*arguments):
        words, places, end = [], {}, HEAP + PAGE
        for value in arguments:
            if isinstance(value, np.ndarray):
                if (span := (value.ctypes.data, value.nbytes)) not in places:
                    places[span], end = end, end + (value.nbytes + 64) // 64 * 64
                words += [places[span], *value.shape]
            else:
                words.append(value)
        memory.grow(store, max(0, end // PAGE + 1 - memory.size(store)))
        base = ctypes.addressof(memory.data_ptr(store).contents)
        memory.write(store, np.array(words, np.int64).tobytes(), HEAP)
        for (address, size), place in places.items():
            ctypes.memmove(base + place, address, size)
        assert not exports["run"](store, HEAP)
        for (address, size), place in places.items():
            ctypes.memmove(address, base + place, size)

    return call


def refuse(event, _):
    if event in BLOCKED:
        raise OSError(f"A browser has no {event}")


def main(package, notebook):
    assert not importlib.util.find_spec("numba")
    matplotlib.use("agg")
    shell = InteractiveShell.instance()
    for name in (
        "matplotlib.pyplot",
        "pandas",
        "sklearn.ensemble",
        "gymnasium",
    ):  # Pyodide has its own builds of these
        importlib.import_module(name)
    sys.path.insert(0, package)
    sys.modules["pyodide_kernel"], sys.platform = ModuleType("pyodide_kernel"), "emscripten"
    sys.addaudithook(refuse)
    from hatred_nb.fast.loading import Kernel

    Kernel.source = load_kernel
    for cell in json.loads(Path(notebook).read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()
            for number in matplotlib.pyplot.get_fignums():
                matplotlib.pyplot.figure(number).draw_without_rendering()
            matplotlib.pyplot.close("all")


if __name__ == "__main__":
    main(*sys.argv[1:])

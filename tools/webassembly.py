"""Compile the kernels to WebAssembly, or check that the committed modules are fresh.

python -m tools.webassembly            writes hatred_nb/static/wasm/, and needs wasm-ld
python -m tools.webassembly --check    fails if that folder is older than its sources; it compiles nothing
"""

import argparse
import inspect
import json
import os
import shutil
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from types import FunctionType
from typing import Any

from hatred_nb.static.wasm_kernels import MANIFEST, MODULES

KERNELS = {
    "hatred.wasm": "hatred_nb.fast.hatred.kernels.search.play_samples",
    "classic.wasm": "hatred_nb.fast.classic.kernels.search.plan_and_play",
    # The game's own site does not fetch these.
    "notebooks/hatred-lockstep.wasm": "hatred_nb.fast.hatred.kernels.simulator.play_games_in_step",
    **{
        f"notebooks/{style}-{module}.wasm": f"hatred_nb.fast.{style}.kernels.{module}.{function}"
        for style in ("hatred", "classic")
        for module, function in (
            ("simulator", "play_games"),
            ("replay", "replay"),
            ("environment", "advance"),
        )
    },
}
_COMPILER = Path(__file__).with_name("webassembly_compiler.py")
# numba is to leave its code as it is, and not suit it to this processor.
_PLAIN_CODE = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def _build_inputs(kernel: Any) -> Iterator[str]:
    """Yields exactly the inputs that a module is built from, so that other kernels may change without a rebuild."""
    from numba.np.numpy_support import as_dtype

    from hatred_nb.fast.kernels.compiling import (
        compiled,
        compiled_not_inlined,
        constant_text,
        globals_used,
        in_package,
    )

    yield _COMPILER.read_text(encoding="utf-8")
    yield repr([as_dtype(getattr(kind, "dtype", kind)).descr for kind in kernel.argument_types])
    for root in (kernel.function, compiled, compiled_not_inlined):
        yield inspect.getsource(root)
        for where, value in globals_used(root):
            if not callable(value):
                yield f"{where} {constant_text(value)}"
            elif isinstance(value, type):
                yield f"{where} {getattr(value, '_fields', '')}"
            elif isinstance(function := inspect.unwrap(value), FunctionType) and in_package(
                function.__module__
            ):
                # numba compiles a plain function from its overload, which is elsewhere in the same file.
                yield f"{where} {inspect.getsource(inspect.getmodule(value) if value is function else function)}"


def _entry(file: str, code: bytes) -> dict[str, Any]:
    import numba
    from numba.np.numpy_support import as_dtype

    kernel = resolve_name(KERNELS[file])
    return {
        "file": file,
        "arguments": [
            [as_dtype(kind.dtype).itemsize, kind.ndim] if isinstance(kind, numba.types.Array) else None
            for kind in kernel.argument_types
        ],
        "sources": sha256(repr(sorted(set(_build_inputs(kernel)))).encode()).hexdigest(),
        "sha256": sha256(code).hexdigest(),
    }


def stale() -> list[str]:
    """Returns the modules whose sources have changed since they were built."""
    kept = json.loads(MANIFEST.read_bytes()) if MANIFEST.exists() else {}
    return [
        file
        for file, name in KERNELS.items()
        if not (MODULES / file).exists() or kept.get(name) != _entry(file, (MODULES / file).read_bytes())
    ]


def build() -> None:
    linker = shutil.which("wasm-ld") or sys.exit(
        "wasm-ld is missing. It comes with LLVM's linker: `apt install lld`, or `brew install lld`."
    )
    os.environ.update(_PLAIN_CODE)  # which numba reads when it is imported
    from tools.webassembly_compiler import module_of

    built = {file: module_of(resolve_name(name), linker) for file, name in KERNELS.items()}
    entries = [f'"{KERNELS[file]}": {json.dumps(_entry(file, code))}' for file, code in built.items()]
    for file, code in built.items():
        (MODULES / file).parent.mkdir(parents=True, exist_ok=True)
        (MODULES / file).write_bytes(code)
    MANIFEST.write_bytes(("{\n" + ",\n".join(entries) + "\n}\n").encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        build()
    elif files := stale():
        sys.exit(
            f"In hatred_nb/static/wasm, the sources of {' and '.join(files)} have changed. "
            "Run `make webassembly`, and commit the result."
        )

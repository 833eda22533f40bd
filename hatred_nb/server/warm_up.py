"""Compiles the fast code before a visitor needs it: python -P -m hatred_nb.server.warm_up"""

import hashlib
import json
import os
import platform
import sys
from contextlib import suppress
from importlib import import_module, metadata
from pathlib import Path

import psutil

from hatred_nb import fast
from hatred_nb.i18n import msg
from hatred_nb.usercode.processes import follow_parent

_SOURCES = Path(fast.__file__).parent


class WarmUpStamp:
    """A file that lists what the last warm-up left in numba's cache, since asking numba itself takes seconds.

    If it is ever wrong, the first process that needs the code compiles it.
    """

    def __init__(self) -> None:
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        self._cache = Path(chosen) if chosen else _SOURCES
        self._file = Path(chosen or _SOURCES / "__pycache__", f"warm-up-{_environment_digest()}.json")

    def is_valid(self) -> bool:
        try:
            names = json.loads(self._file.read_bytes())
            return bool(names) and all((self._cache / name).exists() for name in names)
        except (OSError, ValueError, TypeError):
            return False

    def write(self) -> None:
        names = [str(path.relative_to(self._cache)) for path in self._cache.rglob("*.nb[ic]")]
        with suppress(OSError):  # a read-only install has its cache elsewhere, and gets no stamp
            self._file.write_text(json.dumps(names), encoding="utf-8")


def _environment_digest() -> str:
    """Returns a digest of all that the compiled code depends on. The computer's name stands in for its processor."""
    sources = [(str(path), path.stat().st_mtime_ns) for path in sorted(_SOURCES.rglob("*.py"))]
    facts = (sources, metadata.version("numba"), sys.version, platform.node(), platform.machine())
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _lower_priority() -> None:
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


def main() -> None:
    follow_parent()
    _lower_priority()
    stamp = WarmUpStamp()
    if not stamp.is_valid():
        print(msg("Compiling the code for hints and statistics. You can play meanwhile."), flush=True)
        from hatred_nb.fast.styles import compile_everything

        compile_everything()
        import_module("matplotlib.font_manager")  # this builds matplotlib's cache of fonts
        stamp.write()
    print(msg("The compiled code is ready."), flush=True)


if __name__ == "__main__":
    main()

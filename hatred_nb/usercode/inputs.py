"""Records which files some code has read, so that it can be run again when one of them changes."""

import os
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

Stamp = tuple[int, int, int] | None
Inputs = dict[Path, Stamp]

_NOT_THE_AUTHORS = (sys.prefix, sys.base_prefix, str(Path(__file__).parent.parent), "/dev", "/proc", "/sys")


def stamp(path: Path) -> Stamp:
    """Returns a value that changes when the file is saved, replaced, created or deleted."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def have_changed(inputs: Inputs) -> bool:
    return any(stamp(path) != seen for path, seen in inputs.items())


class Recorder:
    """Records the files that this process opens, until it ends, since Python cannot remove an audit hook."""

    def __init__(self) -> None:
        self._read: Inputs = {}
        self._written: set[Path] = set()
        self._listed: set[Path] = set()
        sys.addaudithook(self._on_event)

    def inputs(self) -> Inputs:
        """Returns the stamps of the files read. Files that the code wrote are left out, or it would be rerun
        without end.
        """
        seen = self._read | {folder: stamp(folder) for folder in self._listed.copy()}
        return {
            path: state
            for path, state in seen.items()
            if path not in self._written and not any(map(path.is_relative_to, _NOT_THE_AUTHORS))
        }

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        with suppress(OSError, ValueError):
            name = os.fsdecode(arguments[0] or ".")
            path = Path(source_from_cache(name) if name.endswith(".pyc") else name).absolute()
            if event != "open":
                self._listed.add(path)
            elif arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path)
            else:
                self._read.setdefault(path, stamp(path))

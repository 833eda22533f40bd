"""An audit hook that keeps Python's own file operations to a student's folder. It stops accidents, and not attacks."""

import os
import site
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from hatred_nb.i18n import HatredError, Phrase, msg, quoted

_NOTHING, _READ, _WRITE = range(3)
_SYSTEM = ("/usr", "/etc", "/lib", "/lib64", "/dev", "/proc", "/sys", "/nix", "/System", "/Library")
_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# For each audit event, the access that it needs to each of its first arguments.
_EVENTS = {
    **dict.fromkeys(("os.listdir", "os.scandir"), (_READ,)),
    **dict.fromkeys(
        ("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"), (_WRITE,)
    ),
    **dict.fromkeys(
        ("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr"), (_WRITE,)
    ),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink", "_winapi.CreateJunction"), (_WRITE, _WRITE)),
    "_winapi.CopyFile2": (_READ, _WRITE),
}
_NEW_PROCESS = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"),
    *("os.startfile", "_winapi.CreateProcess"),
}


class AccessDenied(PermissionError, HatredError):
    """An operation was refused. It is a PermissionError, so that a library that probes for a file or program
    handles it.
    """

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self._message = message

    __str__ = HatredError.__str__


class FileAccess:
    """Restricts this process's file access until it ends, since Python cannot remove an audit hook.

    Code may change what is in the ``writable`` folders, and read the system's files and Python's, but nothing ``hidden``.
    It may start no other program, which the hook could not follow.
    """

    def __init__(self, writable: Sequence[Path], hidden: Sequence[Path]) -> None:
        python = (sys.prefix, sys.base_prefix, site.getusersitepackages(), Path(__file__).parents[1])
        levels: tuple[tuple[int, Sequence[str | Path]], ...] = (
            (_READ, (*_SYSTEM, *filter(None, [os.environ.get("SYSTEMROOT"), sys.pycache_prefix, *sys.path]))),
            (_NOTHING, hidden),
            (_READ, python),
            (_WRITE, (*writable, os.devnull)),
        )
        self._levels = {_real(path): level for level, paths in levels for path in paths}
        self._levels |= {
            path: _WRITE for path in self._levels if any(map(Path(path).is_relative_to, writable))
        }
        self._is_lifted = False
        self.opened: set[str] = set()  # the files that were read in the writable folders
        # Refused writes by path, recorded since the code may catch the error.
        self.refused_changes: dict[str, AccessDenied] = {}
        watched = {"open", *_EVENTS, *_NEW_PROCESS}

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in watched and not self._is_lifted:
                self._on_event(event, arguments)

        sys.addaudithook(hook)
        with suppress(ImportError):  # multiprocessing calls fork_exec, which raises no audit event
            import _posixsubprocess

            _posixsubprocess.fork_exec = _refuse_a_process

    @contextmanager
    def lifted(self) -> Iterator[None]:
        before, self._is_lifted = self._is_lifted, True
        try:
            yield
        finally:
            self._is_lifted = before

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._check(arguments[0], _WRITE if arguments[2] & _WRITING_FLAGS else _READ)
        elif event in _EVENTS and not (event == "os.mkdir" and os.path.isdir(arguments[0])):  # noqa: PTH112
            for path, needed in zip(arguments, _EVENTS[event], strict=False):
                self._check(path, needed)
        elif event in _NEW_PROCESS:
            _refuse_a_process()

    def _check(self, path: Any, needed: int) -> None:
        if (
            isinstance(path, int) or path == ":memory:"
        ):  # an open file descriptor, or SQLite's in-memory database
            return
        name = os.fsdecode(path or ".")
        folder = real = _real(name)
        while folder not in self._levels and (above := os.path.dirname(folder)) != folder:  # noqa: PTH120
            folder = above
        level = self._levels.get(folder, _NOTHING)
        if (needed, level) == (_READ, _WRITE):
            self.opened.add(real)
        elif level < needed == _READ:
            raise AccessDenied(
                msg(
                    "“{path}” cannot be read, since it is outside the hand-in's folder.",
                    path=quoted(name, 200),
                )
            )
        elif level < needed:
            error = AccessDenied(
                msg(
                    "“{path}” cannot be changed, since it is outside the hand-in's folder.",
                    path=quoted(name, 200),
                )
            )
            self.refused_changes.setdefault(real, error)
            raise error


def _real(path: str | Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def _refuse_a_process(*_: object) -> NoReturn:
    raise AccessDenied(msg("A hand-in cannot start another program or process."))

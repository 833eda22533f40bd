"""Child processes that run the installed copy of this package, and never outlive their parent."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import psutil

_PARENT_VARIABLE = "HATRED_PARENT"


def start(
    module: str,
    *arguments: str,
    variables: Mapping[str, str] = {},
    path: Sequence[str] = (),
    **options: Any,
) -> "subprocess.Popen[bytes]":
    """Starts a process that calls a module's ``main``, which should begin with ``follow_parent``.

    ``path`` is searched last for imports.
    """
    # Without -P, a checkout in the working folder would be imported in place of what the kernels import.
    code = f"import sys; sys.path += {list(path)!a}; from {module} import main; main()"
    environment = {**os.environ, **variables, _PARENT_VARIABLE: str(os.getpid())}
    options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.Popen([sys.executable, "-P", "-c", code, *arguments], env=environment, **options)


def stop(child: "subprocess.Popen[bytes]") -> None:
    if child.poll() is None:
        kill_family(child.pid)
    child.wait()


def follow_parent() -> None:
    """Makes this process end when the one that called ``start`` does, even if that is killed.

    It also ignores Ctrl+C, which the parent handles.
    """
    if pid := os.environ.pop(_PARENT_VARIABLE, None):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_outlast, args=[int(pid)], daemon=True).start()


def _outlast(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        # getppid is much cheaper than psutil, but on Windows it still returns a parent that has ended.
        while (psutil.POSIX and os.getppid() == pid) or (
            parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE
        ):
            time.sleep(0.25)
    kill_family(os.getpid())


def kill_family(pid: int) -> None:
    """Kills a process, its descendants and, if it leads a process group, any orphans left in that group."""
    family = []
    with suppress(psutil.Error):
        family = psutil.Process(pid).children(recursive=True)
    kill_all(family)
    kill_group(pid)
    with suppress(psutil.Error):
        psutil.Process(pid).kill()


def kill_all(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)

"""Child processes that run the installed copy of this package, and never outlive their parent."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil

_PARENT_VARIABLE = "HATRED_PARENT"


def start(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Call a module's ``main``, which should begin with ``follow_parent``."""
    # Without -P, a checkout in the working folder would be imported in place of what the kernels import.
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()", *arguments]
    environment = os.environ | {_PARENT_VARIABLE: str(os.getpid())}
    return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, **options)


def stop(child: "subprocess.Popen[bytes]") -> None:
    if child.poll() is None:
        _kill_family(child.pid)
    child.wait()


def follow_parent() -> None:
    """End with the process that called ``start``, even if that is killed. Ctrl+C is the parent's to answer."""
    if pid := os.environ.pop(_PARENT_VARIABLE, None):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_outlast, args=[int(pid)], daemon=True).start()


def _outlast(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    _kill_family(os.getpid())


def _kill_family(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        head = psutil.Process(pid)
        for process in (*head.children(recursive=True), head):
            with suppress(psutil.Error):
                process.kill()

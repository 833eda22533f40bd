"""Running a file in a process of its own, where it can hang, exit or change anything at no cost to us."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hatred_nb.i18n import HatredError, msg
from hatred_nb.usercode import processes
from hatred_nb.usercode.failures import cause_of
from hatred_nb.usercode.inputs import Inputs, Recorder
from hatred_nb.usercode.packing import pack

MOST_SECONDS = 120


class Outcome(NamedTuple):
    result: bytes | HatredError  # the pickle of what the job returned, or why there is none
    inputs: Inputs


def run_apart(
    job: Callable[[Path], object], path: Path, is_unwanted: Callable[[], bool] = lambda: False
) -> Outcome:
    """Call ``job(path)`` in a new process, whose output is dropped. The job is a function of ours."""
    with tempfile.TemporaryDirectory() as folder:
        request, answer = Path(folder, "request"), Path(folder, "answer")
        request.write_bytes(pickle.dumps((job, path.absolute())))
        quiet = subprocess.DEVNULL
        child = processes.start(__name__, str(request), str(answer), stdout=quiet, stderr=quiet)
        deadline = time.monotonic() + MOST_SECONDS
        try:
            while child.poll() is None and time.monotonic() < deadline and not is_unwanted():
                time.sleep(0.05)
        finally:
            processes.stop(child)
        with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError):
            return Outcome(*pickle.loads(answer.read_bytes()))
    if time.monotonic() >= deadline:
        words = msg("{file} did not finish in {seconds} s.", file=path.name, seconds=MOST_SECONDS)
    else:
        words = msg("{file} stopped Python, with exit code {code}.", file=path.name, code=child.returncode)
    return Outcome(HatredError(words), {})


def main() -> None:
    processes.follow_parent()
    request, answer = map(Path, sys.argv[1:])
    job, path = pickle.loads(request.read_bytes())
    os.environ["MPLBACKEND"] = "agg"  # or plt.show() would wait for a window to be closed
    sys.dont_write_bytecode = True  # Python would miss a second edit of a helper within one second
    recorder = Recorder()
    result: bytes | HatredError
    try:
        result = _packed_result(job, path)
    except HatredError as error:
        result = error
    answer.write_bytes(pickle.dumps((result, recorder.inputs())))


def _packed_result(job: Callable[[Path], object], path: Path) -> bytes:
    usual_path = sys.path.copy()
    value = job(path)
    try:
        return pack(value, usual_path)
    except Exception as error:
        raise _cannot_travel(path, error) from error


def unpack(result: bytes | HatredError, path: Path) -> object:
    """What the job returned. Raises its error, if it had one."""
    if isinstance(result, HatredError):
        raise result
    try:
        return pickle.loads(result)
    except Exception as error:
        raise _cannot_travel(path, error) from error


def _cannot_travel(path: Path, error: Exception) -> HatredError:
    return HatredError(
        msg(
            "A function in {file} uses something that cannot be copied to another process. {cause}",
            file=path.name,
            cause=cause_of(error),
        )
    )

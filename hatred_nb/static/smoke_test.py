"""Starts the exported site once under Pyodide in Node, to check a teacher's lessons and to compile the
bytecode.

Bytecode differs between versions of Python, so this Python cannot make it. Without it the site starts more
slowly.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hatred_nb.i18n import HatredError, msg
from hatred_nb.static import smoke_test_script
from hatred_nb.static.archives import Files, unzipped

_MAX_SECONDS = 300


class LessonsFailed(Exception):
    """The teacher's lessons do not run under Pyodide. The argument is Python's error."""


def has_node() -> bool:
    return shutil.which("node") is not None


def run_smoke_test(pyodide: Path, code: Files) -> Files:
    """Returns the bytecode of this code and of the standard modules that it imports, by the names of their sources."""
    with TemporaryDirectory() as folder:
        site = Path(folder)
        for name, content in (
            code | {"smoke_test_script.py": Path(smoke_test_script.__file__).read_bytes()}
        ).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content)
        command = ["node", str(Path(__file__).with_suffix(".mjs")), str(pyodide), folder]
        try:
            done = subprocess.run(command, capture_output=True, timeout=_MAX_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise _failed(msg("It did not finish in {seconds} s.", seconds=_MAX_SECONDS)) from None
        if done.returncode:
            lines = [line for line in done.stderr.decode(errors="replace").splitlines() if len(line) < 300]
            raise _failed("\n".join(lines[-30:]))
        found = unzipped(site / smoke_test_script.FOUND)
    if smoke_test_script.PROBLEM in found:
        raise LessonsFailed(found[smoke_test_script.PROBLEM].decode())
    return found


def _failed(cause: object) -> HatredError:
    return HatredError(
        msg("The site did not start in Node.js, which must be version 20 or later.\n{cause}", cause=cause)
    )

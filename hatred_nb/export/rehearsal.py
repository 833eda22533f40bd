"""Starting the site once in Node, under the visitors' own Python, to try a teacher's lessons and to get bytecode.

Bytecode differs between versions of Python, so it cannot be made here. Without it the site starts more slowly.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hatred_nb.export import on_stage
from hatred_nb.export.archives import Files, unzipped
from hatred_nb.i18n import HatredError, msg

_MOST_SECONDS = 300


class LessonsFail(Exception):
    """With the cause, as Python gave it."""


def has_node() -> bool:
    return shutil.which("node") is not None


def rehearse(pyodide: Path, code: Files) -> Files:
    """The bytecode of this code, and of the standard modules that it starts with, by the names of their sources."""
    with TemporaryDirectory() as folder:
        stage = Path(folder)
        for name, content in (code | {"on_stage.py": Path(on_stage.__file__).read_bytes()}).items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content)
        command = ["node", str(Path(__file__).with_suffix(".mjs")), str(pyodide), folder]
        try:
            done = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise _failed(msg("It did not finish in {seconds} s.", seconds=_MOST_SECONDS)) from None
        if done.returncode:
            lines = [line for line in done.stderr.decode(errors="replace").splitlines() if len(line) < 300]
            raise _failed("\n".join(lines[-30:]))
        found = unzipped(stage / on_stage.FOUND)
    if on_stage.PROBLEM in found:
        raise LessonsFail(found[on_stage.PROBLEM].decode())
    return found


def _failed(cause: object) -> HatredError:
    return HatredError(
        msg("The site did not start in Node.js, which must be version 20 or later.\n{cause}", cause=cause)
    )

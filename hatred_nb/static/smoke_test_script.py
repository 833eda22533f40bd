"""The part of the smoke test that runs under Pyodide. It writes its results beside itself, as ``found.zip``."""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

FOUND, PROBLEM = "found.zip", "problem"
# The .pyc header for bytecode that is never checked against its source.
_HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)
_SITE_FOLDER = Path(__file__).parent


def main() -> None:
    with ZipFile(_SITE_FOLDER / FOUND, "w") as found:
        try:
            _try_lessons()
        except Exception as error:
            found.writestr(PROBLEM, f"{type(error).__name__}: {error}")
            return
        _import_startup_modules()
        for file in _SITE_FOLDER.glob("*/**/*.py"):
            name = file.relative_to(_SITE_FOLDER).as_posix()
            found.writestr(name, _compiled(file.read_bytes(), name))
        library = next(path for path in sys.path if path.endswith(".zip"))
        with ZipFile(library) as sources:
            for module in list(sys.modules.values()):
                name = str(getattr(module, "__file__", "")).removeprefix(f"{library}/")
                if name in sources.NameToInfo and name not in found.NameToInfo:
                    found.writestr(name, _compiled(sources.read(name), name))


def _try_lessons() -> None:
    """Plays each step's solution again, and raises unless it meets the step's goal."""
    from hatred_nb.lessons.judge import GoalJudge
    from hatred_nb.lessons.lesson import Step, judge_of
    from hatred_nb.static.worker import own_lessons

    for lesson in own_lessons():
        for step in lesson.steps:
            if isinstance(step, Step) and isinstance(judge := judge_of(step), GoalJudge):
                judge.prove(step.solution)


def _import_startup_modules() -> None:
    """Imports every module that a visitor's first minute needs."""
    from hatred_nb.static.worker import WorkerHost

    host = WorkerHost(lambda text: None, lambda: None)
    host.receive(json.dumps({"do": "hello", "query": "?deal=7&lang=ru", "languages": []}))
    for page in ("learn", "rules"):
        host.receive(json.dumps({"do": "page", "value": page}))


def _compiled(source: bytes, name: str) -> bytes:
    return _HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True))

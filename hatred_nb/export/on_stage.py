"""The part of a rehearsal that runs under Pyodide. It writes what it finds beside itself, as ``found.zip``."""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

FOUND, PROBLEM = "found.zip", "problem"
_HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)  # bytecode that is used with no look at any source
_STAGE = Path(__file__).parent


def main() -> None:
    with ZipFile(_STAGE / FOUND, "w") as found:
        try:
            _try_lessons()
        except Exception as error:
            found.writestr(PROBLEM, f"{type(error).__name__}: {error}")
            return
        _visit()
        for file in _STAGE.glob("*/**/*.py"):
            name = file.relative_to(_STAGE).as_posix()
            found.writestr(name, _compiled(file.read_bytes(), name))
        library = next(path for path in sys.path if path.endswith(".zip"))
        with ZipFile(library) as sources:
            for module in list(sys.modules.values()):
                name = str(getattr(module, "__file__", "")).removeprefix(f"{library}/")
                if name in sources.NameToInfo and name not in found.NameToInfo:
                    found.writestr(name, _compiled(sources.read(name), name))


def _try_lessons() -> None:
    """A step is made only if its solution meets its goal, so each is made again."""
    from hatred_nb.export.worker import own_lessons
    from hatred_nb.lessons.judge import GoalJudge
    from hatred_nb.lessons.lesson import Step, judge_of

    for lesson in own_lessons():
        for step in lesson.steps:
            if isinstance(step, Step) and isinstance(judge := judge_of(step), GoalJudge):
                judge.prove(step.solution)


def _visit() -> None:
    """Imports all that a visitor's first minute does."""
    from hatred_nb.export.worker import WorkerHost

    host = WorkerHost(lambda text: None, lambda: None)
    host.receive(json.dumps({"do": "hello", "query": "?deal=7&lang=ru", "languages": []}))
    for page in ("learn", "rules"):
        host.receive(json.dumps({"do": "page", "value": page}))


def _compiled(source: bytes, name: str) -> bytes:
    return _HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True))

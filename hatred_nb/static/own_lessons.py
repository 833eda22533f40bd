"""Packs a teacher's lessons for the static site. The file runs here, and only the lessons that it makes are published."""

from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.own_lessons import lessons_made_by, run_lessons_file
from hatred_nb.static.archives import Files
from hatred_nb.static.function_pickling import record_generated_code, reduce_code
from hatred_nb.static.worker import CONTENT, LESSONS
from hatred_nb.usercode import pickling
from hatred_nb.usercode.loading import cause_of

# These attributes are removed, since they would publish the paths of the author's files.
_PATHS = ("__file__", "__path__", "__cached__", "__spec__", "__loader__")


class _PortablePickler(pickling.Pickler):
    """Pickles functions as source, since the browser has another version of Python."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return reduce_code(value)
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            for name in _PATHS:
                reduced[1][1].pop(name, None)
        elif isinstance(value, ModuleType) and pickling.is_own(value):
            names = {
                name: each for name, each in vars(value).items() if name not in (*_PATHS, "__builtins__")
            }
            return ModuleType, (value.__name__,), names
        return reduced


def lesson_files(path: Path) -> Files:
    """Runs a lessons file. Returns the pickled lessons and the cloudpickle package, which loads them."""
    path = path.expanduser().resolve()
    files = {
        f"cloudpickle/{file.name}": file.read_bytes() for file in Path(cloudpickle.__path__[0]).glob("*.py")
    }
    result, _ = run_lessons_file(path, _portable_lessons)
    if isinstance(result, HatredError):
        raise result
    return files | {f"{CONTENT}/{LESSONS}": result}


def _portable_lessons(path: Path) -> bytes:
    record_generated_code()
    lessons = lessons_made_by(path)
    try:
        return pickling.dumps(lessons, _PortablePickler)
    except Exception as error:
        raise cannot_run(path, cause_of(error)) from error


def cannot_run(path: Path, cause: object) -> HatredError:
    return HatredError(
        msg(
            "The lessons of {file} cannot run in a browser. {cause}\n"
            "There a goal can use only Python’s standard library and the game itself, and can read no file. "
            "“hatred play --lessons” has no such limit.",
            file=path.name,
            cause=cause,
        )
    )

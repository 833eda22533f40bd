"""A teacher's lessons for the static site. Her file runs here, as it does for the server, and only its lessons travel."""

import sys
from pathlib import Path
from typing import cast

import cloudpickle

from hatred_nb.export.archives import Files
from hatred_nb.export.portable import reduce_code
from hatred_nb.export.worker import CONTENT, LESSONS
from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.own_lessons import lessons_made_by
from hatred_nb.usercode.apart import run_apart, unpack
from hatred_nb.usercode.failures import cause_of
from hatred_nb.usercode.packing import pack


def lesson_files(path: Path) -> Files:
    """The lessons, and the library that reads them."""
    path = path.expanduser().resolve()
    files = {
        f"cloudpickle/{file.name}": file.read_bytes() for file in Path(cloudpickle.__path__[0]).glob("*.py")
    }
    return files | {
        f"{CONTENT}/{LESSONS}": cast(bytes, unpack(run_apart(portable_lessons, path).result, path))
    }


def portable_lessons(path: Path) -> bytes:
    """A job for ``run_apart``."""
    usual_path = sys.path.copy()
    lessons = lessons_made_by(path)
    try:
        return pack(lessons, usual_path, reduce_code)
    except Exception as error:
        raise cannot_run(path, str(error) if isinstance(error, HatredError) else cause_of(error)) from error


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

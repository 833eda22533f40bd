"""A teacher's lessons, from a Python file, a notebook or a lesson file in text.

The file runs in a process of its own. The server keeps a pickle of the last good lessons, and only that
is read for a visitor, so no mistake in the file can reach one.
"""

import logging
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import cast

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import Lesson, collecting
from hatred_nb.lessons.lesson_text import MAX_BYTES, lesson_from, read_drafts
from hatred_nb.usercode import pickling
from hatred_nb.usercode.inputs import Inputs, Recorder
from hatred_nb.usercode.loading import Program, cause_of, failure_of, is_code, read_cells

MAX_SECONDS = 120
LESSONS_VARIABLE = "HATRED_LESSONS"  # the environment variable that holds that pickle's path


def served_lessons() -> list[Lesson]:
    """Returns the latest good lessons of ``hatred play --lessons``, if any. They are the same objects until they
    change.
    """
    path = os.environ.get(LESSONS_VARIABLE)
    try:
        return _unpickled(Path(path).read_bytes()) if path else []
    except Exception:
        logging.getLogger(__name__).exception("The teacher's lessons cannot be read")
        return []


@lru_cache(maxsize=1)
def _unpickled(data: bytes) -> list[Lesson]:
    return cast(list[Lesson], pickle.loads(data))


def run_lessons_file(
    path: Path, job: Callable[[Path], bytes], is_unwanted: Callable[[], bool] | None = None
) -> tuple[bytes | HatredError, Inputs]:
    """Runs ``job(path)`` in a new process. Returns its result or its error, and the files that it read."""
    from hatred_nb.usercode.worker import Stopped, TimedOut, Worker

    # Without the variable, plt.show() would wait for a window to be closed.
    with Worker(quiet=True, variables={"MPLBACKEND": "agg"}) as worker:
        try:
            return worker.call(_recorded, job, path.absolute(), seconds=MAX_SECONDS, check=is_unwanted)
        except TimedOut:
            words = msg("{file} did not finish in {seconds} s.", file=path.name, seconds=MAX_SECONDS)
        except Stopped as stopped:
            words = msg("{file} stopped Python, with exit code {code}.", file=path.name, code=str(stopped))
    return HatredError(words), {}


def _recorded(job: Callable[[Path], bytes], path: Path) -> tuple[bytes | HatredError, Inputs]:
    # With cached bytecode, Python would miss a helper's second edit within a second.
    sys.dont_write_bytecode = True
    recorder = Recorder()
    try:
        return job(path), recorder.inputs()
    except HatredError as error:
        return error, recorder.inputs()


def pickled_lessons(path: Path) -> bytes:
    lessons = lessons_made_by(path)
    try:
        pickle.loads(data := pickling.dumps(lessons))
    except Exception as error:
        raise HatredError(
            msg(
                "A function in {file} uses something that cannot be copied to another process. {cause}",
                file=path.name,
                cause=cause_of(error),
            )
        ) from error
    return data


def lessons_made_by(path: Path) -> list[Lesson]:
    """Returns the lessons that a file holds or makes. Call it only in a worker."""
    made = _run(path) if is_code(path.name) else _read(path)
    if not made:
        raise HatredError(msg("{file} makes no hn.Lesson.", file=path.name))
    for name in {lesson.name for lesson in made} & OUR_LESSONS.keys():
        raise HatredError(
            msg("One of our lessons is called “{name}” too. Give yours another name=.", name=name)
        )
    return _named_apart(made)


def _run(path: Path) -> list[Lesson]:
    """Runs the file in its folder, as ``python FILE`` or Jupyter would."""
    cells = read_cells(path)
    os.chdir(path.parent)
    sys.argv = [str(path)]
    program = Program(path, as_main=True)
    with collecting() as made:
        try:
            for cell in cells:
                program.run(cell)
        except BaseException as error:
            raise HatredError(failure_of(error, path.name)) from error
    return made


def _read(path: Path) -> list[Lesson]:
    try:
        with path.open("rb") as file:
            return [lesson_from(draft) for draft in read_drafts(file.read(MAX_BYTES + 1))]
    except (OSError, HatredError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HatredError(msg("Cannot read {file}. {cause}", file=path.name, cause=cause)) from error


def _named_apart(made: list[Lesson]) -> list[Lesson]:
    """Gives the lessons unique names. One that is created again replaces the earlier copy.

    If different titles give one name, the last keeps it. The others get a suffix from their title, so that
    their links do not depend on their order.
    """
    owners = {lesson.name: lesson for lesson in made}
    lessons = list({(lesson.name, lesson.title): lesson for lesson in made}.values())
    for lesson in lessons:
        if owners[lesson.name] is not lesson:
            lesson.name += f"-{zlib.crc32(lesson.title.encode(errors='replace')):08x}"
    return lessons

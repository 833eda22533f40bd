"""A teacher's lessons, from a Python file or a notebook.

The file runs in a process of its own. The server keeps a pickle of the last good lessons, and only that
is read for a visitor, so no mistake in the file can reach one.
"""

import logging
import os
import pickle
import zlib
from functools import lru_cache
from pathlib import Path
from typing import cast

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import Lesson, collecting
from hatred_nb.usercode.running import run_as_main

LESSONS_VARIABLE = "HATRED_LESSONS"  # where that pickle is


def served_lessons() -> list[Lesson]:
    """The latest good lessons of ``hatred play --lessons``, or none. They stay the same objects until they change."""
    path = os.environ.get(LESSONS_VARIABLE)
    return _unpickled(Path(path).read_bytes()) if path else []


@lru_cache(maxsize=1)
def _unpickled(data: bytes) -> list[Lesson]:
    try:
        return cast(list[Lesson], pickle.loads(data))
    except Exception:
        logging.getLogger(__name__).exception("The teacher's lessons cannot be read")
        return []


def lessons_made_by(path: Path) -> list[Lesson]:
    """A job for ``run_apart``."""
    with collecting() as made:
        run_as_main(path)
    if not made:
        raise HatredError(msg("{file} makes no hn.Lesson.", file=path.name))
    for name in {lesson.name for lesson in made} & OUR_LESSONS.keys():
        raise HatredError(
            msg("One of our lessons is called “{name}” too. Give yours another name=.", name=name)
        )
    return _named_apart(made)


def _named_apart(made: list[Lesson]) -> list[Lesson]:
    """A lesson made again replaces its earlier self. Of different titles with one name, the last keeps the name.

    Progress is stored by name, so the others' names depend on their titles alone, and not on their order.
    """
    owners = {lesson.name: lesson for lesson in made}
    lessons = list({(lesson.name, lesson.title): lesson for lesson in made}.values())
    for lesson in lessons:
        if owners[lesson.name] is not lesson:
            lesson.name += f"-{zlib.crc32(lesson.title.encode(errors='replace')):08x}"
    return lessons

"""Keeping the visitors' copy of a teacher's lessons up to date with the file."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.own_lessons import LESSONS_VARIABLE, pickled_lessons, run_lessons_file
from hatred_nb.usercode.inputs import Inputs, have_changed, stamp

_LOOK_SECONDS = 0.5


class LessonFile:
    """Runs the file whenever it changes, or anything that it read does, and puts good lessons in ``copy``."""

    def __init__(self, path: Path, copy: Path) -> None:
        self._path, self._copy = path, copy
        self._inputs: Inputs = {}
        self._complaint = ""
        self._closed = threading.Event()

    def load(self) -> bool:
        """Runs the file and stores its lessons. Returns False if the file was saved again meanwhile, which stops
        the run.
        """
        own = {self._path: stamp(self._path)}
        before = {path: stamp(path) for path in self._inputs}

        def is_unwanted() -> bool:
            return self._closed.is_set() or (self._copy.exists() and have_changed(own))

        result, inputs = run_lessons_file(self._path, pickled_lessons, is_unwanted)
        self._inputs = (inputs or before) | own  # a run that was cut short cannot say what it read
        if is_unwanted():
            return False
        if isinstance(result, HatredError):
            raise result
        draft = self._copy.with_suffix(".new")
        draft.write_bytes(result)
        draft.replace(self._copy)
        return True

    def refresh(self) -> None:
        if not have_changed(self._inputs):
            return
        is_saved_anew = stamp(self._path) != self._inputs[self._path]
        try:
            if self.load():
                if is_saved_anew or self._complaint:
                    print(msg("The lessons of {file} are renewed.", file=self._path.name), flush=True)
                self._complaint = ""
        except (HatredError, OSError) as error:
            if str(error) != self._complaint:
                words = msg("{cause}\nVisitors still get the last good lessons.", cause=str(error))
                print(words, file=sys.stderr, flush=True)
            self._complaint = str(error)

    def watch(self) -> None:
        while not self._closed.wait(_LOOK_SECONDS):
            self.refresh()

    def close(self) -> None:
        self._closed.set()


@contextmanager
def serving_lessons(path: Path | None) -> Iterator[None]:
    """Makes ``served_lessons`` return this file's latest lessons within the block. Raises if the file is bad at the
    start.
    """
    os.environ.pop(LESSONS_VARIABLE, None)
    if path is None:
        yield
        return
    with tempfile.TemporaryDirectory(
        prefix="hatred-lessons-"
    ) as folder:  # only this user can write to the folder
        copy = Path(folder, "lessons.pickle")
        file = LessonFile(path.expanduser().resolve(), copy)
        file.load()
        os.environ[LESSONS_VARIABLE] = str(copy)
        watcher = threading.Thread(target=file.watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            file.close()
            watcher.join()
            del os.environ[LESSONS_VARIABLE]

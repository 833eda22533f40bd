"""Runs one student's code in a worker, confined to a copy of the files, with limits on time, memory and disk."""

import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self, TypeVar

import platformdirs
import psutil

from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.usercode.file_access import FileAccess
from hatred_nb.usercode.folders import MB, copy_files
from hatred_nb.usercode.loading import Cell, Failure, Place, Program, cause_of, failure_of
from hatred_nb.usercode.worker import (
    Cancelled,
    Crashed,
    Interrupted,
    TimedOut,
    Worker,
    interruptible,
    untimed,
)

Result = TypeVar("Result")

_MAX_WARNINGS = 5
_BLOCK = 4096  # the bytes of disk that even an empty file takes
_VARIABLES = {
    "PYTHONHASHSEED": "0",  # so that code which walks a set does the same each time
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # so that jobs=-1 works, in this one process
}


class Limits(NamedTuple):
    seconds: float  # the time limit for one cell
    memory: int = 1000  # MB
    output: int = 100  # MB


class Files(NamedTuple):
    """The files to copy, by the names that the code uses; the file to run; and the folders that the code must not
    read.
    """

    paths: Mapping[PurePosixPath, Path]
    main: PurePosixPath
    hidden: Sequence[Path] = ()


class Killed(Exception):
    """The process has ended. The argument is the reason, or None if a time limit was passed."""


class Abandoned(Exception):
    """The ``stop`` event was set."""


class StudentProcess:
    """Runs a student's code in a worker process, with limits on time, memory and disk.

    With no ``files`` it runs the caller's own functions, which have the same limits but may use any file.
    """

    modules: tuple[str, ...] = ()  # modules that are imported before the student's code can interfere

    def __init__(self, files: Files | None, limits: Limits, stop: threading.Event | None = None) -> None:
        self._files, self._limits, self._stop = files, limits, stop
        self.worker = Worker()
        self.opened: set[PurePosixPath] = set()  # those of the files that the code has read
        self.warnings: list[Failure] = []  # the actions that the code was refused
        self._folder: Path | None = None
        self._process: psutil.Process | None = None
        self._size_before = self._next_disk_check = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.worker.stop()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def run_cells(
        self, cells: Sequence[Cell], run: Callable[[Cell], Result | Failure] | None = None
    ) -> list[Result | Failure | None]:
        """Runs the cells in a new process, and returns what ``run`` returns for each: by default its failure, or
        None.

        If a cell ends the process, those before it are run again in a new one, and the rest go on.
        """
        fatal: dict[int, Failure] = {}
        while True:
            self._start(is_notebook=any(cell.number for cell in cells))
            results: list[Result | Failure | None] = []
            try:
                for index, cell in enumerate(cells):
                    results.append(
                        fatal.get(index) or self.call(run or run_cell, cell, seconds=self._limits.seconds)
                    )
            except Killed as killed:
                place = Place(self._files.main.name, cell.number, 0) if self._files else None
                fatal[index] = Failure(killed.args[0] or _too_slow(self._limits.seconds), place)
            else:
                return results

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        seconds: float | None,
        on_poll: Callable[[], None] = lambda: None,
    ) -> Result:
        """Calls a function in the worker. Raises ``Killed`` if it ends or passes a limit. The output limit is per
        call.
        """

        def check() -> object:
            on_poll()
            return (self._stop and self._stop.is_set()) or self._excess()

        self._size_before = _size_of(self._folder)
        try:
            answer = self.worker.call(_call, function, *arguments, seconds=seconds, check=check)
            self._next_disk_check = 0
            if reason := self._excess():  # quick work can begin and end between two polls
                raise Cancelled(reason)
        except Exception as error:
            self.worker.stop()
            raise (
                Abandoned() if self._stop and self._stop.is_set() else Killed(_reason_for(error))
            ) from None
        result: Result
        result, opened, warnings = answer
        if opened and self._files and self._folder:
            work = self._folder / "work"
            self.opened |= {name for name in self._files.paths if os.path.normcase(work / name) in opened}
        self.warnings = list({str(each): each for each in self.warnings + warnings}.values())[:_MAX_WARNINGS]
        return result

    def _start(self, is_notebook: bool) -> None:
        self.close()
        if self._stop and self._stop.is_set():
            raise Abandoned
        self._folder = folder = Path(tempfile.mkdtemp(prefix="hatred-")).resolve()
        (folder / "tmp").mkdir()
        variables = _VARIABLES | dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), str(folder / "tmp"))
        if self._files:
            copy_files(self._files.paths, folder / "work")
            # matplotlib would otherwise spend seconds on a list of fonts, in every process.
            variables["MPLCONFIGDIR"] = str(platformdirs.user_cache_path("hatred-nb") / "matplotlib")
        path = [] if self._files else [str(Path(each).absolute()) for each in sys.path]
        self.worker = Worker(quiet=True, interrupts=True, restarts=False, variables=variables, path=path)
        try:
            files = self._files and self._files._replace(paths={})
            self.worker.call(_prepare, folder, files, is_notebook, self._limits, self.modules)
        except Crashed as crash:
            raise HatredError(msg("Python could not be started (code {code}).", code=crash.args[0])) from None
        self._process = psutil.Process(self.worker.pid)
        self.worker.check_while_idle(
            self._excess
        )  # a thread that the student's code started may still be running

    def _excess(self) -> Phrase | None:
        with suppress(psutil.Error):
            if self._process and self._process.memory_info().rss > self._limits.memory * MB:
                return msg("The code took more than {most} MB of memory.", most=Numeral(self._limits.memory))
        if (began := time.monotonic()) >= self._next_disk_check:
            written = _size_of(self._folder) - self._size_before
            # A large folder is measured less often.
            self._next_disk_check = began + 0.1 + 20 * (time.monotonic() - began)
            if written > self._limits.output * MB:
                return msg("The code wrote more than {most} MB to files.", most=Numeral(self._limits.output))
        return None


def _reason_for(error: Exception) -> Phrase | str | None:
    if isinstance(error, TimedOut):
        return None
    if isinstance(error, Crashed):
        return msg("The code ended its process (code {code}).", code=error.args[0])
    # Any other error means that the code has broken something that we need in its process.
    return error.args[0] if isinstance(error, Cancelled) and error.args else cause_of(error)


def _size_of(folder: Path | None) -> int:
    total = 0
    for top, _, names in os.walk(folder) if folder else ():
        for name in names:
            with suppress(OSError):
                total += max(_BLOCK, Path(top, name).lstat().st_size)
    return total


def as_seconds(seconds: float) -> Numeral:
    return Numeral(seconds, 0 if seconds == round(seconds) else 2)


def _too_slow(seconds: float) -> Phrase:
    return msg("It was still running after {seconds} s, and was stopped.", seconds=as_seconds(seconds))


# The rest runs in the worker.


class _State:
    limits: Limits
    program: Program | None = None
    access: FileAccess | None = None

    def own_work(self) -> AbstractContextManager[None]:
        """Within this block, our code may use any file."""
        return self.access.lifted() if self.access else nullcontext()


state = _State()
_commands: list[Failure] = []


def _prepare(
    folder: Path, files: Files | None, is_notebook: bool, limits: Limits, modules: Sequence[str]
) -> None:
    state.limits = limits
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: PTH123, SIM115
    _seed_all_generators()
    _exempt_the_compiler()
    for module in modules:
        import_module(module)
    if files:
        main = folder / "work" / files.main
        main.parent.mkdir(parents=True, exist_ok=True)
        os.chdir(main.parent)
        sys.argv = [str(main)]
        state.program = program = Program(main, as_main=is_notebook)
        # A pickle that the script saved earlier looks for its classes in __main__.
        sys.modules["__main__"] = program.module
        program.on_shell_command = lambda command: _commands.append(
            Failure(msg("The shell command “{command}” was not run.", command=quoted(command, 100)))
        )
        if is_notebook:
            program.shell  # noqa: B018 (starts the shell before the first cell is timed)
        sys.dont_write_bytecode = True
        with suppress(OSError):
            (fonts := Path(os.environ["MPLCONFIGDIR"])).mkdir(parents=True, exist_ok=True)
        state.access = FileAccess([folder, fonts], files.hidden)


def _seed_all_generators() -> None:
    """Makes random generators repeatable: one with no seed gets the next of a fixed series, not one from the system."""
    seeds, seed = random.Random(0), random.Random.seed
    # The secrets module reads this, and numpy.random seeds itself from secrets.
    vars(random)["_urandom"] = seeds.randbytes

    def seed_from_series(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, seeds.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_from_series  # type: ignore[method-assign]
    random.seed = vars(random)["_inst"].seed
    random.seed()


def _exempt_the_compiler() -> None:
    """Exempts the compiling of our kernels from the student's time limit, and from the file limits for numba's
    cache.
    """
    from hatred_nb.fast.loading import Kernel, OnCompile

    source = Kernel.source

    def exempt(kernel: Kernel, on_compile: OnCompile) -> Any:
        with untimed(), state.own_work():
            return source(kernel, on_compile)

    Kernel.source = exempt


def _call(function: Callable[..., Result], *arguments: object) -> tuple[Result, set[str], list[Failure]]:
    result = function(*arguments)
    if not (access := state.access):
        return result, set(), []
    warnings = [
        *map(failure, list(access.refused_changes.values())[:_MAX_WARNINGS]),
        *_commands[:_MAX_WARNINGS],
    ]
    opened, access.opened = access.opened, set()
    return result, opened, warnings


def failure(error: BaseException) -> Failure:
    found = failure_of(error, state.program.path.name if state.program else "")
    if isinstance(error, Interrupted):
        return found._replace(reason=_too_slow(state.limits.seconds))
    # Return only the message, since the error may hold anything, or belong to a class that only this process has.
    return found._replace(reason=error._message) if isinstance(error, HatredError) else found


def run_cell(cell: Cell) -> Failure | None:
    assert state.program
    try:
        with interruptible:
            state.program.run(cell)
    except BaseException as error:
        found = failure(error)
        return found if found.place else found._replace(place=Place(state.program.path.name, cell.number, 0))
    return None

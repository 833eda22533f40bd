"""Reads a script or a notebook, and runs it from top to bottom, as ``import`` or Jupyter's Run All would."""

import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from hatred_nb.engine.records.files import decode
from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say
from hatred_nb.usercode.pickling import is_installed

_MAX_BYTES = 20_000_000
# The ending of a code file's name. Notepad may add .txt, and browsers .json.
_CODE_ENDING = re.compile(r"\.(py|ipynb)(\.txt|(?<=ipynb)\.json)?\Z", re.IGNORECASE)
# These magics are skipped, since they would change the installed packages or need a display.
_IGNORED_MAGICS = {"pip", "uv", "conda", "mamba", "micromamba", "matplotlib"}


class Cell(NamedTuple):
    """A piece of code to run. A script is one cell, with the number 0. A notebook's code cells are counted from 1."""

    number: int
    code: str
    tags: tuple[str, ...] = ()


class Place(NamedTuple):
    file: str
    cell: int
    line: int  # 0 if it is not known
    text: str = ""

    def _words(self, lang: str, form: str) -> str:
        words: Phrase | str = self.file
        if self.cell:
            words = msg("{file}, code cell {cell}", file=words, cell=self.cell)
        return say(msg("{file}, line {line}", file=words, line=self.line) if self.line else words, lang)


class Failure(NamedTuple):
    reason: Phrase | str
    place: Place | None = None

    def _words(self, lang: str, form: str) -> str:
        return f"{say(self.place, lang)}: {say(self.reason, lang)}" if self.place else say(self.reason, lang)


def is_code(name: str) -> bool:
    return bool(_CODE_ENDING.search(name))


def is_notebook(name: str) -> bool:
    found = _CODE_ENDING.search(name)
    return bool(found and found[1].lower() == "ipynb")


def stem_of(name: str) -> str:
    """Returns the name without its code ending: ``bot`` for ``bot.py``, ``bot.ipynb`` and ``bot.py.txt``."""
    return _CODE_ENDING.sub("", name)


def source_text(data: bytes) -> str:
    """Decodes source as Python does, with any coding line. If Python would refuse it, the encoding is guessed."""
    if b"\0" not in data:  # zero bytes mean UTF-16, which Python does not read
        with suppress(SyntaxError, UnicodeError, LookupError):
            return decode_source(data)
    return decode(data).lstrip("\ufeff")


def read_file(path: Path, name: str = "") -> Any:
    """Returns a script's text, or a notebook in version 4. ``name`` is the file's original name, if it differs on
    disk.
    """
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise HatredError(
            msg("Cannot read {file}. {cause}", file=name or str(path), cause=error.strerror)
        ) from error
    name = name or path.name
    if len(data) > _MAX_BYTES:
        raise HatredError(msg("{file} is larger than 20 MB.", file=name))
    text = source_text(data)
    if not is_notebook(name) and not text.lstrip().startswith("{"):
        return text
    import nbformat

    try:
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        for cell in notebook.cells:
            cell.source, cell.cell_type = str(cell.source), str(cell.cell_type)
            cell.metadata.tags = list(map(str, cell.metadata.get("tags", ())))
    except Exception as error:  # nbformat raises many kinds of error for a damaged file
        raise HatredError(msg("{file} is not a notebook.", file=name)) from error
    return notebook


def read_cells(path: Path, name: str = "") -> list[Cell]:
    """Returns the cells to run: all but those with nbclient's tag ``skip-execution``."""
    content = read_file(path, name)
    if isinstance(content, str):
        return [Cell(0, content)]
    code = [cell for cell in content.cells if cell.cell_type == "code"]
    cells = [Cell(number, cell.source, tuple(cell.metadata.tags)) for number, cell in enumerate(code, 1)]
    return [cell for cell in cells if "skip-execution" not in cell.tags]


def cause_of(error: BaseException) -> Phrase | str:
    if isinstance(error, HatredError):
        return error
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return quoted(f"{type(error).__name__}: {text}" if text else type(error).__name__, 300)


def place_of(frames: Iterable[tuple[str, int]], notebook: str = "") -> Place | None:
    """Returns the place of the last of these frames that is in a user's code and not in a library, or None."""
    for file, line in reversed(list(frames)):
        text = quoted(linecache.getline(file, line).strip(), 120)
        if cell := re.fullmatch(r"<cell (\d+)>", file):
            return Place(notebook, int(cell[1]), line, text)
        if Path(file).is_absolute() and not is_installed(file):
            return Place(Path(file).name, 0, line, text)
    return None


def failure_of(error: BaseException, notebook: str = "") -> Failure:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno or 1))
    return Failure(cause_of(error), place_of(frames, notebook))


class Program:
    """Runs a file's cells in a module of its own. A notebook changes process-wide state, so run it in a worker."""

    def __init__(self, path: Path, as_main: bool) -> None:
        name = "__main__" if as_main else stem_of(path.name)
        while not as_main and (name in sys.modules or name in sys.stdlib_module_names):
            name += "_"
        self.path = path
        # Dataclasses and pickle look for the module in sys.modules.
        self.module = sys.modules[name] = ModuleType(name)
        # If set, it is called instead of running a ``!command``.
        self.on_shell_command: Callable[[str], None] | None = None
        self._cell = 0
        # A notebook that was exported as a script still calls ``get_ipython`` and ``display``.
        vars(self.module).update(__file__=str(path), get_ipython=lambda: self.shell, display=_display)
        # As in Jupyter, modules in the folder hide installed packages but not the standard library.
        packages = (index for index, each in enumerate(sys.path) if each.endswith("-packages"))
        sys.path.insert(next(packages, len(sys.path)), str(path.parent))

    def run(self, cell: Cell) -> None:
        """Runs a cell and raises what it raises, unless it is tagged ``raises-exception`` or exits with no error."""
        self._cell = cell.number
        try:
            if cell.number:
                self.shell.run_cell(cell.code, store_history=True).raise_error()
            else:
                exec(self._compiled(cell.code), vars(self.module))
        except SystemExit as error:
            if error.code:
                raise
        except Exception:
            if "raises-exception" not in cell.tags:
                raise

    def _compiled(self, script: str) -> Any:
        """Compiles a script. Invalid Python is retried as an IPython cell, since Colab exports shell commands unchanged."""
        name = str(self.path)
        linecache.cache[name] = (len(script), None, script.splitlines(keepends=True), name)
        with suppress(SyntaxError):
            return compile(script, name, "exec", dont_inherit=True)
        return compile(self.shell.transform_cell(script), name, "exec", dont_inherit=True)

    @cached_property
    def shell(self) -> Any:
        """An IPython shell that runs in this module, with no kernel and no page."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        program = self

        class Shell(InteractiveShell):
            def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
                """Runs a line magic. Missing magics and extensions are skipped, since only the author may have them."""
                if magic_name in _IGNORED_MAGICS or not self.find_line_magic(magic_name):
                    return None
                with suppress(*[ImportError] if magic_name in ("load_ext", "reload_ext") else []):
                    return super().run_line_magic(magic_name, line, _stack_depth + 1)

            def transform_cell(self, raw_cell: str) -> str:
                """Translates a cell to Python and keeps its line numbers, though IPython drops leading blank lines."""
                blank = raw_cell[: -len(raw_cell.lstrip()) or None].count("\n")
                return "\n" * blank + _with_plain_spaces(super().transform_cell(raw_cell))

            def system(self, command: str) -> None:
                if not re.search(r"\b(pip3?|conda|mamba|apt|apt-get)\b", command):
                    (program.on_shell_command or self.system_raw)(command)

            def _do_nothing(self, *_: object, **__: object) -> None:
                pass

            enable_gui = ask_exit = showtraceback = showsyntaxerror = showindentationerror = _do_nothing

        config = Config(HistoryManager=Config(enabled=False))
        shell: Any = Shell.instance(config=config, display_page=True, user_module=self.module)
        shell.compile.get_code_name = lambda *_: f"<cell {self._cell}>"
        shell.displayhook.write_output_prompt = lambda: None
        return shell


def _display(*things: object, **options: Any) -> Any:
    from IPython.display import display

    return display(*things, **options)


def _with_plain_spaces(code: str) -> str:
    """Replaces no-break spaces in code that does not compile. Code copied from a web page often has them."""
    try:
        compile(code, "", "exec", dont_inherit=True)
    except SyntaxError:
        return code.replace("\u00a0", " ")
    return code

"""Running a notebook's cells in IPython itself, with no kernel and no page."""

from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from hatred_nb.usercode.failures import failure
from hatred_nb.usercode.modules import put_on_path
from hatred_nb.usercode.reading import Cell, with_plain_spaces

# These would change the packages under a running server, or ask for a screen.
_PASSED_OVER = {"pip", "uv", "conda", "mamba", "micromamba", "matplotlib"}


class _Shell(InteractiveShell):
    def enable_gui(self, gui: object = None) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        """The author's Jupyter may have magics and extensions that are not installed here."""
        if magic_name in _PASSED_OVER or not self.find_line_magic(magic_name):
            return None
        with suppress(*[ImportError] if magic_name in ("load_ext", "reload_ext") else []):
            return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def transform_cell(self, raw_cell: str) -> str:
        return with_plain_spaces(super().transform_cell(raw_cell))


def run_cells(path: Path, cells: list[Cell]) -> None:
    shell = _Shell.instance(config=Config(HistoryManager=Config(enabled=False)), display_page=True)
    shell.user_ns["__file__"] = str(path)
    put_on_path(path.parent)
    for number, cell in enumerate(cells, 1):
        result = shell.run_cell(cell.code, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        if error and not cell.may_fail:
            blank = takewhile(lambda line: not line.strip(), cell.code.splitlines())  # IPython drops them
            raise failure(f"{path.name} [{number}]", error, len(list(blank)))

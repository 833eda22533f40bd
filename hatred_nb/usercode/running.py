"""Running a file in this process."""

import os
import sys
from pathlib import Path
from types import ModuleType

from hatred_nb.usercode.failures import failure
from hatred_nb.usercode.reading import is_notebook, read_cells, read_source, with_plain_spaces


def run_as_module(path: Path, source: str) -> ModuleType:
    """As an import would, under a name of its own. Raises whatever the code raises."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a pupil's random.py hides nothing
    return _run(f"_hatred_file_{len(sys.modules)}", path, source, path.name)


def run_as_main(path: Path) -> None:
    """As ``python FILE`` or Jupyter would in the file's folder. This takes over the process: see ``apart``."""
    if is_notebook(path):
        from hatred_nb.usercode.notebooks import run_cells

        cells = read_cells(path)
        os.chdir(path.parent)
        run_cells(path, cells)
        return
    source = read_source(path)
    os.chdir(path.parent)
    sys.argv = [str(path)]
    sys.path.insert(0, str(path.parent))
    try:
        _run("__main__", path, with_plain_spaces(source), str(path))
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            raise failure(path.name, error) from error


def _run(name: str, path: Path, source: str, filename: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look for it there
    module.__file__ = str(path)
    exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    return module

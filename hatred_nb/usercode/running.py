"""Running a file in this process."""

import os
import sys
from pathlib import Path

from hatred_nb.usercode.failures import failure
from hatred_nb.usercode.modules import new_module
from hatred_nb.usercode.reading import is_notebook, read_cells, read_source, with_plain_spaces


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
    module = new_module("__main__", path)
    try:
        exec(compile(with_plain_spaces(source), str(path), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            raise failure(path.name, error) from error

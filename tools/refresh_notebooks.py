"""Run notebooks and store their outputs, with pictures in place of widgets and no trace of the machine.

python tools/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from stored_outputs import as_stored

from hatred_nb.lessons import notebooks_folder
from hatred_nb.server.jupyter_apps import prefer_our_jupyter_files

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {
        "name": "python",
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
    },
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    kept = {key: value for key, value in notebook.metadata.items() if key == "title"}
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = _METADATA | kept
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = as_stored(cell.outputs)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    prefer_our_jupyter_files()
    for notebook_path in (
        map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(notebooks_folder().glob("*.ipynb"))
    ):
        refresh(notebook_path)

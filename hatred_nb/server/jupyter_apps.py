"""``hatred lab`` and ``hatred voila``, which start JupyterLab and stock Voilà on our notebooks."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from hatred_nb.engine.records.files import write_atomically
from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons import notebooks_folder

_PACKAGE = Path(__file__).resolve().parent.parent


def prefer_our_jupyter_files() -> None:
    """Makes Jupyter find our Voilà template, and a ``python3`` kernel that runs this same Python."""
    ours = str(_PACKAGE / "server" / "jupyter")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [ours, os.environ.get("JUPYTER_PATH")]))


START_PAGE = "00-start.ipynb"
# The file with a digest of each notebook as we wrote it, to detect the user's changes.
_DIGESTS_FILE = ".hatred-notebooks.json"


def copy_notebooks(folder: Path) -> list[str]:
    """Copies missing notebooks and updates unedited ones. Returns the names of those that the user changed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        digests, kept = _read_digests(folder), []
        for source in sorted(notebooks_folder().glob("[0-9]*.ipynb")):
            target, text = folder / source.name, source.read_text(encoding="utf-8")
            ours = _digest(text.encode())
            if target.exists() and _digest(target.read_bytes()) not in (ours, digests.get(source.name)):
                kept.append(source.name)
            else:
                write_atomically(target, text)
                digests[source.name] = ours
        write_atomically(folder / _DIGESTS_FILE, json.dumps(digests, indent=1))
    except OSError as error:
        text = str(error.strerror)
        raise HatredError(
            msg("Cannot put the notebooks in {folder}. {cause}", folder=str(folder), cause=text)
        ) from error
    return kept


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_digests(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _DIGESTS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def open_lab(folder: Path, port: int | None, open_browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    folder = folder.expanduser().resolve()
    for name in copy_notebooks(folder):
        print(msg("{name} has your changes, so it is kept as it is.", name=name))
    print(msg("The notebooks are in {folder}", folder=str(folder)), flush=True)
    prefer_our_jupyter_files()
    flags = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
        "--ServerApp.allow_root=True",
        *([f"--ServerApp.port={port}", "--ServerApp.port_retries=0"] if port else []),
        *([] if open_browser else ["--no-browser"]),
    ]
    LabApp.launch_instance(argv=flags)


def open_voila(arguments: Sequence[str]) -> None:
    from voila.app import Voila

    prefer_our_jupyter_files()
    notebooks = notebooks_folder()  # voila.json is in this folder's parent
    Voila.launch_instance(
        [str(notebooks / "app.ipynb"), *arguments], config_file_paths=[str(notebooks.parent)]
    )

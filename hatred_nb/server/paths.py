"""Where the files that Jupyter needs from us are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def notebooks_folder() -> Path:
    """Inside the package when it came from a wheel; beside it in a checkout."""
    shipped = _PACKAGE / "notebooks"
    return shipped if shipped.is_dir() else _PACKAGE.parent / "notebooks"


def prefer_our_jupyter_files() -> None:
    """Let Jupyter find our page template, and a ``python3`` kernel that is this very Python."""
    ours = str(_PACKAGE / "server" / "jupyter")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [ours, os.environ.get("JUPYTER_PATH")]))

"""Builds the archives of Python code and data that a visitor's browser unpacks."""

import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGE = Path(__file__).parent.parent
# The parts of the package that run in a browser, and the folders inside them that do not.
_PARTS = (
    *("__init__.py", "arguments.py", "jobs.py", "names.py", "progress_bar.py"),
    *("session.py", "signals.py", "browser_storage.py"),
    *("bots", "coach", "draw", "engine", "fast", "i18n", "lessons", "screens", "solver.py"),
    *(
        f"static/{name}"
        for name in ("__init__.py", "function_pickling.py", "wasm_kernels.py", "wasm", "worker.py")
    ),
)
_LEFT_OUT = {"__pycache__", "kernels", "ru"}
# Of the server's screens, a browser needs only the types in ``state.py``.
_SERVER_SCREENS = re.compile(
    r"hatred_nb/screens/(classroom|friends|lesson_editor)/(?!state\.py|__init__\.py)"
)
_FOR_SEARCH = (".npz", ".wasm")
# What notebooks need besides.
_KERNEL_PARTS = (
    *("stats", "rl", "widgets", "usercode", "static/lite_kernel.py"),
    *(f"frontend/{name}" for name in ("__init__.py", "built/widget.js", "built/page.css", "built/stock.css")),
)

Files = dict[str, bytes]


def _files_of(parts: Iterable[str], left_out: set[str]) -> Files:
    found = [file for part in parts for file in (PACKAGE / part, *(PACKAGE / part).rglob("*"))]
    names = {file.relative_to(PACKAGE.parent).as_posix(): file for file in found if file.is_file()}
    return {
        name: file.read_bytes()
        for name, file in names.items()
        if left_out.isdisjoint(name.split("/")) and not _SERVER_SCREENS.match(name)
    }


def package_files() -> tuple[Files, Files]:
    """Returns the site's part of the package in two groups: what every visitor needs, and what the search needs."""
    files = _files_of(_PARTS, _LEFT_OUT | {"exercises", "notebooks"})
    search = {name: files.pop(name) for name in list(files) if name.endswith(_FOR_SEARCH)}
    return files, search


def kernel_files() -> Files:
    """Returns the part of the package that runs in JupyterLite."""
    return _files_of((*_PARTS, *_KERNEL_PARTS), _LEFT_OUT)


def with_bytecode(files: Files, bytecode: Mapping[str, bytes]) -> Files:
    """Returns the files with each compiled source replaced by its bytecode."""
    return {
        f"{name}c" if name in bytecode else name: bytecode.get(name, content)
        for name, content in files.items()
    }


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files: Files) -> bytes:
    """Returns a zip of the files. Equal files give equal bytes, so that a visitor downloads again only what changed."""
    written = io.BytesIO()
    with ZipFile(written, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, 9)
    return written.getvalue()

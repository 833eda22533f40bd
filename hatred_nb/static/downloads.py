"""Downloads the third-party files that the static site bundles: Pyodide, numpy, JupyterLite's wheels, and licences.

npm and pip do the downloading, so their settings for mirrors and proxies hold. Each file is checked by its hash
whenever it is used, and enters the user's cache folder only whole.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from platformdirs import user_cache_path

from hatred_nb.i18n import HatredError, msg

PYODIDE_VERSION = "314.0.8"
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
NUMPY_VERSION = "2.6.0rc1"
_PLATFORM = "pyemscripten_2026_0_wasm32"  # the wheel platform tag of this Pyodide version
_NUMPY_WHEEL = f"numpy-{NUMPY_VERSION}-cp314-cp314-{_PLATFORM}.whl"
_NUMPY_FILES = {_NUMPY_WHEEL: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"}
_LITE_WHEELS = Path(__file__).with_name("lite-wheels.sha256")  # as sha256sum writes it

_PYODIDE = f"pyodide@{PYODIDE_VERSION}"
_MAX_FILE_BYTES = 1 << 25  # the most that is read of a file; every pinned file is much smaller


def pyodide_folder(given: Path | None = None) -> Path:
    """Returns a cached folder of the PYODIDE_FILES. ``given`` is the npm package, packed or not, to use instead of
    npm.
    """
    folder = _cache() / f"pyodide-{PYODIDE_VERSION}"
    if given is not None:
        _cache_pyodide(_files_of(given), folder, str(given))
    elif _missing_or_changed(_files_in(folder, PYODIDE_FILES), PYODIDE_FILES):
        with _temporary_folder() as place:
            _download(_PYODIDE, [_npm(), "pack", _PYODIDE, "--ignore-scripts", "--loglevel=error"], place)
            _cache_pyodide(_files_of(place / f"pyodide-{PYODIDE_VERSION}.tgz"), folder, "npm pack")
    return folder


def numpy_wheel() -> Path:
    """Returns the path of the numpy wheel for this Pyodide, and downloads it if it is not cached."""
    return _wheels(_NUMPY_FILES, f"numpy=={NUMPY_VERSION}")[0]


def lite_wheels() -> list[Path]:
    """Returns the paths of the wheels that build JupyterLite or run in it, and downloads those that are not cached."""
    lines = map(str.split, _LITE_WHEELS.read_text(encoding="utf-8").splitlines())
    return _wheels({name: digest for digest, name in lines}, "JupyterLite")


def _wheels(pinned: Mapping[str, str], title: str) -> list[Path]:
    folder = _cache()
    if missing := _missing_or_changed(_files_in(folder, pinned), pinned):
        wanted = {name: pinned[name] for name in missing}
        with _temporary_folder() as place:
            target = ["--only-binary=:all:", f"--platform={_PLATFORM}", "--python-version=3.14"]
            packages = ["==".join(name.split("-")[:2]) for name in wanted]
            _download(title, [*_pip(), "download", "--quiet", "--no-deps", *target, *packages], place)
            files = _files_in(place, wanted)
        for name in _missing_or_changed(files, wanted):
            text = msg(
                "The file that pip fetched is not {file} as it was published. Check which index pip uses: "
                "pip config list",
                file=name,
            )
            raise HatredError(text)
        _move_into_cache(files, folder)
    return [folder / name for name in pinned]


def licences() -> dict[str, str]:
    """Returns the licence texts by file name. ``README.txt`` says what each covers. Pyodide's package includes none."""
    kept = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    with ZipFile(numpy_wheel()) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/licenses/" in name and name[-1] != "/"]
        numpy = "\n\n".join(f"==== {name} ====\n\n{wheel.read(name).decode()}" for name in sorted(names))
    return {file.name: file.read_text(encoding="utf-8") for file in kept} | {"numpy.txt": numpy}


def _cache() -> Path:
    return user_cache_path("hatred-nb", appauthor=False)


def _npm() -> str:
    if found := shutil.which("npm"):
        return found
    text = msg(
        "npm is needed to fetch Pyodide, and it is not installed. It comes with Node.js (https://nodejs.org). "
        "Or run `npm pack {package}` on another computer, and name that file with --pyodide.",
        package=_PYODIDE,
    )
    raise HatredError(text)


def _pip() -> list[str]:
    if list(distributions(name="pip")):  # find_spec("pip") would break a later import of setuptools
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip") or shutil.which("pip3"):
        return [found]
    text = msg(
        "pip is needed to fetch numpy, and it is not installed. To get it, run: {python} -m ensurepip",
        python=sys.executable,
    )
    raise HatredError(text)


def _download(package: str, command: list[str], place: Path) -> None:
    # This computer's pinned versions do not apply to the browser.
    env = os.environ | {"PIP_CONSTRAINT": os.devnull}
    done = subprocess.run(
        command, cwd=place, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        text = msg(
            "{package} could not be downloaded. Check the connection, and try again.\n{said}",
            package=package,
            said="\n".join(said),
        )
        raise HatredError(text)


def _files_in(folder: Path, names: Mapping[str, str]) -> dict[str, bytes]:
    """Returns the contents of those of the named files that can be read."""
    found = {}
    for name in names:
        try:
            with (folder / name).open("rb") as file:
                found[name] = file.read(_MAX_FILE_BYTES)
        except OSError:
            continue
    return found


def _files_of(package: Path) -> dict[str, bytes]:
    """Reads Pyodide's files from an archive or a folder. Unpacking the archive by hand puts them in ``package/``."""
    if package.is_dir():
        return _files_in(package / "package", PYODIDE_FILES) | _files_in(package, PYODIDE_FILES)
    if not package.exists():
        raise HatredError(msg("There is no file or folder {path} to take Pyodide from.", path=str(package)))
    found = {}
    try:
        with tarfile.open(package) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in PYODIDE_FILES and member.isfile() and (file := archive.extractfile(member)):
                    found[name] = file.read(_MAX_FILE_BYTES)
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        text = msg(
            "{path} cannot be read as an archive. Make it again with: npm pack {package}",
            path=str(package),
            package=_PYODIDE,
        )
        raise HatredError(text) from error
    return found


def _missing_or_changed(files: Mapping[str, bytes], pinned: Mapping[str, str]) -> list[str]:
    """Returns the names of the pinned files that are missing or different."""
    return [name for name, digest in pinned.items() if sha256(files.get(name, b"")).hexdigest() != digest]


def _cache_pyodide(files: Mapping[str, bytes], folder: Path, source: str) -> None:
    if wrong := _missing_or_changed(files, PYODIDE_FILES):
        text = msg(
            "{source}: this is not the npm package {package}. These files are missing or different: {files}.",
            source=source,
            package=_PYODIDE,
            files=", ".join(wrong),
        )
        raise HatredError(text)
    _move_into_cache(files, folder)


def _move_into_cache(files: Mapping[str, bytes], folder: Path) -> None:
    with _temporary_folder() as place:
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            (place / name).write_bytes(content)
            (place / name).replace(folder / name)


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    """Returns a temporary folder on the cache's disk, from which a file can be moved into the cache atomically."""
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="unfinished-", dir=_cache()) as place:
            yield Path(place)
    except OSError as error:
        text = msg("Downloads cannot be kept in {folder}: {cause}", folder=str(_cache()), cause=str(error))
        raise HatredError(text) from error

"""Builds JupyterLite with our notebooks, for ``hatred export --notebooks``. ``lite_kernel.py`` is its other half.

Pyodide loads a package when a cell imports it, by what its lock file says. So the lock is given our package and its
dependencies, and a notebook needs no cell that installs them.
"""

import json
import os
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons import notebooks_folder
from hatred_nb.server.frame import TITLE
from hatred_nb.static import downloads
from hatred_nb.static.archives import Files, kernel_files, zipped
from hatred_nb.static.worker import LITE

_CDN = f"https://cdn.jsdelivr.net/pyodide/v{downloads.PYODIDE_VERSION}/full/"
_RUNTIME = "static/pyodide"
# JupyterLite's own redirect opens no notebook, and leaves a page in the history to which Back would return.
_OPEN_START = b'<head><script>location.replace("lab/index.html?path=00-start.ipynb")</script>'
# At its first start JupyterLite removes every service worker of the host, and so the game's offline copy. This script
# shows it only its own.
_OWN_SERVICE_WORKER = b"""<head><script>
if (navigator.serviceWorker) {
  const workers = navigator.serviceWorker;
  const [all, scope] = [workers.getRegistrations.bind(workers), new URL("..", location).href];
  workers.getRegistrations = async () => (await all()).filter((each) => each.scope === scope);
  workers.getRegistration = async () => (await workers.getRegistrations())[0];
}
</script>"""

# These wheels run on this computer, from a temporary folder. Installed, JupyterLite's extension would also load into the
# user's own JupyterLab, where it fails.
_BUILDERS = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "doit", "pkginfo")
_EXTENSIONS = ("jupyterlite-pyodide-kernel", "anywidget", "jupyterlab-widgets")
# The packages that Pyodide's lock lacks, each with those that must be loaded with it.
_ADDED = {
    "hatred-nb": ["anywidget", "cloudpickle"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython"],
    "comm": [],
    "psygnal": [],
    "gymnasium": ["numpy", "cloudpickle", "typing-extensions", "farama-notifications"],
    "farama-notifications": [],
    "pettingzoo": ["gymnasium"],
}
# These come with the kernel, and all at once. It would otherwise install them one after another.
_AT_START = ["micropip", "comm", "ipython", "jedi", "hatred-nb"]


def lite_files(runtime: Path) -> Files:
    """Returns the files of JupyterLite, by their paths in the site. ``runtime`` is the folder of Pyodide."""
    wheels = {_package_of(wheel): wheel for wheel in (*downloads.lite_wheels(), downloads.numpy_wheel())}
    pyodide = {name: (runtime / name).read_bytes() for name in downloads.PYODIDE_FILES}
    lock = json.loads(pyodide.pop("pyodide-lock.json"))
    bundled = {
        name: (wheel.name, wheel.read_bytes())
        for name, wheel in wheels.items()
        if name in lock["packages"] or name in _ADDED
    } | {"hatred-nb": _our_wheel()}
    text = json.dumps(lock | {"packages": _packages(lock["packages"], bundled)}).encode()
    lock_name = f"pyodide-lock-{sha256(text).hexdigest()[:12]}.json"
    pyodide |= dict(bundled.values()) | {lock_name: text}
    files = _built(wheels, lock_name) | {f"{_RUNTIME}/{name}": content for name, content in pyodide.items()}
    files["index.html"] = files["index.html"].replace(b"<head>", _OPEN_START, 1)
    files["lab/index.html"] = files["lab/index.html"].replace(b"<head>", _OWN_SERVICE_WORKER, 1)
    return {f"{LITE}/{name}": content for name, content in files.items()}


def _package_of(wheel: Path) -> str:
    return wheel.name.partition("-")[0].replace("_", "-")


def _our_wheel() -> tuple[str, bytes]:
    """Returns a wheel's name and content. The name has a hash, so that a browser never uses that of an earlier export."""
    release = version("hatred-nb")
    info = f"hatred_nb-{release}.dist-info"
    content = zipped(
        kernel_files()
        | {f"{info}/METADATA": f"Metadata-Version: 2.1\nName: hatred-nb\nVersion: {release}\n".encode()}
    )
    return f"hatred_nb-{release}-0{sha256(content).hexdigest()[:12]}-py3-none-any.whl", content


def _packages(published: dict[str, Any], bundled: dict[str, tuple[str, bytes]]) -> dict[str, Any]:
    """Returns the lock's packages. The bundled ones lie beside the lock, and all others are on Pyodide's CDN."""
    packages = {name: entry | {"file_name": _CDN + entry["file_name"]} for name, entry in published.items()}
    for name, (file, content) in bundled.items():
        entry = published.get(name) or {
            "name": name,
            "imports": [name.replace("-", "_")],
            "depends": _ADDED[name],
            "package_type": "package",
            "install_dir": "site",
        }
        packages[name] = entry | {
            "version": file.split("-")[1],
            "file_name": file,
            "sha256": sha256(content).hexdigest(),
        }
    return packages


def _settings(lock_name: str) -> dict[str, object]:
    """Returns the contents of the files that configure the build, by name."""
    kernel = {
        "pyodideUrl": f"./{_RUNTIME}/pyodide.mjs",
        "loadPyodideOptions": {"lockFileURL": f"./{_RUNTIME}/{lock_name}", "packages": _AT_START},
    }
    return {
        "jupyter-lite.json": {
            "jupyter-lite-schema-version": 0,
            "jupyter-config-data": {
                "appName": TITLE,
                "showLoadingIndicator": True,
                "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
            },
        },
        # A browser's user does not expect to press Save, and the usual interval is two minutes.
        "overrides.json": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}},
    }


def _built(wheels: dict[str, Path], lock_name: str) -> Files:
    """Runs ``jupyter lite build``, and returns what it wrote."""
    with TemporaryDirectory(prefix="hatred-") as scratch:
        tools, project, output = (Path(scratch, name) for name in ("tools", "project", "output"))
        for name in _BUILDERS:
            with ZipFile(wheels[name]) as archive:
                archive.extractall(tools)
        sources = {name: json.dumps(value).encode() for name, value in _settings(lock_name).items()}
        sources |= {
            f"files/{path.name}": path.read_bytes() for path in notebooks_folder().glob("[0-9]*.ipynb")
        }
        for name, content in sources.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_bytes(content)
        options = [
            *("--apps=lab", "--no-unused-shared-packages", "--no-sourcemaps", "--ignore-sys-prefix"),
            *(f"--lite-dir={project}", f"--output-dir={output}"),
            *(f"--LiteBuildConfig.federated_extensions={wheels[name]}" for name in _EXTENSIONS),
        ]
        done = subprocess.run(
            [sys.executable, "-m", "jupyterlite_core", "build", *options],
            cwd=project,
            env=os.environ | {"PYTHONPATH": str(tools), "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").strip().splitlines()[-12:]
            raise HatredError(msg("JupyterLite could not be built.\n{said}", said="\n".join(said)))
        return {
            file.relative_to(output).as_posix(): file.read_bytes()
            for file in output.rglob("*")
            if file.is_file()
        }

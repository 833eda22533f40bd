"""Every notebook of JupyterLite runs.

pandas and matplotlib for Pyodide are only on its CDN, and tests ask no other host. So the notebooks that need them run in
CPython, with the versions that the browser would get.
"""

import os
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.browser import lite
from tests.browser.file_host import hosted
from tests.installs.commands import ROOT, run

HERE = Path(__file__).parent
NOTEBOOKS = sorted(path.name for path in (ROOT / "notebooks").glob("[0-9]*.ipynb"))
SELF_CONTAINED = [name for name in NOTEBOOKS if name[:2] in ("00", "01", "02", "03", "04", "05", "08")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "class" / "cards"
    run(sys.executable, "-m", "hatred_nb", "export", folder, "--notebooks")
    return folder


@pytest.fixture(scope="module")
def command(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lite")
    run(
        "micromamba", "create", "--yes", "--prefix", folder / "env", "-c", "conda-forge", "python=3.14", "pip"
    )
    python = folder / "env/bin/python"
    run(python, "-m", "pip", "install", "--only-binary=:all:", "-r", HERE / "lite-pins.txt", "wasmtime")
    with ZipFile(next(site.rglob("hatred_nb-*.whl"))) as wheel:
        wheel.extractall(folder / "package")
    return python, HERE / "lite_in_cpython.py", folder / "package"


@pytest.mark.parametrize("name", SELF_CONTAINED)
def test_a_notebook_runs_in_the_browser(site, new_page, name):
    with hosted(site) as host:
        page = new_page(f"{host.url}lite/lab/index.html?path={name}", excuse=lite.FAULTS)
        page.locator(".lm-TabBar-tab.jp-mod-current", has_text=name).wait_for(timeout=lite.SLOW)
        lite.run_all(page)
        assert lite.wait_for_cells(page, timeout=900_000) == []
        page.close()


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name not in SELF_CONTAINED])
def test_a_notebook_runs_in_cpython_with_no_numba_and_no_processes(site, command, tmp_path, name):
    run(*command, site / "lite/files" / name, cwd=tmp_path, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})

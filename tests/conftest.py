import gc
import logging
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

import hatred_nb as hn

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
matplotlib.use("agg")  # on a desktop it would otherwise load a toolkit for windows


def pytest_collection_finish():
    gc.freeze()  # or the collector keeps walking all that was imported, which slows long games severalfold
    gc.set_threshold(100_000)  # at Python's 700, collecting takes an eighth of the tests' time


@pytest.fixture(scope="session")
def exported(tmp_path_factory, worker_id):
    """A static site with a teacher's lessons and the notebooks. It is made once, by whichever process needs it first."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "host" / "class" / "cards"
    flags = [
        "--lessons",
        Path(__file__).parent / "static" / "lessons.py",
        "--live-url",
        "https://example.org/live/",
        *("--notebooks", "--manual", Path(__file__).parent / "static" / "manual"),
    ]
    with FileLock(folder.parents[2] / "export.lock"):
        if not folder.exists():
            subprocess.run([sys.executable, "-m", "hatred_nb", "export", folder, *flags], check=True)
    return folder


@pytest.fixture
def package(tmp_path):
    """A copy of the package with an empty cache, to edit. Python finds it when run in its parent folder."""
    ignored = shutil.ignore_patterns("*.nb?", "*.lock")
    return shutil.copytree(Path(hn.__file__).parent, tmp_path / "hatred_nb", ignore=ignored)


@pytest.fixture(autouse=True)
def english():
    yield
    hn.set_language("en")


@pytest.fixture(autouse=True)
def no_swallowed_errors(caplog):
    """Widgets log what their callbacks raise. A test that means to cause that clears the log."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]

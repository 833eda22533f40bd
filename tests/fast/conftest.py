import shutil
from pathlib import Path

import pytest

import hatred_nb as hn


@pytest.fixture
def package(tmp_path):
    """A copy of the package with an empty cache, to edit. Python finds it when run in its parent folder."""
    ignored = shutil.ignore_patterns("*.nb?", "*.lock")
    return shutil.copytree(Path(hn.__file__).parent, tmp_path / "hatred_nb", ignore=ignored)

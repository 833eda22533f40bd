import sys

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.installs.commands import ROOT, run


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_checkout():
    """With the checkout on its path, a new environment would not run what was installed into it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # the wheel is built from the sdist
    return next(folder.glob("*.whl"))

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_checkout():
    """With the checkout on its path, a new environment would not run what was installed into it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield

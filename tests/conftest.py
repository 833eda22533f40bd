import gc
import logging

import pytest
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


def pytest_collection_finish():
    gc.freeze()  # or the collector keeps walking all that was imported, which slows long games severalfold


@pytest.fixture(autouse=True)
def english():
    yield
    hn.set_language("en")


@pytest.fixture(autouse=True)
def no_swallowed_errors(caplog):
    """Widgets log what their callbacks raise. A test that means to cause that clears the log."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]

import subprocess
import sys

import pytest

pytest.importorskip("resource", reason="Windows has no such limit")
pytestmark = pytest.mark.slow


def limit_after(soft, hard, visitors):
    """In a process of its own, since a hard limit cannot be raised again."""
    code = f"""
import resource
from hatred_nb.server.open_files import allow_for
resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))
try:
    allow_for({visitors})
    print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
except ValueError as error:
    print(error)
"""
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


@pytest.mark.parametrize(
    ("soft", "hard", "visitors", "limit"), [(256, 4096, 40, 4096), (256, 1024, 40, 1024), (256, 256, 6, 256)]
)
def test_the_limit_is_raised_as_far_as_it_may_be(soft, hard, visitors, limit):
    assert limit_after(soft, hard, visitors) == str(limit)


def test_too_many_visitors_for_the_hard_limit_are_refused_with_a_number_that_fits():
    assert limit_after(256, 256, 40) == (
        "The system limits open files to 256, and --max-visitors 40 needs 928. "
        "Raise the limit (ulimit -n), or lower --max-visitors to 6."
    )

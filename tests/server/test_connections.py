import subprocess
import sys

import pytest

from hatred_nb.server import connections


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(
    ("soft", "hard", "result"),
    [
        (256, 4096, "1414 (1350, 1300, 300)"),
        (256, 1024, "1024 (960, 910, 300)"),
        (256, 256, "256 (192, 142, 142)"),
    ],
)
def test_the_limit_on_open_files_is_raised_and_the_pages_fit_in_it(soft, hard, result):
    """In a process of its own, since a hard limit cannot be raised again."""
    code = f"""
import resource
from hatred_nb.server.connections import limits_for
resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))
limits = limits_for(300)
print(resource.getrlimit(resource.RLIMIT_NOFILE)[0], tuple(limits))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == result


def test_on_windows_the_pages_leave_room_below_the_limit_of_select(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert connections.limits_for(1000) == (500, 450, 450)

import os
import pickle
import subprocess
import sys
import threading
import time

import psutil
import pytest

from hatred_nb.usercode import pickling
from hatred_nb.usercode.worker import Cancelled, Crashed, TimedOut, Worker, report
from tests.helpers import wait_until

pytestmark = pytest.mark.slow


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_process_runs_call_after_call_with_progress_and_errors(tmp_path, monkeypatch):
    (tmp_path / "hatred_nb.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    received, word = [], "closure"
    with Worker(low_priority=True) as worker:
        pid = worker.call(os.getpid)
        assert (
            worker.call(lambda: (print("noise"), report(1), report(2), word)[-1], on_progress=received.append)
            == word
        )
        with pytest.raises(ZeroDivisionError):
            worker.call(lambda: 1 / 0)
        with pytest.raises(TypeError, match="pickle"):
            worker.call(threading.Lock)
        assert worker.call(os.getpid) == pid and received == [1, 2]
        assert psutil.Process(pid).nice() == getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15)
        assert not {"numpy", "IPython"} & worker.call(lambda: set(sys.modules))
    assert is_gone(pid)


def test_a_call_that_is_stopped_says_why_and_the_next_has_a_new_process():
    with Worker() as worker:
        with pytest.raises(TimedOut):
            worker.call(time.sleep, 100, seconds=0.1)
        with pytest.raises(Crashed, match="3"):
            worker.call(os._exit, 3)
        with pytest.raises(Cancelled, match="enough"):
            worker.call(time.sleep, 100, check=lambda: "enough")
        with pytest.raises(Cancelled):
            worker.call(
                lambda: (report(0), time.sleep(100)),
                on_progress=lambda _: threading.Thread(target=worker.stop).start(),
            )
        assert worker.call(pow, 2, 3) == 8


# The second never lets another thread run.
@pytest.mark.parametrize("work", ["__import__('time').sleep(100)", "sum(range(10**12))"][: 1 + psutil.LINUX])
def test_it_ends_with_a_parent_that_is_killed(work):
    code = (
        "import os; from hatred_nb.usercode.worker import Worker, report\n"
        f"Worker().call(lambda: (report(os.getpid()), {work}), on_progress=lambda pid: print(pid, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        parent.kill()
    wait_until(lambda: is_gone(pid))


def test_what_came_by_value_can_be_sent_on(tmp_path, monkeypatch):
    (tmp_path / "hers.py").write_text("import functools\n@functools.cache\ndef twice(n): return 2 * n")
    monkeypatch.syspath_prepend(tmp_path)
    hers = __import__("hers")
    data = pickling.dumps(lambda: hers.twice(2))
    del sys.modules["hers"]
    with Worker() as worker:
        assert worker.call(pickle.loads(data)) == 4

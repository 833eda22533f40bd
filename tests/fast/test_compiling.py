"""The cache on disk, tried on a small kernel in a copy of the package."""

import shutil
import sys

import pytest

from hatred_nb.engine import classic
from hatred_nb.fast.classic.kernels import turn
from hatred_nb.fast.classic.kernels.simulator import play_games
from hatred_nb.fast.kernels.compiling import fingerprint
from tests.processes import edit, printed, python, start

pytestmark = pytest.mark.slow

KERNEL = """
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import SEEDS, entry_point

@entry_point(out=SEEDS)
def draw(out):
    out[0] = below(out[0], 1, 1000)
"""
CALLER = """
import sys
import numpy as np
from numba.core import event
from hatred_nb.fast.loading import Kernel

class Compiler(event.Listener):
    def on_start(self, started):
        if started.data["dispatcher"].py_func.__name__ == "below":
            print("compiled")
            sys.stdin.read()  # so that a test can hold it here

    def on_end(self, ended):
        pass

event.register("numba:compile", Compiler())
kernel, out = Kernel("hatred_nb.fast.probe", "draw"), np.zeros(1, np.uint64)
kernel.load(lambda: print("notice"))
kernel(out)
print(out[0])
"""
COMPILED, CACHED = ["notice", "compiled", "883"], ["883"]


@pytest.fixture
def folder(package):
    (package / "fast/probe.py").write_text(KERNEL)
    return package.parent


def test_the_cache_serves_later_processes_until_it_is_damaged_or_a_source_changes(package, folder):
    assert python(CALLER, folder) == COMPILED
    (index,) = package.glob("fast/__pycache__/*.nbi")
    index.write_bytes(b"damaged")
    assert python(CALLER, folder) == COMPILED
    assert python(CALLER, folder) == CACHED
    edit(package / "fast/kernels/bits.py", "return np.int64(", "return 1 + np.int64(")
    assert python(CALLER, folder) == ["notice", "compiled", "884"]


def test_the_classic_simulators_cache_key_follows_the_engines_last_turn(monkeypatch):
    before = fingerprint(*play_games)
    monkeypatch.setattr(turn, "LAST_TURN", 10)
    assert fingerprint(*play_games) != before


def test_a_cache_key_follows_a_constant_that_is_read_through_its_module(monkeypatch):
    def kernel():
        return classic.STUCK_ROUNDS

    before = fingerprint(kernel, ())
    monkeypatch.setattr(classic, "STUCK_ROUNDS", 1)
    assert fingerprint(kernel, ()) != before


def next_lines(process, count):
    return [process.stdout.readline().strip() for _ in range(count)]


def test_processes_that_ask_at_once_are_both_told_and_only_one_compiles(folder):
    with start(CALLER, folder) as first:
        assert next_lines(first, 2) == ["notice", "compiled"]
        second = start(CALLER, folder)
        assert next_lines(second, 1) == ["notice"]
        assert [printed(process) for process in (first, second)] == [CACHED] * 2


def test_the_lock_dies_with_its_holder(folder):
    with start(CALLER, folder) as first:
        assert next_lines(first, 2) == ["notice", "compiled"]
        second = start(CALLER, folder)
        assert next_lines(second, 1) == ["notice"]
        first.kill()
        assert printed(second) == ["compiled", "883"]


def test_the_cache_works_where_no_lock_can_be_made(package, folder):
    (package / "fast/__pycache__/draw.lock").mkdir(parents=True)
    assert [python(CALLER, folder) for _ in range(2)] == [COMPILED, CACHED]


@pytest.mark.skipif(sys.platform == "win32", reason="no variable moves the user's cache folder there")
def test_with_nowhere_to_write_the_kernel_is_compiled_without_a_cache(package, folder):
    # Files stand where the folders would be, which stops root too.
    shutil.rmtree(package / "fast/__pycache__", ignore_errors=True)
    (package / "fast/__pycache__").touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(package / "fast/probe.py"))
    assert python(CALLER, folder, **homes) == COMPILED

"""The cache on disk, tried on a small kernel in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hatred_nb as hn

PROBE = """
from pathlib import Path
import numpy as np
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import Kernel, array_of

def run():
    def draw(out):
        out[0] = below(out[0], 1, 1000)

    kernel, out = Kernel(draw, array_of(np.uint64)), np.zeros(1, np.uint64)
    kernel.load(lambda: print("compiling"))
    kernel(out)
    print(out[0])

def damage():
    for index in Path(__file__).parent.glob("__pycache__/*.nbi"):
        index.write_bytes(b"damaged")
"""


@pytest.fixture
def fast(tmp_path):
    shutil.copytree(Path(hn.__file__).parent, tmp_path / "hatred_nb", ignore=shutil.ignore_patterns("*.nb?"))
    (tmp_path / "hatred_nb/fast/probe.py").write_text(PROBE)
    return tmp_path / "hatred_nb/fast"


def python(code, folder=None, **env):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | env
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=True
    ).stdout


def probe(fast, steps="run()", **env):
    return python(f"from hatred_nb.fast.probe import *; {steps}", fast.parent.parent, **env).split()


def test_the_cache_serves_later_processes_until_any_source_changes_or_it_is_damaged(fast):
    assert probe(fast) == ["compiling", "883"]
    assert probe(fast, "run(); damage(); run(); run()") == ["883", "compiling", "883", "883"]
    bits = fast / "kernels/bits.py"
    bits.write_text(bits.read_text().replace("return np.int64(", "return 1 + np.int64("))
    assert probe(fast) == ["compiling", "884"]


def test_it_works_with_nowhere_to_write(fast):
    # Files stand where the folders would be, which stops root too.
    shutil.rmtree(fast / "__pycache__", ignore_errors=True)
    (fast / "__pycache__").touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(fast / "probe.py"))
    assert probe(fast, **homes) == ["compiling", "883"]


def test_a_game_and_the_command_line_load_nothing_heavy():
    code = """
import sys, hatred_nb as hn, hatred_nb.cli
hn.check_bot("greedy", games=1), hn.exercise("one-card")
print({"numpy", "numba", "pandas", "matplotlib"} & set(sys.modules))
hn.simulate("quick", lambda view, rng: view.legal_moves[0], games=1)
print("numba" in sys.modules)
"""
    assert python(code).split() == ["set()", "False"]

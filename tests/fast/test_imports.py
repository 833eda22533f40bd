"""What each part of ``fast`` needs in order to run, so that a browser can load the callers and the searches."""

from random import Random

import numpy as np
import pytest
from numba.core.runtime._nrt_python import memsys_disable_stats, memsys_enable_stats, memsys_get_stats_alloc

from hatred_nb.bots.search import search
from hatred_nb.fast.loading import Kernel
from tests.helpers import greedy_game
from tests.processes import python

pytestmark = pytest.mark.slow


def test_a_game_and_the_command_line_load_nothing_heavy():
    code = """
import sys, hatred_nb as hn, hatred_nb.cli, hatred_nb.fast.hatred.knowledge, hatred_nb.fast.classic.knowledge
hn.check_bot("greedy", games=1), hn.exercise("one-card")
print({"numpy", "numba", "pandas", "matplotlib"} & set(sys.modules))
hn.simulate("quick", lambda view, rng: view.legal_moves[0], games=1, progress=False)
print("numba" in sys.modules)
"""
    assert python(code) == ["set()", "False"]


def test_the_callers_need_no_numba_up_to_the_moment_that_they_call_a_kernel():
    code = """
import importlib, pathlib, random, sys
sys.modules.update(numba=None, llvmlite=None, filelock=None)
import hatred_nb as hn, hatred_nb.fast.loading
fast = pathlib.Path(hatred_nb.fast.__file__).parent
for file in fast.rglob("[!_]*.py"):
    if "kernels" not in (parts := file.relative_to(fast).with_suffix("").parts):
        importlib.import_module(".".join(["hatred_nb.fast", *parts]))

def load(kernel):
    raise LookupError(kernel.name)

hatred_nb.fast.loading.Kernel.load = load
for style in ("hatred", "classic"):
    try:
        hn.bot("expert")(hn.position(style, hand="9 10").view(0), random.Random(1))
    except LookupError as reached:
        print(reached)
"""
    assert python(code) == ["play_samples", "plan_and_play"]


@pytest.mark.parametrize("style", ["hatred", "classic"])
def test_the_searches_allocate_nothing(style, monkeypatch):
    """numba makes one allocation for each array that Python passes in, and the search must add none."""
    extra = []

    def counting(kernel, *arguments):
        code, before = kernel.load(), memsys_get_stats_alloc()
        code(*arguments)
        extra.append(
            memsys_get_stats_alloc() - before - sum(isinstance(each, np.ndarray) for each in arguments)
        )

    monkeypatch.setattr(Kernel, "__call__", counting)
    game = greedy_game(style, moves=30, deal=1)
    memsys_enable_stats()
    try:
        search(game.view(game.to_move), Random(1), budget=50)
    finally:
        memsys_disable_stats()
    assert set(extra) == {0}

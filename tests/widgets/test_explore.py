import gc
import threading

import pytest
from ipywidgets.widgets.widget import _instances
from matplotlib.figure import Figure

import hatred_nb as hn


@pytest.mark.slow
def test_plots_follow_the_controls_and_leave_nothing_behind():
    before = set(_instances)
    explore = hn.Explore("quick", seed=2)
    assert repr(explore.results) == repr(hn.simulate("quick", seed=2, starter=0))
    widgets, threads = set(_instances), set(threading.enumerate())
    explore._stock.controls["others"].value = "random"
    assert "Random bot: " in explore._plots.value and explore.results.bots == ("greedy", "random")
    shown = explore._plots.value
    explore._stock.controls["pile_size"].value = 100
    assert "Too few cards" in explore._stock.problem.value and "<svg" not in explore._plots.value
    explore._stock.controls["pile_size"].value = 10
    assert explore._plots.value == shown
    explore.lang = "ru"
    assert "Случайный бот: " in explore._plots.value
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Figure and each.get_figwidth() < 4]
    assert set(_instances) == widgets and set(threading.enumerate()) <= threads
    explore.close()
    assert set(_instances) == before

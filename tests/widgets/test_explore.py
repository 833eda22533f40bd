import gc
import threading

from ipywidgets.widgets.widget import _instances
from matplotlib.figure import Figure

import hatred_nb as hn
from hatred_nb.widgets.explore import SharedExplore


def test_plots_follow_the_controls_and_leave_nothing_behind():
    before = set(_instances)
    explore = hn.Explore("quick", seed=2)
    assert repr(explore.results) == repr(hn.simulate("quick", seed=2))
    widgets, threads = set(_instances), set(threading.enumerate())
    explore._others.value = "random"
    assert "Random bot: " in explore._plots.value and explore.results.bots == ("greedy", "random")
    shown = explore._plots.value
    explore._rules._controls["pile_size"].value = 100
    assert "Too few cards" in explore._rules._problem.value and explore._plots.value == shown
    explore.lang = "ru"
    assert "Случайный бот: " in explore._plots.value
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Figure and each.get_figwidth() < 4]
    assert set(_instances) == widgets and set(threading.enumerate()) <= threads
    explore.close()
    assert set(_instances) == before


def test_the_classic_presets_are_played_and_their_draws_are_told():
    explore = SharedExplore("classic")
    explore._first.value = explore._others.value = "random"
    assert f"{explore.results.draws:,} draws" in explore._plots.value and explore.results.draws > 1000
    explore._games.value = 50_000
    explore._rules._preset.value = "skipbo"
    assert explore.results.rules == hn.Rules.preset("skipbo") and len(explore.results) == 10_600
    explore.close()


def test_a_shared_server_caps_the_work():
    explore = SharedExplore(hn.Rules(players=8, decks=16, jokers=4))
    assert explore.results is None
    explore.start()
    assert len(explore.results) == 1500 and "shared" in explore._status.value
    explore.close()

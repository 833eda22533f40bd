import io
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import hatred_nb as hn
from hatred_nb.stats.standings import Tournament
from tests.helpers import warnings_fail

pytestmark = pytest.mark.slow  # they need the compiled simulator

NAMES = {r"$\oops$": "greedy", "_b": "random"}


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.fixture(scope="module")
def match():
    return hn.match("quick", NAMES, deals=200, seed=1)


def tournament_of(match):
    return Tournament(match.rules, 1, match.deals, list(NAMES), [match], {}, False)


PLOTS = {
    "comparison": lambda match: [hn.compare("quick", "easy", games=20, seed=1)],
    "game_length": lambda match: [match],
    "win_rate": lambda match: [match],
    "race": lambda match: [match.game(0)],
    "hand_size": lambda match: [hn.simulate("quick", games=5, seed=1)],
    "convergence": lambda match: [match],
    "cross_table": lambda match: [tournament_of(match)],
    "sweep": lambda match: ["any_start", [False, True]],
}


@pytest.mark.parametrize("name", hn.plot.__all__)
def test_a_plot_draws_in_russian_on_the_given_axes_with_its_sample(name, match, ax):
    assert getattr(hn.plot, name)(*PLOTS[name](match), ax=ax, lang="ru") is ax
    ax.figure.savefig(io.BytesIO())  # would raise if a name were read as a formula
    words = " ".join(text.get_text() for text in ax.findobj(Text))
    assert not re.search("[a-z]{3}", re.sub("oops|quick|easy", "", words))
    assert ax.get_xlabel() and re.search("парти|расклад", words)


@pytest.mark.parametrize("name", ["game_length", "win_rate", "hand_size", "convergence"])
def test_a_plot_takes_several_runs_and_names_them_by_what_differs(name):
    runs = [hn.simulate(rules, games=4, seed=1) for rules in ("quick", "easy")]
    for given, names in ((runs, ["quick", "easy"]), (dict(zip(NAMES, runs, strict=True)), ["oops", "_b"])):
        ax = getattr(hn.plot, name)(given, ax=Figure().subplots())
        labels = ax.get_yticklabels() if name == "win_rate" else ax.get_legend().get_texts()
        assert all(name in label.get_text() for name, label in zip(names, labels, strict=True))


def test_the_histogram_holds_every_game(match, ax):
    shares, edges, _ = hn.plot.game_length(match, ax=ax).patches[0].get_data()
    assert shares == pytest.approx(np.histogram(match.to_frame().turns, edges, density=True)[0])
    assert edges[0] < match.to_frame().turns.min() and match.to_frame().turns.max() < edges[-1]


@pytest.mark.parametrize("by", ["bot", "seat", "order"])
def test_bars_are_the_win_rates(by, match, ax):
    frame = match.to_frame()
    won = frame.winner == {"bot": frame.first_bot_seat, "seat": 0, "order": frame.starter}[by]
    bars, whiskers = hn.plot.win_rate(match, by=by, ax=ax).containers
    assert [bar.get_width() for bar in bars] == pytest.approx([won.mean(), 1 - won.mean()])
    assert whiskers[2][0].get_segments()[0][:, 0] == pytest.approx(match.estimate(won).interval)


def test_the_race_runs_from_the_deal_to_the_winners_last_card(match, ax):
    game = match.game(0)
    line = hn.plot.race(game, ax=ax).lines[game.winner]
    assert (line.get_xydata()[0].tolist(), line.get_xydata()[-1].tolist()) == ([0, 15], [game.turns, 0])


def test_convergence_ends_at_the_estimate(match, ax):
    assert hn.plot.convergence(match, ax=ax).lines[0].get_xydata()[-1].tolist() == [200, match.win_rate]


def test_a_sweep_is_a_simulation_for_each_value(ax):
    points = hn.plot.sweep("players", [3, 2], games=50, seed=1, ax=ax).lines[0].get_xydata().tolist()
    assert points == [
        [n, hn.simulate(hn.Rules(players=n), games=50, seed=1).estimate("turns").value] for n in (2, 3)
    ]


def test_the_cross_table_reads_row_against_column(match, ax):
    cells = hn.plot.cross_table(tournament_of(match), ax=ax).collections[0].get_array()
    assert cells[0, 1] == match.win_rate > 0.5


@warnings_fail
def test_one_game_is_enough_to_plot():
    one = hn.simulate(games=1, seed=1)
    for draw in (
        lambda ax: hn.plot.game_length(one, ax=ax),
        lambda ax: hn.plot.convergence(one, "turns", ax=ax),
        lambda ax: hn.plot.hand_size(hn.Game(deal=1), ax=ax),
        lambda ax: hn.plot.sweep("jokers", [1], games=1, ax=ax),
        lambda ax: hn.plot.comparison(hn.compare("quick", "easy", games=1, seed=1), ax=ax),
    ):
        ax = draw(Figure().subplots())
        ax.figure.savefig(io.BytesIO())
        assert re.search(r"\b(1|One) game\b", " ".join(text.get_text() for text in ax.findobj(Text)))


def test_the_wrong_thing_is_refused(match):
    with pytest.raises(ValueError, match="game must be Game, not Match"):
        hn.plot.race(match)
    with pytest.raises(ValueError, match="by must be"):
        hn.plot.win_rate(match, by="colour")

import io
import random
import re
import signal
import sys
import threading
import tracemalloc
from contextlib import suppress

import joblib
import numpy as np
import pandas as pd
import pytest

import hatred_nb as hn
from hatred_nb import progress_bar
from hatred_nb.fast.layout import NOBODY, OUTCOME
from hatred_nb.stats import runner
from hatred_nb.stats.estimates import estimate_of, scores
from tests.stats.bots import any_move, first, interrupted_after, lazy


def rows(results):
    return results.to_frame().drop(columns="winning_bot").to_numpy().tolist()


@pytest.mark.parametrize("rules", [hn.Rules.preset("quick"), hn.Rules(players=3, pile_size=5, jokers=3)])
@pytest.mark.slow
def test_python_bots_and_compiled_bots_give_the_same_rows(rules):
    names = ["random", "greedy", "greedy"][: rules.players]
    twins = [any_move, first, "greedy"][: rules.players]
    assert rows(hn.simulate(rules, names, games=12, seed=3)) == rows(
        hn.simulate(rules, twins, games=12, seed=3)
    )
    assert rows(hn.match(rules, names, deals=5, seed=3)) == rows(hn.match(rules, twins, deals=5, seed=3))


@pytest.mark.slow
def test_a_seed_means_the_same_deals_for_ever_and_its_neighbour_shares_none():
    one, two = (hn.simulate(games=5000, seed=seed).to_frame() for seed in (1, 2))
    assert one.deal[:2].tolist() == [88576448295512, 444375122719049]
    assert len({*one.deal, *two.deal, *one.bot_seed}) == 15_000


@pytest.mark.slow
def test_a_drawn_seed_repeats_the_run():
    results = hn.simulate(games=5)
    assert rows(results) == rows(hn.simulate(games=5, seed=results.seed)) != rows(hn.simulate(games=5))


@pytest.mark.slow
def test_jobs_change_nothing():
    def from_a_cell(view, rng):
        return rng.choice(view.legal_moves)

    for bots, deals in (([from_a_cell, "greedy"], 10), (["random", "greedy"], 45_000)):
        alone, together = (hn.match("quick", bots, deals=deals, seed=1, jobs=jobs) for jobs in (1, 2))
        assert together.to_frame().equals(alone.to_frame())
        assert together.game(-1) == alone.game(-1)


@pytest.mark.slow
def test_the_same_call_runs_on_a_dask_cluster(tmp_path):
    from distributed import Client, get_worker

    def remote(view, rng):
        (tmp_path / f"worker-{get_worker().name}").touch()  # get_worker raises anywhere else
        return view.legal_moves[0]

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(**options), joblib.parallel_config(backend="dask"):
        python = hn.simulate("quick", [remote, "random"], games=30, seed=1)
        compiled = hn.simulate(games=100_000, seed=1)
    assert len(list(tmp_path.glob("worker-*"))) == 2
    assert rows(python) == rows(hn.simulate("quick", ["greedy", "random"], games=30, seed=1))
    assert compiled.to_frame().equals(hn.simulate(games=100_000, seed=1).to_frame())


@pytest.mark.parametrize(
    "bots", ["greedy", ["random", "greedy"], [lambda view, _: random.choice(view.legal_moves), lazy]]
)
@pytest.mark.slow
def test_any_row_opens_as_the_game_that_was_played(bots):
    results = hn.simulate("quick", bots, games=8, seed=2, starter=1)
    for row in results.to_frame().itertuples():
        game = results.game(np.int64(row.Index))
        assert (game.deal, game.starter, game.winner, game.turns, len(game.moves), game.bot_seed) == (
            (row.deal, 1, row.winner, row.turns, row.moves, row.bot_seed)
        )
    with pytest.raises(ValueError, match="row must be"):
        results.game(8)


@pytest.mark.slow
def test_a_million_games_are_small_and_the_longest_can_be_replayed():
    hn.simulate(games=1)
    tracemalloc.start()
    results = hn.simulate(games=1_000_000, seed=1)
    frame = results.to_frame()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6
    assert results.game(frame.turns.idxmax()).turns == frame.turns.max() > 135
    assert results.estimate("turns").value == pytest.approx(107.65, abs=0.04)


@pytest.mark.slow
def test_a_match_plays_each_deal_from_each_seat():
    match = hn.match(hn.Rules(players=3), ["greedy", "random", "random"], deals=400, seed=1)
    frame = match.to_frame()
    assert frame.groupby("deal").first_bot_seat.apply(tuple).tolist() == [(0, 1, 2)] * 400
    assert frame.bot_seed.is_unique
    assert match.win_rate == pytest.approx((frame.winner == frame.first_bot_seat).mean())
    assert match.win_rate == pytest.approx((frame.winning_bot == "greedy").mean())
    assert match.interval[0] > 1 / 3 and "more often" in repr(match)


@pytest.mark.slow
def test_a_match_takes_its_interval_over_deals():
    match = hn.match("hatred", ["greedy", "greedy"], deals=1000, seed=1)
    assert match.win_rate == 0.5 and "Too close" in repr(match)
    assert 0.497 < match.interval[0] < 0.5 < match.interval[1] < 0.503  # over games it would be 0.478


@pytest.mark.slow
def test_the_interval_covers_the_truth_95_times_in_100():
    intervals = [hn.match("quick", ["random"] * 2, deals=100, seed=seed).interval for seed in range(1500)]
    assert 0.935 < np.mean([low <= 0.5 <= high for low, high in intervals]) < 0.97


def test_intervals_agree_with_the_textbook():
    assert estimate_of(np.arange(10) < 7, True).interval == pytest.approx((0.3923, 0.8967), abs=1e-4)
    assert estimate_of(np.arange(1, 11), False).interval == pytest.approx((3.3341, 7.6659), abs=1e-3)
    assert estimate_of(np.array([1, 3]), False).interval == pytest.approx((-10.706, 14.706), abs=1e-3)
    assert repr(estimate_of(np.array([5]), False)) == "5.0 (95% interval: −∞ to ∞)"


def test_a_draw_counts_as_half():
    outcomes = np.zeros(3, OUTCOME)
    outcomes["winner"] = 0, 1, NOBODY
    assert scores(outcomes, 0, 2).tolist() == [1, 0, 0.5]


@pytest.mark.slow
def test_a_figure_is_a_name_or_values_or_a_function():
    results = hn.simulate(games=500, seed=1)
    frame = results.to_frame()
    assert results.estimate("starter_wins") == results.estimate(frame.winner == frame.starter)
    assert results.estimate("turns") == results.estimate(lambda frame: frame.turns)
    for wrong in ("length", [1, 2], frame.winning_bot, None, frame.turns / 0):
        with pytest.raises(ValueError, match="figure"):
            results.estimate(wrong)


@pytest.mark.slow
def test_an_interrupt_keeps_the_finished_deals():
    match = hn.match("quick", [interrupted_after(700), "greedy"], deals=50, seed=1)
    assert match.partial and 0 < match.deals < 50 and "Partial" in repr(match)
    assert rows(match) == rows(hn.match("quick", ["greedy"] * 2, deals=match.deals, seed=1))
    with pytest.raises(KeyboardInterrupt):
        hn.simulate("quick", interrupted_after(3))


def test_an_interrupt_that_is_swallowed_still_stops_the_run():
    def deaf(view, rng):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        return view.legal_moves[0]

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    assert len(hn.simulate("quick", deaf, games=5)) == 1
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_an_interrupt_stops_compiled_work(jobs, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress_bar.Progress, "advance", interrupt)
    results = hn.simulate(games=100_000_000, seed=1, jobs=jobs)
    assert results.partial and results.to_frame().equals(hn.simulate(games=len(results), seed=1).to_frame())


def test_a_terminal_gets_a_bar_and_a_log_file_does_not(monkeypatch):
    monkeypatch.setattr(progress_bar, "DELAY", 0)
    monkeypatch.setattr(progress_bar, "_REDRAW", 0)
    for is_terminal, asked in ((True, True), (False, True), (True, False)):
        monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
        stream.isatty = lambda answer=is_terminal: answer
        hn.simulate("quick", first, games=3, progress=asked)
        assert ("Games: 2 of 3" in stream.getvalue()) == (is_terminal and asked)


def test_a_bot_that_fails_is_named_with_the_deal():
    with pytest.raises(ValueError, match=r"Deal \d+, turn \d+. The bot lambda raised an error. ZeroDivision"):
        hn.simulate("quick", [lambda view, rng: 1 / 0, "greedy"])


LOCK = threading.Lock()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hn.simulate(games=0), "games must be a whole number from 1"),
        (lambda: hn.simulate(games=10**12), "to 100000000"),
        (lambda: hn.simulate(bots=first, games=10**7), "to 1000000,"),
        (lambda: hn.simulate(games=2.5), "games must be"),
        (lambda: hn.simulate(bots="gready"), "no bot “gready”"),
        (lambda: hn.simulate(bots=["greedy"] * 3), "need 2 bots"),
        (lambda: hn.simulate(bots=None), "must be a list"),
        (lambda: hn.simulate("long"), "no preset"),
        (lambda: hn.simulate(seed=-1), "seed must be"),
        (lambda: hn.simulate(starter=2), "starter must be"),
        (lambda: hn.simulate(jobs=0), "jobs must be"),
        (lambda: hn.simulate(bots=lambda view, rng: LOCK, jobs=2), "another process"),
        (lambda: hn.match("hatred", "greedy"), "you gave 1"),
        (lambda: hn.match("hatred", ["greedy"] * 2, deals=0), "deals must be"),
        (lambda: hn.plot.sweep("pile_size", [5, 100]), "Too few cards"),
        (lambda: hn.plot.sweep("colour", [1]), "no option"),
        (lambda: hn.plot.sweep("jokers", []), "values must list"),
        (lambda: hn.plot.sweep("jokers", [1], "fun"), "no figure"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(call, cause, monkeypatch):
    monkeypatch.setattr(runner, "Progress", None)
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.slow
def test_names_stay_text_in_html_and_csv(tmp_path):
    match = hn.match("quick", {"=2+2;@x": "greedy", "<b>Вася": "random"}, deals=20, seed=1)
    assert "<b>Вася" not in match._repr_html_() and "&lt;b&gt;Вася" in match._repr_html_()
    match.to_csv(tmp_path / "games.csv")
    frame = pd.read_csv(tmp_path / "games.csv")
    assert set(frame.winning_bot) == {"'=2+2;'@x", "<b>Вася"}
    assert frame.deal.equals(match.to_frame().deal)


@pytest.mark.slow
def test_a_summary_in_russian():
    hn.set_language("ru")
    assert re.match(
        "1\u00a0021 расклад, 2\u00a0042 партии.*50,00%",
        repr(hn.match("quick", ["greedy"] * 2, deals=1021)),
        re.DOTALL,
    )

"""Arguments as people really write them."""

import re

import numpy as np
import pytest

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.stats.tables import TableBuilder
from tests.stats.bots import lazy

QUICK = hn.Rules.preset("quick")


@pytest.mark.slow
def test_a_float_that_is_a_whole_number_is_taken_for_it():
    floats = hn.simulate("quick", games=1e2, seed=1e3, starter=1.0, jobs=np.float64(1))
    ints = hn.simulate("quick", games=100, seed=1000, starter=1)
    assert repr(floats) == repr(ints) and floats.game(len(floats) / 2) == ints.game(50)
    assert hn.match("quick", ["greedy", "random"], deals=1e1).deals == 10


@pytest.mark.parametrize("games", [1.5, 1e-3, 1e9, 1e300, float("inf"), float("nan"), True])
def test_no_other_is(games):
    with pytest.raises(ValueError, match="games must be a whole number from 1 to"):
        hn.simulate(games=games)


def test_a_seed_that_a_float_cannot_hold_exactly_is_refused():
    with pytest.raises(ValueError, match="seed must be"):
        hn.simulate(games=1, seed=float(2**60 + 1))


@pytest.mark.slow
def test_the_command_line_reads_1e3(capsys):
    assert main(["simulate", "--games", "1.5e3", "--seed", "1E2"]) == 0
    assert capsys.readouterr().out.startswith("1,500 games; rules: hatred; seed 100\n")


@pytest.mark.parametrize(
    ("arguments", "rules", "bots"),
    [
        ((lazy, "greedy"), hn.Rules(), ("lazy", "greedy")),
        (("Random", lazy), hn.Rules(), ("random", "lazy")),
        (([lazy, "random"],), hn.Rules(), ("lazy", "random")),
        (({"a": "greedy", "b": "random"},), hn.Rules(), ("a", "b")),
        ((["greedy", "random"], "quick"), QUICK, ("greedy", "random")),
        ((["greedy", "random"], QUICK), QUICK, ("greedy", "random")),
    ],
)
@pytest.mark.slow
def test_the_rules_may_be_left_out_or_come_second(arguments, rules, bots):
    for results in (hn.simulate(*arguments, games=1), hn.match(*arguments, deals=1)):
        assert (results.rules, results.bots) == (rules, bots)


@pytest.mark.slow
def test_one_bot_alone_takes_every_seat_of_a_simulation():
    assert hn.simulate(lazy, games=1).bots == ("lazy", "lazy")
    assert hn.match(bots=["random", "greedy"], deals=1).bots == ("random", "greedy")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hn.match("quick"), 'as in hn.match("hatred", [my_bot, "greedy"])'),
        (lambda: hn.match(lazy), "one for each seat; you gave 1"),
        (lambda: hn.match(lazy, "gready"), "no bot “gready”"),
        (lambda: hn.match("quik", [lazy, "greedy"]), "no preset “quik”"),
        (lambda: hn.simulate(lazy, ["greedy", "random"]), 'as in hn.simulate("hatred", ['),
        (lambda: hn.tournament("quick"), 'as in hn.tournament("hatred", ['),
        (lambda: hn.tournament("no/such/class"), "not a folder"),
    ],
)
def test_what_is_unclear_is_told_what_to_write(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.slow
def test_a_tournament_takes_two_bots_or_a_folder_alone(tmp_path, monkeypatch):
    assert set(hn.tournament(lazy, "greedy", deals=1e0).ranking) == {"lazy", "greedy"}
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "class").mkdir()
    for name in "ab":
        (folder / f"{name}.py").write_text("def bot(view, rng):\n    return view.legal_moves[0]\n")
    assert hn.tournament("class", deals=1).ranking == ("a", "b")


@pytest.mark.slow
def test_too_many_games_for_a_frame_are_refused_before_any_is_laid_out(monkeypatch):
    results = hn.simulate(games=1)
    monkeypatch.setattr(results, "_outcomes", np.broadcast_to(results._outcomes, 100_000_000))
    monkeypatch.setattr(TableBuilder, "frame", None)
    for call in (results.to_frame, lambda: results.estimate(lambda frame: frame.turns)):
        with pytest.raises(ValueError, match=r"at most 50,000,000 games.*to_csv"):
            call()


@pytest.mark.slow
def test_a_frame_that_does_not_fit_in_memory_is_refused_in_words(monkeypatch):
    results = hn.simulate(games=1)
    monkeypatch.setattr(TableBuilder, "frame", lambda *_: np.empty(2**60, np.uint8))
    with pytest.raises(ValueError, match="too little memory"):
        results.to_frame()

"""Simulations under house rules, ``hn.compare``, and estimates for a subgroup."""

import numpy as np
import pytest

import hatred_nb as hn
from hatred_nb.stats.comparison import _FIGURES, _row
from hatred_nb.stats.estimates import Series, difference_of, estimate_of

STOCK_FIRST = hn.Rules.preset("quick", house_rules=["stock-first"])


def no_sevens(view, move):
    return "No sevens." if move.rank == 7 else None


@pytest.mark.slow
def test_runs_tables_and_tournaments_obey_a_function_in_any_process():
    rules = hn.Rules.preset("quick", house_rules=[no_sevens, "stock-first"])
    one, two = (hn.simulate(rules, ["casual", "random"], games=6, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one.to_frame().equals(two.to_frame())
    game, moves, turns = one.game(5), one.to_frame(by="move", games=[5]), one.to_frame(by="turn", games=[5])
    assert moves.choices.tolist() == [len(game.at(move=n).legal_moves) for n in range(len(game.moves))]
    assert turns.choices.tolist() == moves.groupby("turn").choices.first().tolist()
    assert not (moves.move[moves.stock_size > 0] == "take pile").any()
    contest = hn.tournament(rules, {"a": lambda view, _: view.legal_moves[0], "b": "random"}, deals=3, seed=1)
    assert contest.match("a", "b").game(0).over


@pytest.mark.slow
def test_a_comparison_is_two_simulations_of_the_same_deals():
    comparison = hn.compare("quick", STOCK_FIRST, games=150, seed=1)
    frame = comparison.to_frame()
    for column, rules in (("first", "quick"), ("second", STOCK_FIRST)):
        run = hn.simulate(rules, games=150, seed=1)
        moves = run.to_frame(by="move")
        expected = [run.estimate(name).value for name in ("turns", "starter_wins", "cards_left")]
        expected.append((moves.choices == 1).groupby(moves.game).mean().mean())
        assert frame[column].tolist() == pytest.approx(expected)
    assert frame.difference.tolist() == pytest.approx((frame["second"] - frame["first"]).tolist())
    assert frame.index[frame.differs].tolist() == ["turns", "forced_moves"]
    assert "games are longer and more moves are forced." in repr(comparison)
    assert comparison.difference(lambda games: games.turns).interval == pytest.approx(
        frame.loc["turns", ["low", "high"]].tolist()
    )


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 30])
def test_a_rule_that_changes_nothing_is_not_said_to_differ(games):
    comparison = hn.compare("quick", hn.Rules.preset("quick", house_rules="play-all"), games=games, seed=1)
    turns = comparison.difference("turns")
    assert turns.low < 0 == turns.value < turns.high
    assert "nan" not in comparison._repr_html_()


@pytest.mark.parametrize("changed", [0.005, 0.05, 1])
def test_the_interval_of_a_difference_covers_however_seldom_the_rule_matters(changed):
    rng = np.random.default_rng(1)
    first, other = rng.normal(70, 19, (2, 2000, 200))
    second = np.where(rng.random(first.shape) < changed, other + 15, first)
    found = [difference_of(*pair, False) for pair in zip(first, second, strict=True)]
    covered = np.mean([x.low <= 15 * changed <= x.high for x in found])
    assert 0.94 <= covered <= (0.96 if changed == 1 else 1)


def test_luck_alone_is_called_more_than_chance_in_one_comparison_of_twenty():
    comparisons = np.random.default_rng(1).normal(size=(1000, len(_FIGURES), 2, 200))
    alarms = [
        any(
            _row(wording, *pair).differs_clearly
            for wording, pair in zip(_FIGURES.values(), each, strict=True)
        )
        for each in comparisons
    ]
    assert 0.03 < np.mean(alarms) < 0.07


def test_the_interval_of_a_subgroup_covers_when_the_games_of_a_deal_are_alike():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(2000, 200, 1)) + 0.2 * rng.normal(size=(2000, 200, 2))
    chosen = rng.random(values.shape) < 0.6
    found = [
        estimate_of(Series(some.ravel(), False, "").by_deal_where(2, where.ravel()), False)
        for some, where in zip(values, chosen, strict=True)
    ]
    assert found[0].value == pytest.approx(values[0][chosen[0]].mean())
    assert 0.935 <= np.mean([x.low <= 0 <= x.high for x in found]) <= 0.965


@pytest.mark.slow
def test_where_keeps_some_games_or_says_what_is_wrong():
    results = hn.simulate("quick", games=500, seed=1)
    frame = results.to_frame()
    long = frame.turns > 50
    found = results.estimate("cards_left", where=long)
    assert (found.value, found.n) == (pytest.approx(frame.cards_left[long].mean()), long.sum())
    assert found == results.estimate("cards_left", where=lambda games: games.turns > 50)
    for where, words in (
        (frame.turns, "truth value"),
        (long[:5], "500 in all"),
        (frame.turns < 0, "No game"),
    ):
        with pytest.raises(ValueError, match=words):
            results.estimate("turns", where=where)


def test_a_rule_that_never_applies_or_is_given_amiss_is_pointed_out():
    def no_hearts(view, move):
        return "No hearts." if move.suit == "H" else None

    def refuses(view, move):
        return False

    unchanged = hn.compare("quick", hn.Rules.preset("quick", house_rules=[no_hearts]), games=5, seed=1)
    assert "check that it forbids" in repr(unchanged)
    with pytest.raises(hn.RulesError, match=r"house_rules=\[no_hearts\]"):
        hn.compare("quick", no_hearts)
    with pytest.raises(ValueError, match=r"Line \d+: return False\n"):
        hn.compare("quick", hn.Rules.preset("quick", house_rules=[refuses]), games=5)

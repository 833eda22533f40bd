"""Tables by turn and by move."""

import io
import re
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.fast.layout import OUTCOME
from hatred_nb.grading.contest.matches import _lost
from hatred_nb.stats import tables
from hatred_nb.stats.plan import make_plan
from hatred_nb.stats.runner import PlayedGames, dealt
from hatred_nb.stats.simulation import Match
from tests.stats.engine_replay import assert_same, check_against_the_engine, seen
from tests.strategies import either_style

pytestmark = pytest.mark.slow


def spelling_out(view, rng):
    """Moves at random, and names suits and needless ranks, as a person's bot may."""
    move = rng.choice(view.legal_moves[:3])
    if move.source != "hand":
        return move
    if move.kind == "play" and move.rank == 0 and move.as_rank is None:
        return replace(move, as_rank=view.centre_ranks[move.to - 1] + 1)
    return str(replace(move, suit=[card.suit for card in view.hand if card.rank == move.rank][-1] or None))


@settings(max_examples=25, deadline=None)
@given(
    either_style,
    st.integers(0, 999),
    st.sampled_from(["greedy", "random", spelling_out]),
    st.none() | st.just(1),
)
@example(hn.Rules.preset("easy", jokers=4), 1, spelling_out, None)
@example(hn.Rules.preset("classic", jokers=4, any_higher=True), 1, spelling_out, None)
@example(hn.Rules.preset("skipbo"), 1, spelling_out, None)
def test_a_table_is_what_a_replay_on_the_engine_gives(rules, seed, bot, starter):
    bots = [bot, "random", *["greedy"] * (rules.players - 2)]
    check_against_the_engine(hn.simulate(rules, bots, games=1, seed=seed, starter=starter))


@pytest.mark.parametrize("rules", ["quick", hn.Rules.preset("classic", pile_size=4, players=3)], ids=str)
@pytest.mark.parametrize("bot", ["random", spelling_out])
def test_so_is_that_of_a_match_made_in_several_batches(rules, bot, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_ROWS", 300)
    bots = [bot, "greedy"] if rules == "quick" else [bot, "greedy", "greedy"]
    check_against_the_engine(hn.match(rules, bots, deals=2, seed=3))


@pytest.mark.parametrize("rules", ["quick", "classic"])
def test_a_game_that_was_lost_by_a_fault_has_rows_for_the_moves_that_were_made(rules):
    plan = replace(make_plan(rules, ["greedy", "greedy"], 1, None, rotate=True), bots=())
    games = [dealt(plan, row) for row in range(24)]
    for game, moves in zip(games, range(24), strict=True):
        while not game.over and len(game.moves) < moves:
            game.play(game.legal_moves[0])
    outcomes, records = zip(*(_lost(game, game.to_move) for game in games), strict=True)
    check_against_the_engine(Match(plan, PlayedGames(np.array([*outcomes], OUTCOME), [*records]), 12))


def test_a_tournaments_match_has_its_tables_from_either_side():
    tournament = hn.tournament("quick", ["greedy", "random"], deals=1, seed=1)
    check_against_the_engine(tournament.match("greedy", "random"))
    check_against_the_engine(tournament.match("random", "greedy"))


@pytest.fixture(scope="module")
def results():
    return hn.simulate("quick", games=30, seed=1)


def test_a_row_opens_as_its_position(results):
    for by in ("turn", "move"):
        row = results.to_frame(by).iloc[777]
        game = results.game(row.game).at(**{by: row.turn if by == "turn" else row.moves_made})
        assert seen(game.view(row.seat)).items() >= row.filter(regex="size|holds|turn").to_dict().items()
        assert row.move in game.legal_moves


@pytest.mark.parametrize(
    ("games", "rows"),
    [
        (2, [0, 1]),
        (1e6, range(30)),
        ([7, 3, -1], [7, 3, 29]),
        (range(10, 30, 10), [10, 20]),
        (pd.Series(range(30)) > 27, [28, 29]),
        (pd.Index([5]), [5]),
        ([], []),
        ([False] * 30, []),
    ],
)
def test_some_games_may_be_chosen(results, games, rows):
    assert results.to_frame(games=games).equals(results.to_frame().loc[list(rows)])
    whole = results.to_frame("turn").set_index("game").loc[list(rows)].reset_index()
    assert_same(results.to_frame("turn", games=games), whole)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "turns"}, "by must be 'game', 'turn' or 'move', not 'turns'"),
        ({"hidden": "no"}, "hidden must be True or False"),
        *(
            ({"games": games}, "rows from 0 to 29")
            for games in (0, -1, 2.5, True, "3", [30], [0.5], [True], [[1], []], range(10**15))
        ),
    ],
)
def test_bad_arguments_are_named_and_no_file_is_made(results, options, cause, tmp_path):
    for call in (results.to_frame, lambda **given: results.to_csv(tmp_path / "turns.csv", **given)):
        with pytest.raises(ValueError, match=cause):
            call(**{"by": "turn"} | options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("by", "games"), [("game", 200_000), ("turn", 5000), ("move", 2000)])
def test_a_table_too_large_for_memory_is_refused_with_a_number_of_games_that_fits(by, games, monkeypatch):
    many = hn.simulate("quick", games=games, seed=1)
    many.to_frame(by, games=1)
    monkeypatch.setattr(tables, "free_memory", lambda: 20_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"would take \d+ MB") as refusal:
            many.to_frame(by)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
        assert len(eval(re.search(r"to_frame\(.*?\)", str(refusal.value))[0], {"to_frame": many.to_frame}))
        assert 4_000_000 < tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_containers_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_LIMITS", [tmp_path / "missing", limit := tmp_path / "tables.max"])
    limit.write_text("max\n")
    assert tables.free_memory() > 0
    limit.write_text("1000\n")
    assert tables.free_memory() == 0


@pytest.mark.parametrize(("by", "hidden"), [("turn", False), ("move", True)])
def test_the_command_writes_the_table_in_batches(results, by, hidden, capsys, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_ROWS", 500)
    command = f"simulate --rules quick --games 30 --seed 1 --csv - --by {by}" + " --hidden" * hidden
    assert main(command.split()) == 0
    table, summary = capsys.readouterr()
    assert_same(pd.read_csv(io.StringIO(table)), results.to_frame(by, hidden=hidden))
    assert summary.startswith("30 games")


@pytest.mark.parametrize(
    ("flags", "cause"), [("--by turn", "Add --csv"), ("--hidden --csv -", "Add --by turn")]
)
def test_a_flag_that_would_do_nothing_is_refused(flags, cause, capsys):
    assert main(["simulate", *flags.split()]) == 1
    assert cause in capsys.readouterr().err


def test_a_bots_name_stays_text_in_a_spreadsheet(tmp_path):
    hn.simulate("quick", {"=1+1": "greedy", "Вася": "random"}, games=1).to_csv(tmp_path / "turns.csv", "turn")
    assert set(pd.read_csv(tmp_path / "turns.csv").bot) == {"'=1+1", "Вася"}


def test_arithmetic_on_the_columns_does_not_wrap_round(results):
    turns = results.to_frame("turn")
    assert np.array_equal(turns.moves_made**3, turns.moves_made.astype(float) ** 3)

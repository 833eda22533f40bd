"""Statistics of the classic style, in which a game may be drawn."""

import io

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import hatred_nb as hn
from hatred_nb.cli import main

DRAWISH = hn.Rules.preset("classic", decks=1, pile_size=15)


@pytest.fixture(scope="module")
def match():
    return hn.match(DRAWISH, {"a": "random", "b": "random"}, deals=100, seed=1)


def words(ax):
    return " ".join(" ".join(text.get_text() for text in ax.findobj(Text)).split())


@pytest.mark.slow
def test_the_engine_and_the_simulator_give_the_same_rows():
    def chancy(view, rng):
        return hn.bot("random")(view, rng)

    compiled, python = (
        hn.simulate(DRAWISH, {"a": bot, "b": "greedy"}, games=40, seed=1) for bot in ("random", chancy)
    )
    assert python.to_frame().equals(compiled.to_frame()) and 0 < python.draws < 40


@pytest.mark.slow
def test_a_drawn_row_has_no_winner_and_leaves_every_pile(match):
    frame = match.to_frame()
    assert 20 < match.draws == frame.drawn.sum() < 180 and "blocked" not in frame
    assert frame.drawn.equals(frame.winner == -1) and frame.drawn.equals(frame.winning_bot.isna())
    for row in (frame.drawn.idxmax(), frame.drawn.idxmin()):
        end = match.game(row).view(None)
        assert (end.over, end.winner is None, frame.stuck[row]) == (True, frame.drawn[row], True)
        assert frame.cards_left[row] == (sum(end.pile_sizes) if frame.drawn[row] else max(end.pile_sizes))
    match.to_csv(text := io.StringIO())
    assert pd.read_csv(io.StringIO(text.getvalue())).winning_bot.isna().equals(frame.drawn)


@pytest.mark.slow
def test_a_draw_is_half_a_win_and_the_summary_says_so(match):
    frame = match.to_frame()
    assert match.win_rate == pytest.approx((frame.winning_bot == "a").mean() + frame.drawn.mean() / 2)
    assert match.interval[0] < 0.5 < match.interval[1]
    assert match.estimate("drawn") == match.estimate(frame.drawn)
    assert f"include {match.draws} draws" in repr(match) and "draw" not in repr(hn.simulate(games=9))


@pytest.mark.slow
def test_shares_add_up_among_three():
    results = hn.simulate(hn.Rules.preset("classic", players=3), "random", games=200, seed=1)
    bars = hn.plot.win_rate(results, ax=Figure().subplots()).containers[0]
    assert results.draws > 20 and sum(bar.get_width() for bar in bars) == pytest.approx(1)


@pytest.mark.slow
def test_a_tournament_counts_each_draw_once():
    tournament = hn.tournament(DRAWISH, {"a": "random", "b": "random"}, deals=5, seed=1)
    assert tournament.draws == tournament.match("b", "a").to_frame().drawn.sum() > 1
    assert tournament.to_frame().win_rate.sum() == pytest.approx(1)
    told = f"{tournament.draws} draws"
    assert told in repr(tournament) and told in words(hn.plot.cross_table(tournament, ax=Figure().subplots()))


@pytest.mark.slow
def test_the_race_counts_the_piles_alone_and_tells_a_draw(match):
    game = match.game(match.to_frame().drawn.idxmax())
    ax = hn.plot.race(game, ax=Figure().subplots())
    for line, left in zip(ax.lines, game.view(None).pile_sizes, strict=True):
        assert line.get_xydata()[[0, -1]].tolist() == [[0, 15], [game.turns, left]]
    assert "a draw" in words(ax) and "won" not in words(ax) and "hand" not in words(ax)


def test_a_hand_is_counted_before_the_next_refill():
    game = hn.position("classic", hand="5 6 7 8 9", other_hands="5 6 7 8 9")
    for move in ("5 to side 1", "5 to side 1", "6 to side 1"):
        game.play(move)
    lines = hn.plot.hand_size(game, ax=Figure().subplots()).lines
    assert [line.get_ydata().tolist() for line in lines] == [[5, 4, 4, 4], [5, 5, 4, 4]]


def test_a_bot_is_checked_under_the_classic_rules():
    def never_discards(view, rng):
        return next((move for move in view.legal_moves if move.kind == "play"), "end")

    assert hn.check_bot("random", rules=DRAWISH, games=4)
    report = hn.check_bot(never_discards, rules="skipbo")
    assert report.problem == "illegal" and "side" in repr(report) and "<img" in report._repr_html_()


@pytest.mark.slow
def test_the_command_line_reports_draws(capsys):
    main(["simulate", "--rules", "classic", "--bots", "random", "--games", "50", "--lang", "ru"])
    assert "Ничьи" in capsys.readouterr().out

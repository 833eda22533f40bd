import subprocess
import sys

import pandas as pd
import psutil
import pytest

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.progress_bar import Progress
from tests.stats.bots import lazy

GOOD = "# Мой бот\ndef bot(view, rng):\n    print('ход')\n    return view.legal_moves[0]\n"
CLASS = {
    "anna": GOOD,
    "tools": "def score(card, top):\n    return card - top\n",
    "=random": "import random, tools\nfrom _help import pick\ndef play(view, rng):\n    return pick(view, rng)\n",
    "_help": "def pick(view, rng):\n    return rng.choice(view.legal_moves)\n",
    "typo": "def bot(view, rng)\n",
    "asks": "input()\n",
    "hangs": "def bot(view, rng):\n    while True:\n        pass\n",
    "exits": "import os\ndef bot(view, rng):\n    os._exit(3)\n",
    # It fails in its fourth game.
    "late": "games = set()\ndef bot(view, rng):\n    games.add(view.history[0])\n"
    "    return view.legal_moves[len(games) // 4 * 99]\n",
}


def write(folder, files):
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


@pytest.mark.slow
def test_broken_bots_forfeit_and_the_rest_play_on(tmp_path, capfd):
    table = tmp_path / "table.csv"
    flags = [
        "--rules",
        "quick",
        "--deals",
        "6",
        "--seed",
        "1",
        "--timeout",
        "2",
        "--jobs",
        "2",
        "--csv",
        str(table),
    ]
    assert main(["tournament", str(write(tmp_path, CLASS)), *flags]) == 0
    frame = pd.read_csv(table).set_index("bot")
    causes = {
        "typo": "SyntaxError",
        "asks": "EOFError",
        "hangs": "within 2 s",
        "exits": "code 3",
        "late": "IndexError",
    }
    assert {name: cause for name, cause in causes.items() if cause not in frame.forfeit[name]} == {}
    assert sorted(frame.index[frame.forfeit.isna()]) == ["'=random", "anna"]
    assert frame.win_rate.sum() == pytest.approx(1)
    assert frame.loc["anna", "vs =random"] == frame.win_rate["anna"]
    printed = "".join(capfd.readouterr())  # by descriptor, since the bots print in other processes
    assert "hangs forfeits" in printed and "against the column" in printed and "ход" not in printed


@pytest.mark.slow
def test_a_tournament_is_made_of_the_matches_that_match_would_play():
    def from_a_cell(view, rng):
        return lazy(view, rng)

    tournament = hn.tournament("quick", [from_a_cell, "greedy", "random"], deals=15, seed=4)
    assert tournament.ranking == ("greedy", "random", "from_a_cell")
    direct = hn.match("quick", ["greedy", "random"], deals=15, seed=4)
    assert tournament.match("greedy", "random").to_frame().equals(direct.to_frame())
    other_side = tournament.match("random", "greedy")
    assert other_side.win_rate == pytest.approx(1 - direct.win_rate) != 0.5
    assert other_side.to_frame().winning_bot.tolist() == direct.to_frame().winning_bot.tolist()
    assert other_side.game(3) == direct.game(3)
    table = tournament.cross_table()
    assert table.loc["greedy", "random"] == direct.win_rate
    assert table.mean(axis=1).tolist() == pytest.approx(tournament.to_frame().win_rate.tolist())
    with pytest.raises(ValueError, match="no match"):
        tournament.match("greedy", "nobody")


@pytest.mark.slow
def test_marks_against_an_opponent_are_those_of_a_match_with_it(tmp_path):
    marks = hn.tournament("quick", [lazy, "greedy"], against="greedy", deals=10, seed=4)
    direct = hn.match("quick", [lazy, "greedy"], deals=10, seed=4)
    frame = marks.to_frame().set_index("bot")
    assert frame.loc["lazy"].tolist() == [direct.win_rate, *direct.interval, ""]
    assert (marks.ranking, frame.win_rate["greedy"]) == (("greedy", "lazy"), 0.5)
    assert marks.cross_table().columns.tolist() == [marks.against] and "10 deals against greedy" in repr(
        marks
    )
    broken = write(tmp_path, {"teacher": "def bot(view, rng):\n    return 1 / 0\n"}) / "teacher.py"
    with pytest.raises(ValueError, match=r"The opponent teacher failed.*ZeroDivisionError"):
        hn.tournament("quick", [lazy], against=broken, deals=1)


@pytest.mark.slow
def test_an_interrupt_keeps_the_finished_matches_and_leaves_no_process(monkeypatch):
    advance = Progress.advance

    def interrupt(self, games):
        advance(self, games)
        if self._done > 600:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    before = set(psutil.Process().children())
    tournament = hn.tournament("quick", ["greedy", "random", lazy], deals=300, seed=1)
    assert tournament.partial and set(tournament.ranking) == {"random", "lazy"}
    assert "greedy played no match" in repr(tournament)
    assert set(psutil.Process().children()) <= before


def test_bad_tournaments_are_refused(tmp_path):
    for rules, bots, options, cause in [
        ("quick", tmp_path, {}, "found: 0"),
        ("quick", tmp_path / "missing", {}, "not a folder"),
        ("quick", ["greedy"], {}, "found: 1"),
        (hn.Rules(players=3), ["greedy"] * 3, {}, "two players"),
        ("quick", ["greedy"] * 2, {"timeout": 0}, "timeout must"),
        ("quick", ["greedy"] * 2, {"deals": 0}, "deals must"),
        ("quick", ["greedy"] * 2, {"memory": 1}, "memory must"),
        ("quick", ["greedy"] * 2, {"on_fault": "win"}, "on_fault must"),
        ("quick", ["greedy"], {"against": "clever"}, "no bot"),
        ("quick", ["greedy"], {"against": tmp_path / "missing.py"}, "no file"),
    ]:
        with pytest.raises(ValueError, match=cause):
            hn.tournament(rules, bots, **options)


@pytest.mark.slow
def test_simulate_prints_a_summary_or_refuses(capsys, tmp_path):
    assert main(["simulate", "--rules", "quick jokers=2", "--games", "1,000", "--seed", "1"]) == 0
    assert (
        capsys.readouterr().out == f"{hn.simulate(hn.Rules.preset('quick', jokers=2), games=1000, seed=1)}\n"
    )
    for flags, cause in [
        (["--games", "many"], "games must be"),
        (["--bots", "clever"], "no bot"),
        (["--bots", str(tmp_path / "missing.py")], "failed to load"),
        (["--csv", str(tmp_path / "no" / "such.csv")], "cannot be written"),
    ]:
        assert main(["simulate", *flags]) == 1
        assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_simulate_pipes_csv_with_a_bot_from_a_file(tmp_path):
    bot = write(tmp_path, {"anna": GOOD}) / "anna.py"
    flags = [
        "--rules",
        "quick",
        "--bots",
        str(bot),
        "random",
        "--games",
        "4",
        "--seed",
        "1",
        "--jobs",
        "2",
        "--csv",
        "-",
    ]
    command = [sys.executable, "-X", "utf8", "-m", "hatred_nb", "simulate", *flags]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    expected = hn.simulate("quick", {"anna": "greedy", "random": "random"}, games=4, seed=1)
    assert done.stdout == expected.to_frame().to_csv(index=False, lineterminator="\n")

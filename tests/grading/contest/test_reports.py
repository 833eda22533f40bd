"""A class's zip from Moodle, through the command, to each student's page and back to the student's own check."""

import re
from html import unescape
from urllib.parse import unquote

import numpy as np
import pytest
from matplotlib.figure import Figure

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.stats.standings import _differ
from tests.grading.files import BOT, DICE, notebook, write, zipped

TRAP = "<img src=x onerror=alert(1)>"
FRAGILE = f"def bot(view, rng):\n    if rng.random() < 0.1:\n        raise ValueError('{TRAP}')\n    return view.legal_moves[0]\n"
CLASS = {
    "Анна_1_assignsubmission_file_/бот.py.txt": "from помощник import N\nimport numpy as np\n"
    "W = np.loadtxt('w.csv')\ndef bot(view, rng):\n    return view.legal_moves[int(W) - N]\n",
    "Анна_1_assignsubmission_file_/помощник.py": "N = 3  # три",
    "Анна_1_assignsubmission_file_/w.csv": "3",
    "Boris <b>_2_assignsubmission_file_/work.ipynb": notebook("%pip install x", DICE, "1 / 0"),
    "Vera_3_assignsubmission_file_/bot.py": FRAGILE,
    "Vera_3_assignsubmission_file_/essay.pdf": "",
}


def words(path):
    return unescape(
        re.sub(
            r"<style>.*</style>|<[^>]*>", " ", path.read_text("utf-8").replace("<wbr>", ""), flags=re.DOTALL
        )
    )


@pytest.mark.slow
def test_from_a_zip_to_the_pages_and_a_fault_repeated(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"class.zip": zipped(CLASS), "bot.py": FRAGILE, "mended.py": BOT}))
    assert (
        main(
            [
                "tournament",
                "class.zip",
                "--rules",
                "quick",
                "--deals",
                "4",
                "--seed",
                "1",
                "--jobs",
                "2",
                "--report",
                "out",
            ]
        )
        == 0
    )
    assert "Vera_3_assignsubmission_file_/essay.pdf" in capsys.readouterr().out
    pages = tmp_path / "out" / "entrants"
    assert sorted(path.name for path in pages.iterdir()) == [
        "Boris-b.html",
        "Vera.hatred",
        "Vera.html",
        "Анна.html",
    ]
    for page in (tmp_path / "out").rglob("*.html"):
        html = page.read_text("utf-8")
        assert "Boris <b>" not in html and TRAP not in html
        assert all(
            (page.parent / unquote(link)).exists() for link in re.findall(r'href="(?!data:)(.*?)"', html)
        )
    assert "Boris <b>" in words(pages.parent / "index.html") and TRAP not in words(
        pages.parent / "index.html"
    )
    assert re.search(r"Place [12] of 2\s+Games won: \d", words(pages / "Анна.html"))
    assert re.search(
        r"1 / 0\s+work.ipynb, code cell 3, line 1\s+ZeroDivisionError", words(pages / "Boris-b.html")
    )
    page = words(pages / "Vera.html")
    assert f"raise ValueError('{TRAP}')" in page and "bot.py, line 3" in page

    monkeypatch.chdir(write(tmp_path, {"Vera.hatred": (pages / "Vera.hatred").read_bytes()}))
    with pytest.raises(SystemExit, match="1"):
        main(re.search(r"hatred (check .*?\.hatred)", page)[1].split())
    assert re.match(r"Deal \d+, turn \d+\.", capsys.readouterr().out)[0] in page
    assert hn.check_entry("bot.py", game="Vera.hatred").game == hn.load("Vera.hatred")
    assert main(["check", "mended.py", "--game", "Vera.hatred"]) == 0


@pytest.mark.slow
def test_a_report_replaces_only_an_earlier_report(tmp_path):
    contest = hn.tournament("quick", {"con": "greedy", "CON": "random"}, deals=1)
    write(tmp_path, {"mine/index.html": "mine"})
    with pytest.raises(ValueError, match="cannot go in"):
        contest.to_report(tmp_path / "mine")
    assert main(["tournament", "nowhere", "--report", str(tmp_path / "mine")]) == 1
    assert (tmp_path / "mine" / "index.html").read_text() == "mine"
    contest.to_report(out := tmp_path / "out")
    write(out, {"entrants/notes.txt": "mine", "entrants/gone.html": ""})
    with (out / ".hatred-report").open("a") as mark:
        mark.write("\nentrants/gone.html")
    assert "Турнирная таблица" in words(contest.to_report(out, lang="ru"))
    assert {path.name for path in (out / "entrants").iterdir()} == {"con-2.html", "CON-3.html", "notes.txt"}
    assert "Standings" in words(out / "earlier-1" / "index.html")  # it had another entrant
    assert (out / "earlier-1" / "entrants" / "gone.html").exists()
    contest.to_report(out)
    assert not (out / "earlier-2").exists()


@pytest.mark.slow
def test_a_students_check_finds_a_rare_fault_and_sends_a_whole_class_to_the_tournament(tmp_path, monkeypatch):
    monkeypatch.setattr("hatred_nb.grading.contest.checking._QUICK_SECONDS", 600)
    source = "def bot(view, rng):\n    view.hand[0]\n    return view.legal_moves[0]"
    write(tmp_path, {f"class/{name}_1_assignsubmission_file/bot.py": source for name in ("Ann", "Bob")})
    assert "IndexError" in hn.check_entry(tmp_path / "class" / "Ann_1_assignsubmission_file").problem
    with pytest.raises(ValueError, match="several students"):
        hn.check_entry(tmp_path / "class")


@pytest.mark.slow
def test_a_students_check_names_the_line_and_the_files_to_hand_in(tmp_path):
    cells = [
        "import helper",
        "def bot(view, rng):\n    if view.seat == helper.SEAT:\n        return view.legal_moves[0]",
    ]
    write(tmp_path, {"week3.ipynb": notebook(*cells), "helper.py": "SEAT = 0", "diary.txt": ""})
    check = hn.check_entry(tmp_path / "week3.ipynb", "classic")
    assert (
        not check and "returned None" in check.problem and "week3.ipynb, code cell 2, line 2" in check.problem
    )
    assert check.view.seat == 1 and check.game.rules == hn.Rules.preset("classic")
    assert "helper.py" in repr(check) and "diary" not in repr(check) and "<img" in check._repr_html_()


@pytest.mark.parametrize(
    ("path", "cause"), [(len, "hn.check_bot"), ("no.py", "no file"), ("pyproject.toml", "not a Python")]
)
def test_a_check_refuses_what_is_no_hand_in(path, cause):
    with pytest.raises(ValueError, match=cause):
        hn.check_entry(path)


@pytest.mark.slow
def test_the_standings_say_which_places_cannot_be_told_apart():
    contest = hn.tournament(
        "quick", {"a": "greedy", "b": "greedy", "c": "random"}, against="greedy", deals=80, seed=1
    )
    assert contest.too_close == {"a": ("b",), "b": ("a",), "c": ()}
    assert "cannot tell apart: 1–2." in repr(contest)
    assert len(hn.plot.win_rate(contest, ax=Figure().subplots()).get_yticklabels()) == 3
    with pytest.raises(ValueError, match="no cross-table"):
        hn.plot.cross_table(contest)


def test_equal_bots_are_told_apart_once_in_twenty_and_unequal_ones_nearly_always():
    rng = np.random.default_rng(1)
    first, equal, better = (rng.binomial(2, chance, (2000, 100)) / 2 for chance in (0.5, 0.5, 0.7))
    assert 0.03 < np.mean(list(map(_differ, first, equal))) < 0.065
    assert np.mean(list(map(_differ, first, better))) > 0.95
    assert not _differ(np.ones(3), np.zeros(3))

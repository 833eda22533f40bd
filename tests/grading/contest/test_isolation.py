"""What one bot does by accident costs that bot alone. The limits are small, to spare the machine."""

import pytest

import hatred_nb as hn
from hatred_nb.grading.contest import matches
from tests.grading.files import BOT, DICE, notebook, write

pytestmark = pytest.mark.slow

LIMITS = {"timeout": 1, "memory": 200, "output": 1}
MOVE = "    return view.legal_moves[0]\n"


def held(folder, files, **options):
    return hn.tournament("quick", write(folder, files), **{"deals": 3, "seed": 1, **options})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True: kept.append(b'x' * 5_000_000); time.sleep(0.01)", "more than 200 MB of memory"),
        ("open('log.txt', 'a').write('x' * 300_000)", "more than 1 MB to files"),
        ("open(f'{time.time_ns()}.txt', 'w').write('x' * 300_000)", "more than 1 MB to files"),
        ("sum(range(10**12))", "did not move within 1 s."),
        (
            "with contextlib.suppress(BaseException): time.sleep(100)",
            "did not move within 1 s. (bot.py, line 4)",
        ),
        ("while True: print('x' * 1000, file=sys.stderr)", "did not move within 1 s. (bot.py, line 4)"),
    ],
)
def test_a_bot_is_stopped_at_each_limit(body, cause, tmp_path):
    text = f"import contextlib, sys, time\nkept = []\ndef bot(view, rng):\n    {body}\n{MOVE}"
    assert cause in hn.check_entry(write(tmp_path, {"bot.py": text}) / "bot.py", "quick", **LIMITS).problem


def test_a_hand_in_can_use_its_own_folder_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"teacher/marks.txt": "5", "only-hers.txt": ""}))
    theirs, marks = str(tmp_path / "teacher"), str(tmp_path / "teacher" / "marks.txt")
    refused = [
        f"shutil.rmtree({theirs!r}, ignore_errors=True)",
        f"os.remove({marks!r})",
        f"open({marks!r}, 'w')",
        f"os.rename({marks!r}, 'mine.txt')",
        f"shutil.copy('w.txt', {marks!r})",
        f"os.chdir({theirs!r})\ntry: pathlib.Path('marks.txt').unlink()\nfinally: os.chdir(home)",
        f"os.symlink({marks!r}, 'link')",
        f"import sqlite3; sqlite3.connect({marks!r})",
        f"open({str(tmp_path / 'class' / 'boris' / 'bot.py')!r})",
        "os.listdir('../..')",
        "open('only-hers.txt')",
        "os.system('echo')",
        "import subprocess; subprocess.run(['echo'])",
    ]
    allowed = "import tempfile\ntempfile.TemporaryDirectory().cleanup()\nos.makedirs('a/b')\n"
    allowed += "shutil.copy('w.txt', 'a/b')\nshutil.rmtree('a')\nos.remove('w.txt')"
    cells = ["import os, pathlib, shutil\nhome = os.getcwd()", allowed, *refused, f"!rm -r {theirs}\n{BOT}"]
    contest = held(
        tmp_path / "class", {"anna/a.ipynb": notebook(*cells), "anna/w.txt": "", "boris/bot.py": BOT}
    )
    failed = {each.place.cell for each in contest._entrants["anna"].failures if each.place}
    assert not contest.forfeits and failed == set(range(3, 3 + len(refused)))
    assert "cannot be changed" in repr(contest) and "The shell command “rm -r" in repr(contest)
    assert (tmp_path / "teacher" / "marks.txt").read_text() == "5" and (
        tmp_path / "class/anna/w.txt"
    ).exists()


def test_a_file_runs_whole_and_once(tmp_path):
    """The bot plays as greedy does only if its rule is found and the match has trained it."""
    cells = [
        "import hatred_nb as hn\nclass Rule: ...\nclass First(Rule): index = 0",
        "seen = []\ndef _spy(view, rng):\n    seen.append(1)\n    return view.legal_moves[0]",
        "hn.match('quick', [_spy, _spy], deals=2, jobs=-1)",
        "import matplotlib.pyplot as plt, pandas\nplt.plot([1]); plt.show()\nhn.Table()",
        "def bot(view, rng):\n    return view.legal_moves[Rule.__subclasses__()[0].index if seen else -1]",
        "display(1)",
    ]
    script = (
        "!pip install nothing\nget_ipython().run_line_magic('matplotlib', 'inline')\ndisplay(1)\n"
        + BOT.replace("    ", "\u00a0")
    )
    contest = held(tmp_path, {"a.ipynb": notebook(*cells), "b.py": script}, timeout=20)
    assert contest.match("a", "b").win_rate == 0.5 and contest.too_close["a"] == ("b",)
    assert [each.failures for each in contest._entrants.values()] == [[], []]


def test_the_seed_repeats_the_standings_with_any_number_of_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(matches, "_GROUP", 2)
    chance = [
        "random.random",
        "random.Random().random",
        "numpy.random.rand",
        "numpy.random.default_rng().random",
    ]
    chance.append("itertools.cycle([0, 0.4, 0.9]).__next__")  # it remembers its earlier matches
    text = "import itertools, numpy, random\ndraw = {}\n"
    text += "def bot(view, rng):\n    return view.legal_moves[int(draw() * len(view.legal_moves))]"
    files = {f"{number}.py": text.format(each) for number, each in enumerate(chance)}
    one, two = (held(tmp_path, files, jobs=jobs) for jobs in (1, 2))
    assert len(one._matches) == 20
    assert all(match._records == two._matches[pair]._records for pair, match in one._matches.items())


VICTIM = (
    "import random, helper\ndef deep(n): return n and deep(n - 1)\ndef bot(view, rng):\n"
    "    print(deep(150), open('data.txt').read())\n    return helper.pick(random.choice, view.legal_moves)\n"
)
ACCIDENTS = {
    "closes its output": "sys.stdout = open('log.txt', 'w'); sys.stdout.close()",
    "lowers a limit": "sys.setrecursionlimit(100)",
    "hides a builtin": "import builtins; builtins.print = None",
    "keeps its own things": "import helper; random.seed(1); random.choice = None\n"
    "open('data.txt', 'wb').write(b'\\x98'); os.chdir('..')",
}


def test_no_accident_changes_another_bots_games(tmp_path):
    """The victim is the fixed opponent, and every entrant would play alike."""
    victim = {"bot.py": VICTIM, "helper.py": "def pick(f, moves): return f(moves)", "data.txt": "1"}
    files = {f"{name}/bot.py": f"import os, random, sys\n{text}\n{BOT}" for name, text in ACCIDENTS.items()}
    files |= {"keeps its own things/helper.py": "pick = None", "clean/bot.py": BOT}
    contest = held(tmp_path / "class", files, against=write(tmp_path / "victim", victim) / "bot.py")
    assert not contest.forfeits and len(contest.ranking) == 5
    clean = contest.match("clean", "bot")
    for name in ACCIDENTS:
        match = contest.match(name, "bot")
        assert match._outcomes.tolist() == clean._outcomes.tolist() and match.game(5) == clean.game(5)
    assert not list(tmp_path.rglob("log.txt"))


def test_the_compilers_time_is_not_the_bots(tmp_path):
    """Even with the machine code in the cache, to load numba takes longer than this limit."""
    text = "import hatred_nb as hn, numpy\nsteady = hn.bot('steady', budget=2)\ndef bot(view, rng):\n    return steady(view, rng)"
    check = hn.check_entry(write(tmp_path, {"bot.py": text}) / "bot.py", "quick", timeout=0.3)
    assert check, check


def test_a_thread_that_ends_the_process_is_blamed_on_its_owner(tmp_path):
    """It goes off while the other bot is thinking."""
    timer = "import os, threading\nseen = set()\ndef bot(view, rng):\n    seen.add(view.history[0])\n"
    timer += f"    if len(seen) == 3: threading.Timer(0.02, os._exit, [7]).start()\n{MOVE}"
    slow = f"import time\ndef bot(view, rng):\n    time.sleep(0.002)\n{MOVE}"
    contest = held(tmp_path, {"slow.py": slow, "timer.py": timer}, deals=8)
    assert list(contest.forfeits) == ["timer"] and "code 7" in contest.forfeits["timer"]


def test_a_bot_that_changes_the_engine_is_the_one_to_forfeit(tmp_path):
    pretty = "import hatred_nb as hn\nhn.Move.__str__ = lambda move: 'a nice move'\n"
    assert list(held(tmp_path, {"a.py": BOT, "b.py": pretty + BOT}).forfeits) == ["b"]


def test_a_fault_may_lose_that_game_alone(tmp_path):
    picky = f"def bot(view, rng):\n    assert view.seat == 0\n{MOVE}"
    contest = held(tmp_path, {"picky.py": picky, "random.py": DICE}, on_fault="lose", deals=5)
    match, clean = (
        contest.match("picky", "random"),
        hn.match("quick", ["greedy", lambda view, rng: rng.choice(view.legal_moves)], deals=5, seed=1),
    )
    assert contest.to_frame().set_index("bot").faults.to_dict() == {"picky": 5, "random": 0}
    assert match.to_frame().winning_bot[1::2].tolist() == ["random"] * 5
    assert [match.game(row) == clean.game(row) for row in range(10)] == [True, False] * 5
    assert [match.game(row).to_move for row in range(1, 10, 2)] == [1] * 5
    assert len(match.to_frame("move")) == match.to_frame().moves.sum()
    assert "lost 5 games by faults" in repr(contest)


def test_a_bot_that_is_stopped_game_after_game_forfeits_even_so(tmp_path, monkeypatch):
    monkeypatch.setattr(matches, "MAX_STOPS", 2)
    files = {"exits.py": "import os\ndef bot(view, rng):\n    os._exit(1)\n"}
    assert (
        "stopped in 2 games in a row"
        in held(tmp_path, files, against="greedy", on_fault="lose").forfeits["exits"]
    )


def test_a_cell_that_has_to_be_stopped_is_reported_and_the_rest_go_on(tmp_path):
    cells = [
        "import os\nW = []",
        "os._exit(1)",
        "W.append(0)\nwhile True: pass",
        "def bot(view, rng):\n    return view.legal_moves[W[0]]",
    ]
    check = hn.check_entry(write(tmp_path, {"a.ipynb": notebook(*cells)}) / "a.ipynb", "quick", timeout=0.25)
    assert check and "not all of the file could be run" in repr(check)
    assert "code cell 2: The code ended its process" in repr(check)
    assert "code cell 3, line 2: It was still running after 1.50 s" in repr(check)


def test_a_check_refuses_a_path_that_only_the_authors_computer_has(tmp_path):
    write(tmp_path, {"w.txt": "0", "bot.py": f"open({str(tmp_path / 'w.txt')!r})\n{BOT}"})
    assert "outside the hand-in's folder. (bot.py, line 1)" in hn.check_entry(tmp_path / "bot.py").problem

"""What one bot does by accident costs that bot alone. The limits are small, to spare the machine."""

import psutil
import pytest

import hatred_nb as hn
from hatred_nb.contest.playing import referee
from tests.contest.files import BOT, DICE, notebook, write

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
        ("open(OUTSIDE, 'a').write('x' * 300_000)", "more than 1 MB to files"),
        ("while True: print('x' * 1000, file=sys.stderr)", "did not move within 1 s. (bot.py, line 4)"),
    ],
)
def test_a_bot_is_stopped_at_each_limit(body, cause, tmp_path):
    text = f"import sys, time\nkept, OUTSIDE = [], {str(tmp_path / 'log')!r}\ndef bot(view, rng):\n    {body}\n{MOVE}"
    assert cause in hn.check_entry(write(tmp_path, {"bot.py": text}) / "bot.py", "quick", **LIMITS).problem
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 1_100_000


def test_a_bots_child_processes_end_with_it(tmp_path):
    sleeper = "[sys.executable, '-c', 'import time; time.sleep(60)']"
    text = (
        f"import subprocess, sys\nfor alone in (False, True):\n"
        f"    child = subprocess.Popen({sleeper}, start_new_session=alone)\n"
        f"    with open({str(tmp_path / 'pids')!r}, 'a') as file: print(child.pid, file=file)\n"
    )
    assert hn.check_entry(write(tmp_path, {"bot.py": text + BOT}) / "bot.py", "quick")
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    alive = psutil.wait_procs([each for each in psutil.process_iter() if each.pid in pids], timeout=0)[1]
    assert len(pids) >= 4 and [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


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


def test_ordinary_bots_share_one_process_since_that_is_several_times_quicker(tmp_path, monkeypatch):
    monkeypatch.delattr(referee, "apart")
    usual = (
        "import pandas, random\ndef bot(view, rng):\n    print(1)\n    return random.choice(view.legal_moves)"
    )
    assert held(tmp_path, {"a.ipynb": notebook(usual)}, against="greedy").ranking == ("a",)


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
    monkeypatch.setattr(referee, "MOST_STOPS", 2)
    files = {"exits.py": "import os\ndef bot(view, rng):\n    os._exit(1)\n"}
    assert (
        "stopped in 2 games in a row"
        in held(tmp_path, files, against="greedy", on_fault="lose").forfeits["exits"]
    )


def test_a_statement_that_has_to_be_stopped_is_passed_over(tmp_path):
    cells = [
        "import os\nW = [0]",
        "W.append(os._exit(1))",
        "def bot(view, rng):\n    return view.legal_moves[W[0]]",
    ]
    check = hn.check_entry(write(tmp_path, {"a.ipynb": notebook(*cells)}) / "a.ipynb", "quick")
    assert check and "passed over (a.ipynb, code cell 2, line 1)" in repr(check)

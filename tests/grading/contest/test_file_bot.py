"""Which thing in a script is the bot. The scripts run in this process, as they do for ``hatred simulate``."""

import sys
from random import Random

import pytest

import hatred_nb as hn
from hatred_nb.grading.contest.file_bot import load_bot

VIEW = (game := hn.Game(deal=1)).view(game.to_move)
LAST = "return view.legal_moves[-1]"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def load(text, name="mine.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_bot(tmp_path / name)

    return load


@pytest.mark.parametrize("name", ["мой бот.py", "bot.py.txt", "random.py"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_a_file_loads_as_an_editor_saved_it(encoding, name, load):
    text = "import random\r\ndef bot(view, rng):\r\n    return random.choice(['ход'])\r\n"
    assert load(text, name, encoding)(VIEW, None) == "ход"


FORMS = {
    "called bot": "def old(view, rng): ...\ndef bot(v, r): return v.legal_moves[-1]\n",
    "the only function": f"from hatred_nb import bot\ngreedy = bot('greedy')\n"
    f"def score(card, top): ...\ndef play(view, rng): {LAST}\n",
    "a lambda": "play = lambda view, rng: view.legal_moves[-1]\n",
    "a closure": f"def make(n):\n    def inner(view, rng): {LAST}\n    return inner\nplay = make(1)\n",
    "a partial": "from functools import partial\ndef at(n, view, rng): return view.legal_moves[n]\np = partial(at, -1)",
    "a class": f"class Mine:\n    def __call__(self, view, rng): {LAST}\n",
    "a class called bot": f"class bot:\n    def __call__(self, view, rng): {LAST}\n",
    "a method": f"class Mine:\n    def choose(self, view, rng): {LAST}\nbot = Mine().choose",
    "a subclass": f"class A:\n    def __call__(self, view, rng): ...\nclass B(A):\n    def __call__(self, view, rng): {LAST}\n",
    "an instance": "class Mine:\n    def __init__(self, n): self.n = n\n"
    "    def __call__(self, view, rng): return view.legal_moves[self.n]\nplayer = Mine(-1)\n",
    "before a failure": f"def bot(view, rng): {LAST}\nassert False\n",
    "beside the guard": f"def bot(view, rng): {LAST}\nif __name__ == '__main__':\n    del bot\n",
    "with its own pickle": "import pickle\nclass T:\n    n = -1\nW = pickle.loads(b'c__main__\\nT\\n(tR.')\n"
    "def bot(view, rng): return view.legal_moves[W.n]",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_bot_plays_in_any_form(form, load):
    assert load(FORMS[form])(VIEW, Random(1)) == VIEW.legal_moves[-1] != VIEW.legal_moves[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"def old(view, rng): {LAST}\ndef new(view, rng): {LAST}\n", "old and new could each be it"),
        ("def bot(view): ...", "takes two arguments"),
        ("x = 1\n", "There is no bot in mine.py"),
        (f"def old(view, rng): {LAST}\n1 / 0\ndef bot(view, rng): {LAST}", r"line 2: ZeroDivisionError"),
        (
            f"class B:\n    def __init__(self, n): ...\n    def __call__(self, view, rng): {LAST}",
            r"bot = B\(...\)",
        ),
    ],
)
def test_a_file_with_no_clear_bot_is_told_why(text, cause, load):
    with pytest.raises(ValueError, match=cause):
        load(text)

"""Which statements of a file run, and which thing in it is the bot. The files run in this process."""

import runpy
import sys
from random import Random

import pytest

import hatred_nb as hn
from hatred_nb.contest.loading.bot_file import BotFile
from hatred_nb.contest.loading.file_bot import load_bot
from hatred_nb.i18n import say
from hatred_nb.usercode.programs.statements import read_program
from tests.contest.files import BOT, notebook

VIEW = (game := hn.Game(deal=1)).view(game.to_move)
LAST = "return view.legal_moves[-1]"
HN = "import hatred_nb as hn\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)

    def load(text, name="mine.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_bot(tmp_path / name)

    return load


def skipped(text, name):
    file = BotFile(read_program(name, text), ())
    return [remark.place.text for remark in file.remarks(file.recipe("bot", False), {})]


@pytest.mark.parametrize("name", ["мой бот.py", "bot.py.txt", "bot.ipynb"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_a_file_loads_as_an_editor_saved_it(encoding, name, load):
    text = "def bot(view, rng):\n    return 'ход'\n"
    text = notebook(text) if name.endswith("ipynb") else text
    assert load(text.replace("\n", "\r\n"), name, encoding)(VIEW, None) == "ход"


FORMS = {
    "the only function": f"from hatred_nb import bot\ndef score(card, top): ...\ndef play(view, rng): {LAST}\n",
    "named as the file": f"def old(view, rng): ...\ndef mine(view, rng): {LAST}\n",
    "other arguments": "def score(card, top): return card + top\ndef play(v, r): return v.legal_moves[-1]\n",
    "a lambda": "play = lambda view, rng: view.legal_moves[-1]\n",
    "a closure": f"def make(n):\n    def inner(view, rng): {LAST}\n    return inner\nplay = make(1)\n",
    "a partial": "from functools import partial\ndef _at(n, view, rng): return view.legal_moves[n]\np = partial(_at, -1)",
    "a class": f"class Mine:\n    def __call__(self, view, rng): {LAST}\n",
    "a class called bot": f"class bot:\n    def __call__(self, view, rng): {LAST}\n",
    "a method": f"class Mine:\n    def choose(self, view, rng): {LAST}\n",
    "an heir": f"class A:\n    def __call__(self, view, rng): ...\nclass B(A):\n    def __call__(self, view, rng): {LAST}\n",
    "an instance": "class Mine:\n    def __init__(self, n): self.n = n\n"
    "    def __call__(self, view, rng): return view.legal_moves[self.n]\nplayer = Mine(-1)\n",
    "beside exercises": f"def one(view, rng):\n    raise NotImplementedError\ndef two(view, rng): ...\ndef x(view, rng): {LAST}",
    "under the guard": f"if __name__ == '__main__':\n    def bot(view, rng): {LAST}\n",
    "set up under the guard": "def bot(view, rng): return view.legal_moves[N]\nif __name__ == '__main__':\n    N = -1\n",
    "among magics": f"%matplotlib inline\n!pip install nothing\ndisplay(1)\n%time n = 1\ndef bot(view, rng): {LAST}\n",
    "exported": f"get_ipython().system('ls')\n# In[1]:\ndef unfinished(x):\n# In[2]:\ndef bot(view, rng): {LAST}\n",
    "from a web page": f"def bot(view, rng):\n\u00a0\u00a0{LAST}\n",
    "before a failure": f"def bot(view, rng): {LAST}\nassert False\nraise SystemExit\n",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["mine.py", "mine.ipynb"])
def test_a_bot_plays_in_any_form(form, name, load):
    text = FORMS[form] if name == "mine.py" else notebook(*FORMS[form].split("# In[2]:"))
    assert load(text, name)(VIEW, Random(1)) == VIEW.legal_moves[-1] != VIEW.legal_moves[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"def old(view, rng): {LAST}\ndef new(view, rng): {LAST}\n", "old and new could each be it"),
        ("x = 1\ndef bot(view): ...", "takes two arguments.*line 2"),
        ("x = 1\n", "There is no bot in mine.py"),
        ("x = 1\ndef bot(view, rng)\n", r"SyntaxError.*line 2"),
        (
            f"class B:\n    def __init__(self, n): ...\n    def __call__(self, view, rng): {LAST}",
            r"bot = B\(...\)",
        ),
        (
            notebook(f"def old(view, rng): {LAST}", "def bot(view, rng):\nreturn 1"),
            "IndentationError.*cell 2",
        ),
    ],
)
def test_a_file_with_no_clear_bot_is_told_why(text, cause, load):
    with pytest.raises(ValueError, match=cause):
        load(text)


ANSWER = "def bot(view, rng):\n    return repr(W)\n"
SET_UPS = {
    "a call": "W = {}\ndef setup():\n    W['a'] = 1\nsetup()\n",
    "global": "W = 0\ndef setup():\n    global W\n    W = 5\nsetup()\n",
    "a loop": "W = []\nfor n in range(3):\n    W.append(n)\n",
    "an alias": "W = []\nother = W\nother += [1]\n",
    "an argument": "W = []\ndef fill(x):\n    x.append(1)\nfill(W)\n",
    "a container": "W = []\nbox = {}\nbox['w'] = W\nbox['w'].append(1)\n",
    "a decorator": "W = []\ndef rule(f):\n    W.append(f.__name__)\n@rule\ndef first(): ...\n",
    "a seed": "import random\nrandom.seed(1)\nrandom.random()\nW = random.random()\n",
    "a file": "open('w.txt', 'w').write('7')\nW = open('w.txt').read()\n",
    "an iterator": "it = iter(range(5))\nnext(it)\nW = list(it)\n",
    "training": HN + "W = []\ndef train():\n    W.append(hn.Game(deal=3).starter)\ntrain()\n",
    "tuning by matches": HN
    + "W = []\ndef tune():\n    W.append(hn.match('greedy', lambda v, r: v.legal_moves[0], deals=1).deals)\ntune()\n",
    "a default": "def count(x=[]):\n    x.append(1)\n    return len(x)\ncount()\nW = count()\n",
    "a long sum": "W = " + " + ".join("1" * 400) + "\n",
    "exec": "exec('W = 3')\n",
    "a setting": "import decimal\nW = 1\nif decimal.Decimal(1):\n    W = 2\n",
}
ONLY_IN_SCRIPTS = {
    "subclasses": "class Rule: ...\nclass A(Rule): ...\nW = [each.__name__ for each in Rule.__subclasses__()]\n",
    "a read that writes": "from collections import defaultdict\nW = defaultdict(int)\nprint(W['a'])\n",
    "the guard": "W = 1\ndef show():\n    print(args)\nif __name__ == '__main__':\n    args = W = 2\n",
    "a match that trains": HN
    + "W = []\ndef _spy(view, rng):\n    W.append(1)\n    return view.legal_moves[0]\n"
    "hn.match('quick', [_spy, _spy], deals=1, seed=1)\n",
}


@pytest.mark.parametrize("case", SET_UPS | ONLY_IN_SCRIPTS)
def test_a_bot_is_set_up_as_if_the_whole_file_had_run(case, load, tmp_path):
    text = (SET_UPS | ONLY_IN_SCRIPTS)[case] + ANSWER
    answers = [load(text)(VIEW, None)]
    answers += [load(notebook(text), "mine.ipynb")(VIEW, None)] if case in SET_UPS else []
    assert set(answers) == {runpy.run_path(str(tmp_path / "mine.py"))["bot"](VIEW, None)}


DEMOS = [
    "import matplotlib.pyplot as plt",
    "result = hn.match(bot, 'greedy', deals=10_000)",
    "print(result.win_rate)",
    "plt.plot(result.to_frame().turns)",
    "hn.Table(opponent=bot)",
    "assert hn.check_entry('mine.py')",
]


def test_a_script_loses_only_its_demos():
    assert skipped("\n".join([HN, BOT, "print('Hello')", "x = 1", *DEMOS]), "mine.py") == DEMOS


def test_a_notebook_loses_all_that_the_bot_does_not_need():
    remembers = "seen = []\ndef bot(view, rng):\n    seen.append(1)\n    return view.legal_moves[0]"
    rest = [
        "%pip install x",
        "answer = ...",
        "for bot in ['greedy']: hn.match(bot, 'random')",
        "while True: pass",
        "def measure(): return hn.match(bot, 'greedy')",
        "measure()",
    ]
    assert skipped(notebook(HN, remembers, *DEMOS, *rest), "mine.ipynb") == [HN.strip(), *DEMOS, *rest]


@pytest.mark.parametrize("name", ["mine.py", "mine.ipynb"])
def test_a_pickle_finds_the_class_that_its_author_defined(name, load):
    text = (
        "import pickle\nclass Table:\n    def __repr__(self): return 'found'\nW = pickle.loads(b'c__main__\\nTable\\n(tR.')\n"
        + ANSWER
    )
    assert load(text if name == "mine.py" else notebook(text), name)(VIEW, None) == "found"


def test_a_remark_names_the_cell_and_the_line():
    program = read_program("a.ipynb", notebook("x = 1", "\n\n%ls\n", "%%time\ny = 2\nz = ("))
    places = [say(remark.place) for remark in program.remarks]
    assert places == ["a.ipynb, code cell 2, line 3", "a.ipynb, code cell 3, line 3"]

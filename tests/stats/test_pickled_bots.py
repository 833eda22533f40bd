"""A bot plays with several jobs as it does with one, whatever has happened to its module."""

import importlib
import sys

import pytest

import hatred_nb as hn

pytestmark = pytest.mark.slow

BOT = "{}\ndef bot(view, rng):\n    return view.legal_moves[{}]\n"


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves a module of the user's, and imports or reloads it unless told not to."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def save(name, source, load=True):
        (tmp_path / f"{name}.py").write_text(source)
        importlib.invalidate_caches()
        if load:
            return (
                importlib.reload(sys.modules[name]) if name in sys.modules else importlib.import_module(name)
            )
        return None

    yield save
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


def plays_greedily(bot):
    """With two jobs. Index 0 of the legal moves is the greedy bot's, and index -1 plays other games."""
    mine, greedy = (
        hn.match("quick", {"a": one, "b": "greedy"}, deals=4, seed=1, jobs=2).to_frame()
        for one in (bot, "greedy")
    )
    return mine.equals(greedy)


@pytest.mark.parametrize(
    ("head", "index"),
    [
        ("import helper", "helper.INDEX"),
        ("def index():\n    import helper\n    return helper.INDEX", "index()"),
        ("import helper, threading\nLOCK = threading.Lock()", "LOCK and helper.INDEX"),
    ],
    ids=["a helper", "a late import", "a module that cannot be pickled"],
)
def test_reloaded_code_is_played(head, index, save):
    save("helper", "INDEX = -1")
    mine = save("mine", BOT.format(head, index))
    assert not plays_greedily(mine.bot)
    save("helper", "INDEX = 0")
    assert plays_greedily(mine.bot)


def test_an_edit_that_was_not_reloaded_is_not_played(save):
    mine = save("mine", BOT.format("", 0))
    save("mine", BOT.format("", -1), load=False)
    assert plays_greedily(mine.bot)


def test_a_value_given_to_the_module_is_played_even_behind_a_cache(save):
    head = "import functools\nINDEX = -1\n@functools.cache\ndef index(n):\n    return index(n - 1) if n else INDEX"
    mine = save("mine", BOT.format(head, "index(2)"))
    mine.INDEX = 0
    assert plays_greedily(mine.bot)
    assert (
        hn.tournament("quick", [mine.bot, "greedy"], deals=4, seed=1).match("bot", "greedy").win_rate == 0.5
    )


def test_a_bot_that_cannot_arrive_is_refused_in_words(save):
    mine = save("mine", BOT.format("import threading\nLOCK = threading.Lock()", "LOCK and 0"))
    save("mine", "def bot(", load=False)
    cause = "could not be loaded in another process. SyntaxError"
    with pytest.raises(ValueError, match=cause):
        plays_greedily(mine.bot)
    assert cause in hn.tournament("quick", [mine.bot, "greedy"], deals=1).forfeits["bot"]

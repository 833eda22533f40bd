"""The kernels in WebAssembly, under real Pyodide, give what the native ones give."""

import json
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

import hatred_nb as hn
from hatred_nb.engine.rules import CHOICES, RANGES, SWITCHES
from hatred_nb.fast.classic import networks as classic_networks
from hatred_nb.fast.hatred import networks
from tests.helpers import greedy_game
from tests.processes import edit, python
from tests.static import searches
from tests.static.in_pyodide import in_pyodide
from tools import webassembly

pytestmark = pytest.mark.slow

PRESETS = ("quick", "easy", "skipbo")
POSITIONS = 50  # in each style


def some_rules(style, rng):
    """Half are for two players, since only they have the trained policy."""
    while True:
        options = {name: rng.choice(values) for name, values in CHOICES.items()}
        options |= {name: rng.random() < 0.4 for name in SWITCHES}
        options |= {
            name: rng.choice([*limits, rng.randint(*limits), rng.randint(*limits)])
            for name, limits in RANGES.items()
        }
        options |= {name: rng.choice([RANGES[name][0], options[name]]) for name in ("players", "jokers")}
        options |= {"style": style, "decks": rng.choice([1, 2, 3, 4, 16]), "pile_size": rng.randint(1, 30)}
        with suppress(hn.RulesError):
            return hn.Rules(**options)


def some_position(rules, rng):
    """Anywhere in a game of greedy moves, with a random one now and then."""
    game, greedy = hn.Game(rules, deal=rng.randrange(10**9)), hn.bot("greedy")
    for _ in range(rng.choice([5, 40, 150]) + rng.randrange(20)):
        game.play(
            rng.choice(game.legal_moves) if rng.random() < 0.2 else greedy(game.view(game.to_move), rng)
        )
        if game.over:
            game.undo()
            break
    return game


def some_search(style, rng):
    game = some_position(some_rules(style, rng), rng)
    names = [rng.choice(["", "random", "greedy", "casual", "steady"]) for _ in range(game.rules.players)]
    names[game.to_move] = ""
    return game, rng.random() < 0.75, rng.random() < 0.2, rng.choice([[], names])


@pytest.fixture(scope="module")
def cases():
    rng = Random(1)
    games = (some_position(PRESETS[index % len(PRESETS)], rng) for index in count())
    choices = (game for game in games if len(game.legal_moves) > 2)
    by_preset = {}
    while len(by_preset) < len(PRESETS):
        by_preset.setdefault((game := next(choices)).rules, game)
    short = [greedy_game(hn.Rules.preset(name, pile_size=2), deal=3) for name in ("quick", "classic")]
    drawn = [some_search(style, rng) for style in CHOICES["style"] for _ in range(POSITIONS)]
    return drawn, list(by_preset.values()), short


@pytest.fixture(scope="module")
def texts(cases):
    drawn, *others = cases
    return [(game.to_text(), *rest) for game, *rest in drawn], *(
        [game.to_text() for game in some] for some in others
    )


@pytest.fixture(scope="module")
def native(texts):
    return json.loads(json.dumps(searches.everything(*texts)))


@pytest.fixture(scope="module")
def browser(texts):
    return in_pyodide(searches.everything_and_misuse, *texts)


def nearly(value):
    """Two libraries' ``exp`` may differ in the last bit. All else is equal."""
    if isinstance(value, dict):
        return {name: nearly(each) for name, each in value.items()}
    if isinstance(value, list):
        return [nearly(each) for each in value]
    return pytest.approx(value, abs=1e-9) if isinstance(value, float) else value


def test_the_positions_take_in_every_network_and_the_extremes_of_the_options(cases):
    for style, module in (("hatred", networks), ("classic", classic_networks)):
        rules = [game.rules for game, heavy, *_ in cases[0] if heavy and game.rules.style == style]
        assert {module.family_of(each) for each in rules} >= set(module.FAMILIES)
        for name in ("players", "decks", "hand_size", "centre_piles"):
            assert {getattr(each, name) for each in rules} >= set(RANGES[name])


@pytest.mark.parametrize("work", ["searches", "advice", "reviews", "simulations"])
def test_pyodide_finds_what_native_code_finds(native, browser, work):
    assert browser["platform"] == "emscripten"
    for index, (found, expected) in enumerate(zip(browser[work], native[work], strict=True)):
        assert found == nearly(expected), index


def test_every_kernel_has_a_module():
    sources = Path(hn.__file__).parent.glob("fast/**/*.py")
    named = {
        ".".join(found)
        for file in sources
        for found in re.findall(r'Kernel\("(.+?)", "(.+?)"', file.read_text("utf-8"))
    }
    assert named == set(webassembly.KERNELS.values())


def test_an_array_of_the_wrong_kind_is_refused(browser):
    assert [text.split(" is not")[0] for text in browser["wrong arrays"]] == ["Argument 0"] * 2


HARMLESS_EDITS = [
    ("fast/hatred/kernels/simulator.py", "def play_games(", "def play_games(  # edited\n"),
    ("fast/kernels/bits.py", "def bot_key(", "def added():\n    pass\n\n\n@compiled\ndef bot_key("),
]
LAYOUT_EDIT = ("fast/hatred/layout.py", '("barred", "i8")', '("barred", "u8")')
CONSTANT_EDIT = ("engine/classic.py", "LAST_TURN = 2000", "LAST_TURN = 10")
FUNCTION_EDIT = ("fast/classic/kernels/features.py", "plus_row(total, rows, row)", "total")
INTRINSIC_EDIT = ("fast/kernels/bits.py", "builder.ctpop(", "builder.bswap(")


@pytest.mark.parametrize(
    ("edits", "stale"),
    [
        ([*HARMLESS_EDITS, FUNCTION_EDIT], "classic.wasm"),
        ([LAYOUT_EDIT, CONSTANT_EDIT], "hatred.wasm classic.wasm"),
        ([INTRINSIC_EDIT], "hatred.wasm classic.wasm"),
    ],
    ids=["function", "layout and constant", "intrinsic"],
)
def test_a_module_is_stale_only_after_an_edit_to_what_it_holds(package, edits, stale):
    shutil.copytree(Path(__file__).parents[2] / "tools", package.parent / "tools")
    for file, old, new in edits:
        edit(package / file, old, new)
    assert python(
        "from tools.webassembly import stale; print(*(name for name in stale() if '/' not in name))",
        package.parent,
    ) == [stale]


def test_a_module_that_is_not_the_one_in_the_manifest_is_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(webassembly, "MODULES", shutil.copytree(webassembly.MODULES, tmp_path / "wasm"))
    (webassembly.MODULES / "hatred.wasm").write_bytes(b"other")
    assert webassembly.stale() == ["hatred.wasm"]

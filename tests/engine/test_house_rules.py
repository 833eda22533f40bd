"""House rules in the engine: what they forbid, how they fail, and how they are saved."""

import pickle
import zlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.engine.house_rules import NAMED_RULES, names_for
from hatred_nb.engine.rules import arguments_of, read_rules, write_rules
from tests.helpers import played
from tests.strategies import deals, either_style


def no_kings_first(view, move):
    if move.rank == 13 and not view.has_played:
        return "A king may not open your turn."
    return None


def rules_with(*house_rules, preset="classic", **options):
    return hn.Rules.preset(preset, house_rules=house_rules, **options)


@pytest.mark.parametrize(
    ("name", "cards", "before", "forbidden"),
    [
        ("aces-first", {"hand": "A 9"}, [], ["A to side", "9 to side"]),
        ("aces-first", {"hand": "9", "sides": "A"}, [], ["9 to side"]),
        ("aces-first", {"hand": "9", "pile": "A A"}, [], ["9 to side"]),
        ("aces-first", {"hand": "K 9"}, [], []),
        ("aces-first", {"hand": "A 9", "centre": "2 3 4"}, [], []),
        ("no-wild-aces", {"hand": "K 9", "pile": "K K", "sides": "K", "centre": "2 2 -"}, [], ["K to 3", "side 1 to 3"]),
        ("no-wild-sevens", {"hand": "K 7", "pile": "K K", "sides": "K", "centre": "6 2 -"}, [], ["K to 1", "side 1 to 1"]),
        ("no-two-wilds", {"hand": "K K 4", "pile": "K K", "sides": "K", "centre": "2 3"}, ["K to 1"], ["K to 1", "side 1 to 1"]),
        ("play-all", {"hand": "3 4 9", "centre": "2"}, ["3 to 1"], ["end"]),
        ("play-all", {"hand": "3 9", "centre": "2"}, ["3 to 1"], []),
        ("stock-first", {"hand": "9", "stock": "5"}, [], ["take pile"]),
        ("stock-first", {"hand": "9", "stock": ""}, [], []),
    ],
)  # fmt: skip
def test_what_a_named_rule_forbids(name, cards, before, forbidden):
    style = NAMED_RULES[name].style
    plain, game = (
        played(hn.position(rules, **{"pile": "Q Q", **cards}), *before)
        for rules in (style, rules_with(name, preset=style))
    )
    refused = [move for move in plain.legal_moves if str(move).startswith(tuple(forbidden))]
    assert len(refused) >= len(forbidden)
    assert list(game.legal_moves) == [move for move in plain.legal_moves if move not in refused]
    for move in refused:
        with pytest.raises(hn.IllegalMove, match=r"^House rule: .* may not") as error:
            game.play(move)
        assert error.value.code == "house-rule"


def test_a_function_gives_its_own_sentence_for_any_spelling_and_sees_the_movers_view_alone():
    seen = []
    game = hn.position(rules_with(no_kings_first, lambda view, _: seen.append(view)), hand="KS 9", pile="Q Q")
    for spelling in ("K to 1", "ks as A to 1", "KS to side 2"):
        with pytest.raises(hn.IllegalMove, match="A king may not open your turn"):
            game.play(spelling)
    assert {(view.seat, view.hand) for view in seen} == {(0, game.view(0).hand)}


def test_rules_that_together_forbid_every_move_are_waived():
    def no_stock(view, move):
        return "No." if move.source == "stock" else None

    game = hn.position(rules_with("stock-first", no_stock, preset="hatred"), hand="9", stock="5")
    assert list(game.legal_moves) == ["take pile", "take stock"]


def random_rule(salt, tenths):
    def rule(view, move):
        return "No." if zlib.crc32(f"{salt} {move} {view.hand} {view.turns}".encode()) % 10 < tenths else None

    return rule


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True)
@given(plain=either_style, deal=deals, data=st.data())
def test_under_any_house_rules_there_is_a_move_the_game_ends_and_it_is_a_game_of_the_plain_rules(
    plain, deal, data
):
    functions = st.builds(random_rule, st.integers(0, 99), st.integers(1, 10))
    chosen = data.draw(st.lists(functions | st.sampled_from(names_for(plain.style)), min_size=1, max_size=3))
    game = hn.Game(hn.Rules(**arguments_of(plain) | {"house_rules": chosen}), deal=deal)
    twin, rng = hn.Game(plain, deal=deal), Random(deal)
    while not game.over:
        assert game.legal_moves and game.turns <= 5000
        assert list(game.legal_moves) == [move for move in twin.legal_moves if move in game.legal_moves]
        move = rng.choice(game.legal_moves[:3])
        game.play(move)
        twin.play(move)
    assert (twin.over, twin.winner, twin.turns) == (True, game.winner, game.turns)


def raises(view, move):
    return view.hand[99] if view.has_played else None


def answers_yes_or_no(view, move):
    if view.has_played:
        return False
    return None


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (raises, r"IndexError.*Line \d+: return view.hand\[99\]"),
        (answers_yes_or_no, r"False.*Line \d+: return False"),
    ],
)
def test_a_faulty_rule_is_reported_with_its_line_and_position_and_the_move_is_not_made(rule, words):
    game = hn.position(rules_with(rule, preset="hatred"), hand="3H 9S", centre="2")
    with pytest.raises(ValueError, match=f"{rule.__name__}.*{words}.*\n.*“end”.*\n.*hand 9S") as error:
        game.play("3 to 1")
    assert (game.moves, error.value.move, error.value.view.has_played) == ((), "end", True)


@pytest.mark.parametrize(
    ("rule", "words"),
    [("aces", "no house rule “aces”.*aces-first"), ("play-all", "hatred style"), (7, "not 7")],
)
def test_a_wrong_house_rule_is_refused(rule, words):
    with pytest.raises(hn.RulesError, match=words):
        rules_with(rule)


def test_named_rules_are_one_line_of_text_in_any_order():
    rules = rules_with("no-two-wilds", "aces-first", preset="skipbo")
    assert write_rules(rules) == "skipbo aces-first no-two-wilds"
    assert read_rules("skipbo,No-Two-Wilds,aces-first") == rules
    with pytest.raises(hn.RulesError, match="missing here: mine"):
        read_rules("skipbo own_rule=mine")


def test_a_saved_game_names_its_functions_and_without_them_can_only_be_replayed(tmp_path):
    game = hn.Game(rules_with("aces-first", no_kings_first), deal=7, starter=1)
    for _ in range(60):
        game.play(game.legal_moves[0])
    game.save(path := tmp_path / "game.hatred")
    assert "rules: classic aces-first own_rule=no_kings_first\n" in path.read_text()
    assert hn.load(path, house_rules=[raises, no_kings_first]) == game == pickle.loads(pickle.dumps(game))

    with pytest.warns(UserWarning, match="missing here: no_kings_first"):
        bare = hn.load(path)
    assert (bare.moves, bare.to_text()) == (game.moves, game.to_text())
    for refused in (
        lambda: bare.play(bare.legal_moves[0]),
        lambda: hn.simulate(bare.rules),
        lambda: hn.review(bare),
    ):
        with pytest.raises(ValueError, match="missing here: no_kings_first"):
            refused()


def test_a_saved_game_that_breaks_its_house_rule_is_refused():
    text = played(hn.position(hand="9", stock="5"), "take pile").to_text()
    with pytest.raises(hn.RecordError, match="House rule"):
        hn.Game.from_text(text.replace("rules: hatred", "rules: hatred stock-first"))

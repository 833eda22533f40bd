import pickle
import subprocess
import sys
from random import Random

import pytest

import hatred_nb as hn
from hatred_nb.bots.search import candidate_moves
from hatred_nb.coach.verdicts import verdict
from tests.coach.games import SHORT_CLASSIC, decisions, king_on_queen, play, with_other_hidden_cards

pytestmark = pytest.mark.slow  # they need the compiled search

ONE_DECK_CLASSIC = hn.Rules.preset("classic", decks=1, pile_size=8)


def test_a_hint_gives_the_move_its_reason_and_every_candidates_chances():
    hint = hn.hint(king_on_queen().view(0))
    assert [(str(move), x.chance) for move, x in hint.chances.items()] == [("K to 1", 1), ("end", 0)]
    assert hint.move == hn.Move.from_text("K to 1") and hint.too_close == ()
    assert (
        repr(hint)
        == "<Hint K to 1: “K♠ on centre pile 1” gets rid of K♠ while it can go: a king fits only on a queen.>"
    )
    assert hint.lesson == "keep-playing" and "hn.learn(&quot;keep-playing&quot;)" in hint._repr_html_()
    assert pickle.loads(pickle.dumps(hint)) == hint
    hn.set_language("ru")
    assert hint.reason.endswith("король ложится только на даму.")
    assert "К♠ на центральную стопку 1" in hint._repr_html_()


def test_a_forced_move_has_the_rule_as_its_reason():
    hint = hn.hint(hn.position(hand="3H 9S JD", centre="2 2 - -").view(0), budget=50)
    assert list(hint.chances) == [hn.Move.from_text("3 to 1")]
    assert hint.reason == "When a card in your hand fits, you must play. Only 3♥ does."
    assert "A♦ and A♠ fit" in hn.hint(hn.Game("quick", deal=19).view(0), budget=50).reason


def test_moves_that_come_to_the_same_are_too_close_to_call():
    hint = hn.hint(hn.position("quick", hand="3H 9S KD KS", stock="", centre="2 8 - -").view(0), budget=500)
    assert len(hint.too_close) == 1 and "too close to call" in hint.reason


@pytest.mark.parametrize(
    ("rules", "cards", "reason"),
    [
        (hn.Rules(jokers=1), {"hand": "4H X 7C 5S", "pile": ""}, "playing 4♥, 5♠, a joker and 7♣."),
        (
            "skipbo",
            {"hand": "4H KS 9C", "pile": "7D", "sides": "5S"},
            "playing a 4, a 5, a wild card and a 7.",
        ),
    ],
)
def test_a_win_in_this_turn_is_never_missed(rules, cards, reason):
    game = hn.position(rules, centre="3 10", **cards)
    assert reason in hn.hint(game.view(0), budget=20).reason
    while game.to_move == 0:
        game.play(hn.hint(game.view(0), budget=20).move)
    assert game.winner == 0


def test_a_classic_hint_shows_the_way_to_the_pile():
    game = hn.position("classic", hand="4H 9C 9D QS JS", pile="6D ...", sides="10C 5S", centre="3 - -")
    assert "play 4♥ and 5♠, and then 6♦ from the pile" in hn.hint(game.view(0), budget=100).reason


@pytest.mark.parametrize(
    "rules",
    ["quick", "easy", hn.Rules(players=8, jokers=8), SHORT_CLASSIC, hn.Rules.preset("skipbo", players=3)],
    ids=str,
)
def test_every_hint_is_whole(rules):
    for view in decisions(play(rules, ["random"], 1, moves=150))[::6]:
        hint = hn.hint(view, budget=40)
        (first, _), *others = hint.chances.items()
        assert first == hint.move and set(hint.chances) == set(candidate_moves(view))
        assert [x.chance for _, x in others] == sorted((x.chance for _, x in others), reverse=True)
        assert all(0 <= x.low <= x.chance <= x.high <= 1 for x in hint.chances.values())
        assert hint.reason and ("about as good" in hint.reason) == bool(hint.too_close)


@pytest.mark.parametrize("rules", ["quick", SHORT_CLASSIC], ids=str)
def test_a_hint_normally_agrees_with_the_expert(rules):
    views = decisions(play(rules, ["greedy", "expert"], 2))[:25]
    hints = [hn.hint(view, budget=200) for view in views]
    moves = [hn.bot("expert")(view, Random(1)) for view in views]
    assert sum(move == hint.move for move, hint in zip(moves, hints, strict=True)) >= 0.7 * len(views)


@pytest.mark.parametrize("rules", ["quick", ONE_DECK_CLASSIC], ids=str)
def test_hidden_cards_change_no_hint_verdict_or_unfinished_review(rules):
    game = play(rules, ["greedy"], 4, moves=10)
    while not game.view(0).legal_moves[1:]:
        game.play(game.legal_moves[0])
    twin, move = with_other_hidden_cards(game, 0), game.legal_moves[-1]
    assert hn.hint(game.view(0)) == hn.hint(twin.view(0))
    assert verdict(game.view(0), move) == verdict(twin.view(0), move)
    one, other = hn.review(game), hn.review(twin)
    assert one.verdicts and one.verdicts == other.verdicts
    assert (one.chances, one._repr_html_()) == (other.chances, other._repr_html_())


def test_bad_arguments_are_explained():
    game = hn.Game("quick", deal=1)
    with pytest.raises(ValueError, match=r"such as game.view\(0\), not Game"):
        hn.hint(game)
    with pytest.raises(ValueError, match="view of the seat to move"):
        hn.hint(game.view(1 - game.to_move))
    with pytest.raises(ValueError, match="budget must be a whole number"):
        hn.hint(game.view(game.to_move), budget=0)
    with pytest.raises(ValueError, match="The game is over"):
        hn.hint(play("quick", ["greedy"], 1).view(0))


def test_the_coach_loads_nothing_heavy_until_it_searches():
    code = "import sys, hatred_nb as hn; hn.hint, hn.review; print({'numba', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_close_call_still_says_what_speaks_for_the_move():
    hints = [hn.hint(view, budget=40) for view in decisions(play("quick", ["greedy"], 1))]
    close = [hint for hint in hints if len(hint.too_close) == len(hint.chances) - 1]
    assert any("too close to call. Still, “" in hint.reason for hint in close)


def test_a_move_that_wins_only_if_the_turn_then_ends_is_seen_to_win():
    cards = {"hand": "QS 5H 7D", "centre": "J 4 - -", "other_hands": "6C KD"}
    game = hn.position(hn.Rules(decks=1, pile_size=5), pile="-", other_piles="-", stock="-", **cards)
    hint = hn.hint(game.view(0))
    assert [(str(move), x.chance) for move, x in hint.chances.items()] == [("5 to 2", 1), ("Q to 1", 0)]

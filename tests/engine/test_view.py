import dataclasses
import gc
import pickle
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

import hatred_nb as hn
from hatred_nb.engine.events import seen_by
from hatred_nb.engine.game import Moment, moments
from hatred_nb.engine.position import Position
from tests.helpers import deck_starting, greedy_game, played, position_of, random_moves, texts


def test_history_leaves_out_what_others_drew_from_the_stock():
    game = played(hn.position(hand="9S", stock="AS 2S 3S"), "take stock", "A to 1", "end")
    own, other = game.view(0).history, game.view(1).history
    assert [event.kind for event in other] == ["took", "played", "refilled", "ended"]
    assert (str(own[0].card), texts(own[2].cards)) == ("AS", ["2S", "3S"])
    assert (other[0].card, other[2].cards, other[2].count) == (None, None, 2)


def test_a_view_is_immutable_and_has_no_moves_off_turn():
    game = hn.Game(deal=7)
    view = game.view(0)
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.hand = ()
    assert game.view(1).legal_moves == ()
    game.play(game.legal_moves[0])
    assert view == hn.Game(deal=7).view(0) != game.view(0)


def test_the_legal_moves_hold_no_hidden_card():
    one, other = (
        hn.position(hand="AS", pile=f"5C {a}", stock=b, other_hands=c).legal_moves
        for a, b, c in (("6C", "7C", "8C"), ("7C", "8C", "6C"))
    )
    assert vars(one) == vars(other) != {}


def test_a_table_of_the_history_has_each_kind():
    game = played(hn.position(hand="9S", stock="AS 2S 3S"), "take stock", "A to 1", "end")
    assert list(pd.DataFrame(game.view(0).history).kind) == ["took", "played", "refilled", "ended"]


def test_a_game_and_a_view_that_an_earlier_release_pickled_still_open():
    game, view = pickle.loads((Path(__file__).parent.parent / "samples" / "v1-game.pickle").read_bytes())
    assert game == greedy_game("quick", deal=7, moves=9)
    assert view == game.view(0)


def referred_to_by(*things):
    todo, reached = list(things), {}
    while todo:
        item = todo.pop()
        if id(item) not in reached and not isinstance(item, type):
            reached[id(item)] = item
            todo += gc.get_referents(item)
    return reached.values()


def test_a_view_holds_no_reference_to_the_game_or_its_deal_number():
    game = greedy_game(deal=123456789, moves=40)
    assert not [
        item
        for item in referred_to_by(game.view(0), game.view(1))
        if isinstance(item, hn.Game | Moment | Position) or item == 123456789
    ]


@pytest.mark.parametrize("seat", [-1, 2, "0", True])
def test_there_is_no_view_of_a_seat_that_does_not_exist(seat):
    with pytest.raises(hn.RulesError, match="seat must be"):
        hn.Game().view(seat)


def test_a_sample_keeps_the_cards_that_were_shown_and_deals_the_rest_at_random():
    rules = hn.Rules(decks=1, pile_size=4, hand_size=1)
    game = hn.Game(rules, deck=deck_starting(rules, "2S 2H KS 3H 8S 8H 9S 9H QS QH"))
    played(game, "take pile", "end")
    samples = [position_of(game.view(0).sample(random.Random(seed))) for seed in range(20)]
    assert {(str(at.hands[1][0]), *texts(at.piles[1][:2])) for at in samples} == {("9S", "8S", "KS")}
    assert len({at.piles[1][2] for at in samples}) > 5


def drawn_cards(thing):
    picture = ElementTree.fromstring(thing._repr_svg_())
    known = {element.get("id") for element in picture.iter()}
    used = [element.get("href")[1:] for element in picture.iter() if element.get("href")]
    assert set(used) <= known
    return {element.get("href").split("-")[-1] for element in picture if element.get("href")}


def test_cards_views_and_games_draw_themselves_and_a_game_only_its_public_cards():
    game = hn.position(hand="3H 9S", pile="KD ?", other_piles="QC", centre="AS")
    assert drawn_cards(hn.Card(7, "H")) == {"7H"}
    assert drawn_cards(game) == {"KD", "QC", "AS", "back"}
    assert drawn_cards(game.view(0)) == {"KD", "QC", "AS", "back", "3H", "9S"}
    assert repr(game) == "<Game: turn 1, seat 0 to move>"


@pytest.mark.slow
def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, hatred_nb as hn; hn.Game().view(0)._repr_svg_(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numba", "numpy", "pandas", "matplotlib", "ipywidgets", "anywidget", "traitlets"} & set(
        loaded
    )


@pytest.mark.parametrize("rules", ["hatred", "classic"])
def test_nothing_that_a_view_refers_to_is_a_card_hidden_from_it(rules):
    game = hn.Game(hn.Rules.preset(rules, decks=1, pile_size=5), deal=3, starter=0)
    for _ in random_moves(game, 1, 40):
        at = position_of(game)
        for seat in (0, 1):
            view, other = game.view(seat), at.hands[1 - seat]
            shown = {e.card for e in view.history if e.kind == "took" and e.source == "pile"}
            hidden = {*at.stock, *at.piles[0][1:], *at.piles[1][1:], *other} - shown
            assert not hidden & {item for item in referred_to_by(view) if isinstance(item, hn.Card)}


@pytest.mark.parametrize("rules", ["quick", "classic"])
def test_a_history_reads_alike_forwards_backwards_and_by_index(rules):
    game = hn.Game(rules, deal=3)
    for _ in random_moves(game, 1, 60):
        for seat in (0, 1, None):
            expected = [seen_by(event, seat) for moment in moments(game) for event in moment.events]
            history = game.view(seat).history
            assert (history[-1], len(history)) == (expected[-1], len(expected))
            assert list(reversed(history))[::-1] == list(history) == expected

"""House rules on the form, at a table and in a replay."""

import pytest

import hatred_nb as hn
from hatred_nb.screens.rules import rules_page
from tests.engine.test_house_rules import no_kings_first, raises, rules_with
from tests.helpers import played
from tests.pages import Page


def test_the_form_offers_the_named_rules_of_its_style_and_keeps_a_function():
    form = hn.RulesForm(rules_with(no_kings_first))
    form._stock.controls["aces-first"].value = True
    assert form.value == rules_with("aces-first", no_kings_first) and "play-all" not in form._stock.controls
    form._stock.controls["preset"].value = "quick"
    form._stock.controls["play-all"].value = True
    assert form.value == rules_with("play-all", preset="quick")
    assert len(rules_page("skipbo")[1]["sections"][-1]["rules"]) == 6


def test_a_table_names_the_rule_that_refuses_a_move_and_keeps_the_rules_for_the_next_game():
    page = Page(
        table := hn.Table(hn.position(rules_with("stock-first", preset="quick"), hand="9", stock="5"))
    )
    sentence = "You may not take from your pile while the stock has a card."
    assert sentence in page.state["prompt"] and sentence in page.move("take pile")["notice"]
    differences = [line["text"] for line in page.ask("rules")["dialog"]["article"]["sections"][0]["rules"]]
    assert differences[:3] == ["Decks: 1", "Pile size: 10", sentence]

    page = Page(table := hn.Table(hn.Game(rules_with("aces-first"), deal=7, starter=1)))
    page.ask("new")
    assert (table.game.deal != 7, table.game.starter, table.game.rules.house_rules) == (
        True,
        1,
        ("aces-first",),
    )


def test_a_table_shows_the_line_of_a_faulty_rule_and_keeps_its_game():
    page = Page(table := hn.Table(hn.position(rules_with(raises, preset="hatred"), hand="3H 9S", centre="2")))
    assert "view.hand[99]" in page.move("3 to 1")["notice"] and table.game.moves == ()


def test_a_game_without_its_functions_is_replayed_and_says_what_is_missing():
    text = played(hn.position(rules_with(no_kings_first), hand="9 8"), "9 to side 1").to_text()
    with pytest.warns(UserWarning):
        game = hn.Game.from_text(text)
    for page in (Page(hn.Replay(game, move=1)), Page(hn.Table(game))):
        assert "missing here: no_kings_first" in page.state["prompt"] and not page.state["offers"]

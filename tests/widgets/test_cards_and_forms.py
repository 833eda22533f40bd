import ipywidgets
import pytest

import hatred_nb as hn
from tests.pages import Page


def test_a_click_chooses_a_card_and_a_second_puts_it_back():
    cards, seen = hn.Cards("AS 7H 7H X"), []
    cards.observe(lambda change: seen.append(str(change.new)), "value")
    page = Page(cards)
    page.ask("choose", index=1)
    page.ask("choose", index=2)
    assert page.state["chosen"] == 2
    page.ask("choose", index=2)
    page.ask("choose", index=99)
    assert seen == ["7H", "None"]


def test_cards_can_be_linked_and_changed():
    first, second = hn.Cards("AS 7H"), hn.Cards("7H AS")
    ipywidgets.link((first, "value"), (second, "value"))
    first.value = "as"
    assert Page(second).state["chosen"] == 1
    second.cards = "KD"
    assert first.value is None
    with pytest.raises(ValueError, match="K♦ is not in this row"):
        first.value = "KD"


def test_both_parts_work_with_interact():
    cards, form, calls = hn.Cards("AS"), hn.RulesForm(), []
    ipywidgets.interactive(lambda card, rules: calls.append((card, rules.jokers)), card=cards, rules=form)
    cards.value = "AS"
    form._stock.controls["jokers"].value = 2
    assert calls[-1] == (hn.Card(1, "S"), 2)


def test_the_rules_form_follows_its_preset_its_options_and_its_value():
    form = hn.RulesForm()
    form._stock.controls["players"].value = 3
    assert (form.value, form._stock.controls["preset"].value) == (hn.Rules(players=3), "custom")
    form._stock.controls["preset"].value = "quick"
    assert (form.value, form._stock.controls["players"].value) == (hn.Rules.preset("quick"), 2)
    form.value = "easy"
    form.lang = "ru"
    assert (form.value, form._stock.controls["any_start"].value) == (hn.Rules.preset("easy"), True)
    assert form._stock.controls["preset"].label.startswith("Упрощённые")


def test_impossible_rules_are_explained_and_the_last_good_ones_kept():
    form = hn.RulesForm()
    form._stock.controls["pile_size"].value = 100
    assert (form.value, "decks to 5" in form._stock.problem.value) == (hn.Rules(), True)
    form._stock.controls["decks"].value = 5
    assert (form.value.pile_size, form._stock.problem.value) == (100, "")

import ipywidgets
import pytest

import hatred_nb as hn
from hatred_nb.widgets.new_game import NewGameForm
from tests.helpers import Page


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
    assert second._state["chosen"] == 1
    second.cards = "KD"
    assert first.value is None
    with pytest.raises(ValueError, match="K♦ is not in this row"):
        first.value = "KD"


def test_both_parts_work_with_interact():
    cards, form, calls = hn.Cards("AS"), hn.RulesForm(), []
    ipywidgets.interactive(lambda card, rules: calls.append((card, rules.jokers)), card=cards, rules=form)
    cards.value = "AS"
    form._controls["jokers"].value = 2
    assert calls[-1] == (hn.Card(1, "S"), 2)


def test_the_rules_form_follows_its_preset_its_options_and_its_value():
    form = hn.RulesForm()
    form._controls["players"].value = 3
    assert (form.value, form._preset.value) == (hn.Rules(players=3), "custom")
    form._preset.value = "quick"
    assert (form.value, form._controls["players"].value) == (hn.Rules.preset("quick"), 2)
    form.value = "easy"
    form.lang = "ru"
    assert (form.value, form._controls["any_start"].value) == (hn.Rules.preset("easy"), True)
    assert form._preset.label.startswith("Упрощённые")


def test_impossible_rules_are_explained_and_the_last_good_ones_kept():
    form = hn.RulesForm()
    form._controls["pile_size"].value = 100
    assert (form.value, "decks to 5" in form._problem.value) == (hn.Rules(), True)
    form._controls["decks"].value = 5
    assert (form.value.pile_size, form._problem.value) == (100, "")


def test_the_new_game_form_starts_the_game_that_it_shows():
    started = []
    form = NewGameForm(
        lambda game, players: started.append((game.rules.players, game.dealer, game.deal, players))
    )
    form.rules._controls["players"].value = 3
    form.seats[2].value, form.dealer.value, form.deal.value = "human", 2, "<b>"
    form.start.click()
    assert (started, "“&lt;b&gt;” is not a deal number" in form._problem.value) == ([], True)
    form.deal.value = " 1 234 567 "
    form.start.click()
    assert started == [(3, 2, 1234567, ["human", "greedy", "human"])]

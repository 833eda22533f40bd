import csv

import pytest

import hatred_nb as hn
from tests.pages import Tab

pytestmark = pytest.mark.slow


def test_the_link_sets_the_controls_and_a_reload_keeps_them_with_the_seed():
    tab = Tab("page=statistics&rules=classic&games=100")
    assert tab.fields["preset"] == "classic"
    tab.fill(others="random", starter=0, jokers=2)
    tab.ask("new-deals")
    again = tab.reload()
    assert (again.state, again.screen.table) == (tab.state, None)


def test_starting_is_answered_in_words_for_both_ways_to_start():
    tab = Tab("page=statistics&rules=classic")
    by_card = tab.state["answer"]
    tab.fill(starter=0)
    fixed = hn.simulate("classic", seed=1, starter=0, progress=False).estimate("starter_wins")
    assert ("top card" in by_card, f"{fixed.value:.1%}" in tab.state["answer"]) == (True, True)


def test_refused_rules_have_no_plots_under_them():
    tab = Tab("page=statistics&games=100")
    tab.fill(pile_size=100, others="random")
    assert ("Too few cards" in tab.state["form"]["problem"], tab.state["pictures"], tab.state["answer"]) == (
        True,
        [],
        None,
    )
    assert tab.ask("csv") == {"refused": True}
    tab.fill(decks=5)
    assert "Random bot: " in tab.state["pictures"][1]


def test_the_games_that_are_plotted_can_be_downloaded():
    tab = Tab("page=statistics&rules=quick&games=100&seed=5")
    tab.ask("csv")
    [file] = [message["download"] for message in tab.heard if "download" in message]
    rows = list(csv.DictReader(file["text"].removeprefix("\ufeff").splitlines()))
    assert [int(row["turns"]) for row in rows] == list(
        hn.simulate("quick", games=100, seed=5).to_frame().turns
    )


def test_the_classic_presets_are_played_and_their_draws_are_told():
    tab = Tab("page=statistics&rules=classic&bots=random")
    draws = hn.simulate("classic", "random", seed=1, progress=False).draws
    assert (f"{draws:,} draws" in "".join(tab.state["pictures"]), draws > 1000) == (True, True)
    tab.fill(preset="skipbo", games=50_000)
    assert tab.state["news"].startswith("10,600 games")


def test_a_shared_server_caps_the_work():
    tab = Tab("page=statistics&rules=hatred,players=8,decks=16,jokers=4")
    assert tab.state["news"].startswith("1,500 games: this server is shared")

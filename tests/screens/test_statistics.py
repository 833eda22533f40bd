import csv

import pytest

import hatred_nb as hn
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.screens.statistics import StoredPlots, StoredStatistics
from tests.pages import Tab

pytestmark = pytest.mark.slow


def test_the_link_sets_the_controls_and_a_reload_keeps_them_with_the_seed():
    tab = Tab("page=statistics&rules=classic&games=100")
    assert tab.fields["preset"] == "classic"
    tab.fill(others="random", starter=-1, jokers=2)
    tab.ask("new-deals")
    again = tab.reload()
    assert (again.state, again.screen.table) == (tab.state, None)


def test_the_page_opens_on_the_setting_that_answers_its_question_and_a_link_keeps_the_other():
    tab = Tab("page=statistics&rules=classic")
    fixed = hn.simulate("classic", seed=1, starter=0, progress=False).estimate("starter_wins")
    assert f"{fixed.value:.1%}" in tab.state["answer"] and "no clear effect" in tab.state["answer"]
    tab.fill(starter=-1)
    assert "starter=card" in tab.address and "top card" in tab.reload().state["answer"]


def test_a_result_that_luck_may_explain_is_not_stated_as_a_fact():
    answer = Tab("page=statistics&starter=0&seed=991866217").state["answer"]
    assert "starting may hurt" in answer and "one run of twenty" in answer


@pytest.mark.parametrize("query", ["page=statistics&games=100", "page=custom"])
def test_my_own_rules_stay_chosen_and_unfold_the_options(query):
    tab = Tab(query)
    tab.fill(preset="custom")
    assert tab.fields["preset"] == "custom"
    assert any(field.get("unfolds") for group in tab.state["form"]["groups"] for field in group)
    tab.fill(preset="quick")
    assert tab.fields["preset"] == "quick"


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        (
            "rules=classic,jokers=4",
            "(Classic Spite and Malice · Jokers: 4). The figures below are for other rules",
        ),
        ("bots=random", "for other games"),
        ("seed=2", "for other games"),
        ("rules=classic", None),
        ("rules=skipbo&starter=card", None),
    ],
)
def test_a_static_site_says_when_it_lacks_the_games_of_a_link(query, problem):
    gallery = StoredStatistics(lambda experiment, lang: StoredPlots(100, "An answer.", []), None)
    tab = Tab(
        f"page=statistics&{query}", make=lambda context: SiteScreen(context, tuple, stored_statistics=gallery)
    )
    said = tab.state["form"]["problem"]
    assert problem in said if problem else said is None
    tab.fill(preset="quick")
    assert tab.state["form"]["problem"] is None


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
    [file] = [message["download"] for message in tab.received if "download" in message]
    rows = list(csv.DictReader(file["text"].removeprefix("\ufeff").splitlines()))
    assert [int(row["turns"]) for row in rows] == list(
        hn.simulate("quick", games=100, seed=5, starter=0).to_frame().turns
    )


def test_the_classic_presets_are_played_and_their_draws_are_told():
    tab = Tab("page=statistics&rules=classic&bots=random")
    draws = hn.simulate("classic", "random", seed=1, starter=0, progress=False).draws
    assert (f"{draws:,} draws" in "".join(tab.state["pictures"]), draws > 1000) == (True, True)
    tab.fill(preset="skipbo", games=50_000)
    assert tab.state["news"].startswith("10,600 games")


def test_a_shared_server_caps_the_work():
    tab = Tab("page=statistics&rules=hatred,players=8,decks=16,jokers=4")
    assert tab.state["news"].startswith("1,500 games: this server is shared")

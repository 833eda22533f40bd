"""Does starting matter? The answer must not take a top card or a better bot for the effect of starting."""

import re

import pytest

import hatred_nb as hn
from hatred_nb.i18n import say
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import fields_of
from hatred_nb.screens.statistics import Experiment, StatisticsScreen
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.plan import make_plan
from hatred_nb.stats.plot.overview import answer, pictures
from hatred_nb.stats.starting import conclusion
from tests.stats.bots import first, lazy

VERDICTS = (
    "evidence that starting helps",
    "evidence that starting hurts",
    "may help",
    "may hurt",
    "no clear effect",
)


def said(low, high, bots="greedy", players=2, starter=0, rotate=False, lang="en"):
    plan = make_plan(hn.Rules(players=players), bots, 1, starter, rotate)
    return say(conclusion(plan, Estimate((low + high) / 2, low, high, 1000, True)), lang)


def verdicts(text):
    return [verdict for verdict in VERDICTS if verdict in text]


def words(svg):
    return " ".join(re.sub("<.*?>", " ", svg, flags=re.DOTALL).split())


@pytest.mark.parametrize(
    ("players", "low", "high", "verdict", "fair"),
    [
        (2, 0.51, 0.57, "may help", "50%"),
        (2, 0.55, 0.61, "evidence that starting helps", "50%"),
        (2, 0.49, 0.75, "no clear effect", "50%"),
        (2, 0.40, 0.49, "may hurt", "50%"),
        (2, 0.40, 0.44, "evidence that starting hurts", "50%"),
        (3, 0.40, 0.49, "evidence that starting helps", "33.3%"),
        (8, 0.10, 0.14, "no clear effect", "12.5%"),
    ],
)
def test_the_verdict_goes_no_further_than_the_interval(players, low, high, verdict, fair):
    text = said(low, high, players=players)
    assert verdicts(text) == [verdict] and f"equal share is {fair}" in text
    assert ("one run of twenty" in text) == verdict.startswith("may")
    assert not re.search("[a-z]", said(low, high, players=players, lang="ru"))


@pytest.mark.parametrize("interval", [(0.45, 0.47), (0.49, 0.51), (0.6, 0.7)])
def test_a_share_with_another_cause_gets_no_verdict(interval):
    for options, cause in [
        ({"starter": None}, "highest top card"),
        ({"starter": None, "bots": ["greedy", "random"]}, "highest top card"),
        ({"bots": ["greedy", "random"]}, "that bot’s skill"),
    ]:
        text = said(*interval, **options)
        assert cause in text and not verdicts(text)


def test_the_advice_names_controls_that_the_page_has():
    form = StatisticsScreen(Context(print), Experiment(), is_shared=True).form()
    for lang in ("en", "ru"):
        labels = {
            say(text, lang)
            for field in fields_of(form)
            for text in (field["label"], *(label for _, label in field.get("options", ())))
        }
        for options in ({"starter": None}, {"bots": ["greedy", "random"]}):
            named = re.findall("[“«](.+?)[”»]", said(0.4, 0.45, lang=lang, **options))
            assert len(named) == 2 and set(named) <= labels


def test_bots_are_alike_by_their_code_and_a_match_evens_them_out():
    namesakes = [lambda view, rng: first(view, rng), lambda view, rng: lazy(view, rng)]
    assert not verdicts(said(0.6, 0.7, namesakes))
    assert verdicts(said(0.6, 0.7, {"a": lazy, "b": lazy})) == ["evidence that starting helps"]
    assert verdicts(said(0.6, 0.7, namesakes, rotate=True)) == ["evidence that starting helps"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "skipbo", "easy"])
def test_the_top_card_is_not_taken_for_the_effect_of_starting(rules):
    by_card, by_seat = (hn.simulate(rules, games=30_000, seed=1, starter=seat) for seat in (None, 0))
    assert by_card.estimate("starter_wins").high < 0.5
    assert not verdicts(say(answer(by_card))) and "highest top card" in repr(by_card)
    assert verdicts(say(answer(by_seat))) == ["no clear effect"] and "top card" not in repr(by_seat)
    assert ("draws, shared equally" in say(answer(by_seat))) == (rules == "classic")


@pytest.mark.slow
def test_starting_helps_in_a_game_of_one_card():
    results = hn.simulate(hn.Rules.preset("classic", pile_size=1, players=3), seed=1, starter=2)
    assert say(answer(results)).startswith("The starter won 3") and "evidence that starting helps" in say(
        answer(results)
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("starter", "note"), [(None, "the starter also has the highest top card"), (1, "seat 1 always starts")]
)
def test_the_plots_say_who_starts(starter, note):
    lengths, bars, curve = map(words, pictures(hn.simulate(games=50, seed=1, starter=starter), "en"))
    assert note in bars and note in curve and note not in lengths

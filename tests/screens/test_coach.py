import json
import pickle
import random
import re
from functools import cache

import pytest

import hatred_nb as hn
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.game import tags
from hatred_nb.i18n import HatredError, msg
from hatred_nb.screens.coaching import hint_job, objection_job, review_job, verdict_job
from tests.coach.sentences import check_sentence
from tests.helpers import played, texts
from tests.pages import Page, Tab

pytestmark = pytest.mark.slow

# The rival must hold a six and a king. The five forces out the six, and the queen lets both go.
BLUNDER, BETTER = "Q to 1", "5 to 2"


def trap():
    cards = {
        "hand": "QS 5H 7D",
        "pile": "-",
        "centre": "J 4 - -",
        "other_hands": "6C KD",
        "other_piles": "-",
        "stock": "-",
    }
    return hn.position(hn.Rules(decks=1, pile_size=5), **cards)


def lost_game():
    return played(trap(), BLUNDER, BETTER, "end", "6 to 2", "K to 1")


def missed_pile():
    """The pile's top fits, and is passed over. The opponent takes the place, and wins."""
    cards = {
        "hand": "9H 9S JD",
        "pile": "4C 8D",
        "centre": "3",
        "other_hands": "Q Q Q Q Q",
        "other_piles": "4S",
    }
    return played(hn.position("classic", **cards), "9 to side 1", "pile to 1")


@cache
def review():
    return hn.review(lost_game(), progress=False)


@pytest.mark.parametrize("rules", ["hatred", "classic"])
def test_a_hint_shows_first_the_card_and_then_the_move(rules):
    page = Page(hn.Table(hn.position(rules, hand="AS 2H 9D", pile="3C 9", centre="- 8")))
    hint = hn.hint(page.widget.game.view(0), opponent="greedy")
    page.ask("hint")
    assert (page.state["pointer"]["both"], page.state["hint"]) == (False, None)
    assert page.state["pointer"]["source"] == f"hand:0:{hint.move.rank}"
    page.ask("hint")
    assert (page.state["pointer"]["both"], page.state["hint"]["text"]) == (True, hint.reason)
    assert [row["bar"][1] for row in page.state["hint"]["rows"]] == [
        found.chance for found in hint.chances.values()
    ]
    page.move(str(hint.move))
    assert page.state["pointer"] is None
    assert page.widget.game.assisted


def test_a_hint_on_a_forced_move_does_not_make_the_game_assisted():
    page = Page(hn.Table(hn.position(hand="AS 9D")))
    page.ask("hint")
    assert page.state["pointer"]["source"] == "hand:0:1"
    assert not page.widget.game.assisted


def test_the_page_is_told_why_it_waits_while_the_search_is_loaded():
    page = Page(hn.Table(trap()))
    page.ask("hint")
    assert [
        (state["status"], state["offers"])
        for state in page.received
        if state.get("prompt") == "The coach is thinking…"
    ] == [("waiting", {})]


def test_hidden_cards_change_nothing_that_the_coach_sends():
    game = hn.position(hand="AS 2H 9D", centre="- 8")
    received = []
    for seed in (1, 2):
        page = Page(hn.Table(game.view(0).sample(random.Random(seed)), tutor=True))
        page.ask("hint")
        page.ask("hint")
        received.append(page.received)
    assert received[0] == received[1]


def test_the_tutor_holds_back_a_clear_mistake_until_the_player_insists():
    page = Page(hn.Table(trap(), tutor=True))
    game = page.widget.game
    page.move(BLUNDER)
    assert (page.state["dialog"]["title"], game.moves) == ("There is a better move", ())
    page.ask("insist")
    assert (texts(game.moves), game.assisted) == (["QS to 1"], False)


def test_a_move_taken_back_for_the_tutor_is_never_made_and_a_good_one_passes():
    page = Page(hn.Table(trap(), tutor=True))
    page.move(BLUNDER)
    page.ask("take-back")
    page.ask("insist")
    assert (page.state["dialog"], page.widget.game.moves, page.widget.game.assisted) == (None, (), True)
    page.move(BETTER)
    assert texts(page.widget.game.moves) == ["5H to 2"]


def test_without_the_tutor_a_mistake_is_made_at_once():
    page = Page(hn.Table(trap()))
    page.move(BLUNDER)
    assert len(page.widget.game.moves) == 1


def test_cards_are_opened_and_reviewed_only_after_the_game():
    page = Page(hn.Table(hn.position(hand="9S", other_hands="QH")))
    for action in ("open", "review", "play-on", "seat", "go"):
        page.ask(action, value="all")
    assert "QH" not in json.dumps(page.received)
    assert "replay" not in page.state


def test_after_the_game_all_cards_open_from_the_deal():
    page = Page(hn.Table(lost_game()))
    page.ask("open")
    assert [group["cards"] for group in page.scene["seats"][1]["hand"]["groups"]] == [["6C"], ["KD"]]
    page.ask("leave")
    assert page.state["dialog"]["title"] == "Greedy bot wins"


def test_a_review_at_the_table_shows_progress_and_lets_the_mistake_be_tried_again():
    page = Page(hn.Table(game := lost_game()))
    page.ask("review")
    assert [state for state in page.received if "progress" in (state.get("review") or {})]
    assert page.state["curve"]["marks"] == list(review().mistakes) == [0]
    page.ask("try", value=0)
    assert page.state["status"] == "your-move"
    assert "waiting for" in page.ask("why", zone="hand:0:7")["notice"]
    page.move(BLUNDER)
    assert "move you made in the game" in page.state["prompt"]
    page.move(BETTER)
    assert (page.state["prompt"].startswith("Yes"), page.state["offers"]) == (True, {})
    page.ask("play-on")
    assert (texts(page.widget.game.moves)[0], page.widget.game.assisted) == ("5H to 2", True)
    assert game == lost_game()


def test_a_replay_takes_a_review_and_follows_its_plot():
    replay = hn.Replay(review(), lang="ru")
    page = Page(replay)
    page.ask("go", value=5)
    assert (replay.move, page.state["curve"]["title"]) == (5, "Ваши шансы на победу: 0%")
    page.ask("try", value=0)
    page.ask("answer")
    assert (replay.move, "5♥" in page.state["prompt"]) == (0, True)
    with pytest.raises(ValueError, match="a game or a review"):
        hn.Replay("quick")


def test_the_tutor_names_the_move_that_the_hint_then_shows_and_explains():
    page = Page(hn.Table(hn.Game("classic", deal=23), tutor=True))
    page.move("K to 2")
    objection = page.state["dialog"]["text"]
    assert objection.startswith(
        "You chose “K♥ on centre pile 2”. Against an equal, “K♥ on centre pile 1” is better by about"
    )
    page.ask("hint")
    assert page.state["hint"]["title"] == "K♥ on centre pile 1" and objection.endswith(
        page.state["hint"]["text"]
    )
    assert page.state["hint"]["lesson"] is None
    assert page.state["hint"]["notes"][0] == 'Lesson “Reaching the pile’s top”: hn.learn("classic-reach")'


@pytest.mark.parametrize(
    ("rules", "opponent", "deal"),
    [("quick", "expert", 1), (hn.Rules.preset("skipbo", pile_size=4), "expert", 43)],
)
def test_the_tutor_gives_the_figures_of_the_hint_before_it_and_after_it(rules, opponent, deal):
    def figures(page):
        return {row["label"]: row["figure"] for row in page.state["hint"]["rows"]}

    game, rng, objections = hn.Game(rules, deal=deal), random.Random(deal), 0
    while not game.over and objections < 3:
        if game.to_move == 0 and len(game.legal_moves) > 1:
            page = Page(hn.Table(game.copy(), opponent=opponent, tutor=True))
            page.ask("hint")
            page.ask("hint")
            before = figures(page)
            check_sentence(page.state["hint"]["text"], game.view(0))
            page.move(str(rng.choice(distinct_moves(game.view(0))[1:] or game.legal_moves)))
            if (dialog := page.state["dialog"]) and dialog["title"] == "There is a better move":
                objections += 1
                check_sentence(dialog["text"], game.view(0))
                move, best, more, less = re.match(
                    r"You chose “(.+?)”\. With “(.+?)” your chances are (\S+), not (\S+)\.", dialog["text"]
                ).groups()
                page.ask("hint")
                assert figures(page) == before and (before[best], before[move]) == (more, less) != (
                    less,
                    more,
                )
        game.play(game.legal_moves[0])
    assert objections


@pytest.mark.parametrize("opponent", ["greedy", "human"])
def test_the_chances_are_those_against_whoever_sits_at_the_table(opponent):
    game = hn.Game("quick", deal=19)
    page = Page(hn.Table(game.copy(), seats=["human", opponent]))
    page.ask("lift")  # the curtain between two people
    page.ask("hint")
    page.ask("hint")
    (chance,) = hn.hint(game.view(0), opponent=opponent).chances.values()
    assert page.state["hint"]["rows"][0]["bar"][1] == chance.chance


def test_jobs_against_other_opponents_have_other_keys():
    keys = set()
    for seats in (("human", "greedy"), ("human", "expert")):
        tags(game := lost_game()).seats = seats
        view, move = trap().view(0), hn.Move.from_text(BLUNDER)
        jobs = [hint_job(view, seats), verdict_job(view, move, seats), objection_job(view, move, seats)]
        keys |= {pickle.loads(pickle.dumps(job)).key for job in (*jobs, review_job(game, 0))}
    assert len(keys) == 8


def test_the_ending_gets_the_coachs_verdict_and_leads_to_the_worst_mistake():
    page = Page(hn.Table(lost_game()))
    page.ask(**page.state["dialog"]["verdict"]["request"])
    verdict = page.state["dialog"]["verdict"]
    assert (verdict["text"].endswith("The coach found 1 mistake."), verdict["request"]) == (True, None)
    page.ask(**verdict["button"]["request"])
    assert (page.state["review"]["text"], page.state["status"]) == (verdict["text"], "your-move")


def test_a_verdict_that_nobody_asked_for_does_not_wait_for_the_compiler(monkeypatch):
    def compile_search(rules, on_compile):
        on_compile()
        pytest.fail("It went on to compile")

    monkeypatch.setattr("hatred_nb.screens.coaching.prepare", compile_search)
    page = Page(hn.Table(lost_game()))
    page.ask("verdict")
    assert page.state["dialog"]["verdict"]["text"] == "Open the review for the coach’s verdict."


def test_on_the_site_a_review_ends_with_a_lesson_that_opens():
    page = Tab()
    page.ask("upload", data=missed_pile().to_text().encode())
    page.ask("review")
    assert page.state["review"]["findings"]["lesson"]["label"] == "Lesson: The pile comes first"
    assert [share["label"] for share in page.state["review"]["findings"]["shares"]] == [
        "The cards",
        "Your play",
    ]
    page.press("Lesson: The pile comes first")
    assert page.state["coach"]["title"] == "The pile comes first"


def test_a_likely_win_is_not_shown_as_a_certain_one():
    page = Page(hn.Table("classic", opponent="greedy", deal=7))
    page.ask("hint")
    page.ask("hint")
    hint = page.state["hint"]
    assert {row["figure"] for row in hint["rows"]} == {">99%"}
    assert hint["rowsTitle"].startswith("The chances allow for a weaker opponent.")


def test_a_tutor_that_cannot_think_lets_the_move_pass_and_says_so(monkeypatch):
    def unreachable(rules, on_compile):
        raise HatredError(msg("No network."))

    monkeypatch.setattr("hatred_nb.screens.coaching.prepare", unreachable)
    table = hn.Table(trap())
    page = Page(table)
    page.ask("tutor", value=True)
    page.move(BLUNDER)
    assert [str(move) for move in table.game.moves] == ["QS to 1"]
    assert page.state["prompt"].startswith("The tutor is unavailable, so moves go unchecked.")

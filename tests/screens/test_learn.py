import json
from pathlib import Path

import pytest

import hatred_nb as hn
from tests.pages import Page


def step(**changes):
    position = hn.position(hand="3H 4S 8D 9S 9C JD", centre="2 2 7")
    return hn.Step(
        **{"say": "Go.", "position": position, "goal": hn.goals.plays("4"), "solution": "3 to 1, 4 to 1"}
        | changes
    )


def test_any_way_to_the_goal_is_accepted_and_help_follows_it():
    page = Page(hn.learn(hn.Lesson("Mine", [step()])))
    page.move("8 to 3", "3 to 2")
    assert page.state["pointer"] is None
    page.ask("help")
    assert page.state["coach"]["remark"] == "Look for a four in your hand."
    assert (page.state["pointer"]["source"], page.state["pointer"]["both"]) == ("hand:0:4", False)
    page.ask("help")
    assert (page.state["coach"]["remark"], page.state["pointer"]["both"]) == (
        "Play a four on centre pile 2.",
        True,
    )
    page.move("4 to 2")
    assert page.marks == {step().key: "helped"}


def test_a_wrong_try_shows_what_the_opponent_does_with_it():
    page = Page(hn.learn("keep-playing"))
    page.move("4 to 1", "end")
    failure = next(state for state in page.received if state.get("coach", {}).get("mistake"))
    assert "Opponent plays 7♦ on centre pile 1." in [frame.get("text") for frame in failure["frames"]]
    assert not page.state["cut"]


def test_a_function_of_the_view_is_a_goal():
    page = Page(hn.learn(hn.Lesson("Mine", [step(goal=lambda view: len(view.hand) == 4)])))
    page.move("8 to 3", "9 to 3")
    assert page.state["coach"]["solved"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"solution": ["3 to 1"]}, "does not reach the goal. That leaves a four unplayed"),
        ({"solution": ["3 to 1", "4 to 2"]}, "Move 2 of the solution is refused.*waiting for a three"),
        ({"goal": hn.goals.keeps("9")}, "met before the learner has moved"),
        ({"goal": hn.goals.wins}, "A goal is like"),
        ({"position": "3H"}, "unfinished game"),
        ({"say": " "}, "needs a sentence"),
    ],
)
def test_a_bad_step_is_refused_with_the_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        step(**changes)


def test_a_solution_may_spell_out_a_lone_end():
    position = hn.position(hand="5D", pile="6S", stock="", centre="4", other_hands="K K")
    assert step(position=position, goal=hn.goals.wins(), solution="5 to 1, end, take pile, 6 to 1").solution


def test_bad_lessons_and_names_are_refused():
    with pytest.raises(ValueError, match=r"one or more hn\.Step"):
        hn.Lesson("Mine", [])
    with pytest.raises(ValueError, match=r"no lesson “takin”.*taking"):
        hn.learn("takin")


def test_stored_progress_of_version_1_opens_whole_and_damage_is_passed_over():
    stored = json.loads((Path(__file__).parent.parent / "samples" / "v1-browser.json").read_text())
    marks = {key.split(":", 2)[2]: json.loads(value) for key, value in stored.items() if ":step:" in key}
    page = Page(hn.learn())
    page.ask("stored", items=[1])
    page.ask("stored", items=marks | {"step:king:0": {"x": 1}})
    tiles = {tile["name"]: tile["count"] for course in page.state["courses"] for tile in course["lessons"]}
    assert (tiles["table"], tiles["deal"], tiles["king"]) == ("3 of 3", "1 of 2", "0 of 2")
    page.ask(**page.state["buttons"][0]["request"])
    assert page.state["coach"]["count"] == "Step 2 of 2"


def test_the_summary_keeps_a_name_as_text():
    page = Page(hn.learn("aces"))
    page.move("A to 1")
    summary = page.ask("summary", name="<script>Ann", date="1.9.2026")["download"]["text"]
    assert "&lt;script&gt;Ann" in summary
    assert "<td>Aces</td><td>1 / 2</td>" in summary


def test_the_rules_open_over_the_table_with_rulings_marked():
    page = Page(hn.Table(deal=7, lang="ru"))
    state = page.state
    sections = page.ask("rules")["dialog"]["article"]["sections"]
    assert {rule["mark"] for section in sections for rule in section["rules"]} == {None, "Наше решение"}
    assert page.state is state


def classic_page(rules, goal, solution, lang="en", coached=False, **cards):
    made = step(position=hn.position(rules, **cards), goal=goal, solution=solution, coached=coached)
    return Page(hn.learn(hn.Lesson("Mine", [made]), lang=lang))


def helped(page):
    """Both stages of help, and where the arrow goes."""
    said = [(page.ask("help"), page.state["coach"]["remark"])[1] for _ in range(2)]
    return [*said, page.state["pointer"]["source"], page.state["pointer"]["target"]]


def test_help_names_side_piles_the_pile_and_discards_in_a_teachers_classic_step():
    goal = hn.goals.plays_from("side") & hn.goals.plays_from("pile") & hn.goals.discards("9")
    solution = "side 2 to 1, pile to 1, 9 to side 3"
    page = classic_page("classic", goal, solution, hand="2 9", pile="7 J ...", centre="5", sides="J / 6")
    assert helped(page) == [
        "Look at side pile 2.",
        "Play a six from side pile 2 on centre pile 1.",
        "side:0:2",
        "centre:1",
    ]
    page.move("side 2 to 1")
    assert helped(page) == [
        "Look at your pile.",
        "Play the top of your pile on centre pile 1.",
        "pile:0",
        "centre:1",
    ]
    page.move("pile to 1")
    assert helped(page) == [
        "Look for a nine in your hand.",
        "Put a nine on side pile 3.",
        "hand:0:9",
        "side:0:3",
    ]
    page.move("2 to side 1")
    assert page.state["coach"]["remark"] == "You were to put a nine on a side pile. Try again."


def test_among_number_cards_goals_and_help_use_numbers_and_a_king_is_any_wild_card():
    page = classic_page("skipbo", hn.goals.plays("X 12"), "K to 1, 12 to 1", hand="K 12 5", centre="10")
    assert helped(page)[::2] == ["Look for a wild card in your hand.", "hand:0:0"]
    page.move("K to 2")
    assert page.state["coach"]["remark"] == "That leaves a 12 unplayed. Try again."


def test_a_coached_classic_game_gets_advice_for_that_style():
    cards = {
        "hand": "5 9 9",
        "pile": "6 J",
        "centre": "4",
        "other_hands": "Q Q Q Q Q",
        "other_piles": "Q ...",
    }
    page = classic_page(
        "classic",
        hn.goals.plays_from("pile", 2),
        "5 to 1, pile to 1, 9 to side 1, 7 to 1, 8 to 1, 9 to 1, 10 to 1, pile to 1",
        coached=True,
        stock="7 8 10 ...",
        **cards,
    )
    remarks = [page.state["coach"]["remark"]]
    for move in ("5 to 1", "pile to 1"):
        page.move(move)
        remarks.append(page.state["coach"]["remark"])
    assert [remark.split(".")[0] for remark in remarks] == [
        "A card fits",
        "The top of your pile fits",
        "Nothing fits",
    ]
    assert "side pile" in remarks[-1]


def test_a_teachers_function_may_ask_for_one_side_pile_of_several_alike():
    page = classic_page("classic", lambda view: view.side_piles[0][3], "9 to side 4", hand="5 9", centre="4")
    page.move("5 to 1")
    assert (page.state["coach"]["mistake"], helped(page)[-1]) == (False, "side:0:4")

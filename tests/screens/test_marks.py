"""A learner's record, across tabs and reloads, and a teacher's own words."""

import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
from tests.pages import Page, Tab
from tests.screens.test_learn import step


def test_steps_solved_in_another_tab_reach_the_map_and_the_summary():
    first = Tab("page=learn")
    Tab("lesson=aces", first.stored).move("A to 1")
    first.receive_from_other_tabs()
    assert (
        next(tile for tile in first.state["courses"][0]["lessons"] if tile["name"] == "aces")["count"]
        == "1 of 2"
    )
    assert "<td>Aces</td><td>1 / 2</td>" in first.ask("summary", name="", date="")["download"]["text"]


def test_help_is_remembered_through_the_map_a_reload_and_a_second_go():
    tab = Tab("lesson=aces")
    for label in ("Hint", "Show the move", "All lessons"):
        tab.press(label)
    tab = Tab("lesson=aces", tab.stored)
    tab.move("A to 1")
    tab.screen.learn.select_lesson(OUR_LESSONS["aces"], 0)
    tab.ask("refresh")
    tab.move("A to 1")
    assert (tab.state["coach"]["solved"], tab.stored) == (
        True,
        {f"step:{OUR_LESSONS['aces'].steps[0].key}": "helped"},
    )


def test_the_first_game_goes_on_after_a_reload_on_the_site_and_in_a_notebook():
    tab, solution = Tab("lesson=first-game"), OUR_LESSONS["first-game"].steps[0].solution
    tab.move(*solution[:3])
    page = Page(hn.learn("first-game"))
    page.ask("stored", items=tab.stored)
    again = tab.reload()
    assert again.scene == page.scene == tab.scene
    again.move(*solution[3:])
    assert again.stored == {f"step:{OUR_LESSONS['first-game'].steps[0].key}": "alone"}


def test_kept_moves_that_no_longer_fit_are_passed_over():
    assert (
        Tab("lesson=first-game", {"moves:first-game:0": "K to 9,?"}).scene == Tab("lesson=first-game").scene
    )


def test_the_name_is_kept():
    tab = Tab("page=learn")
    tab.ask("name", value=" Аня ")
    assert tab.reload().state["handIn"]["name"] == "Аня"


def test_a_teachers_words_are_not_translated_even_where_the_catalogue_has_them():
    lesson = hn.Lesson("Play", [step(say="Hint", done="Well done!")])
    tab = Tab("lesson=play&lang=ru", lessons=[lesson])
    assert (tab.state["coach"]["title"], tab.state["coach"]["text"]) == ("Play", "Hint")
    tab.move("3 to 1", "4 to 1")
    assert tab.state["coach"]["text"] == "Well done!"
    tab.ask("map")
    assert tab.state["courses"][0]["lessons"][0]["title"] == "Play"


def test_a_goal_that_raises_is_reported_and_the_step_can_be_tried_again():
    def goal(view):
        return 1 / (view.centre_ranks[2] == 7) and 4 in view.centre_ranks

    page = Page(hn.learn(hn.Lesson("Mine", [step(goal=goal)])))
    page.move("8 to 3")
    assert ("ZeroDivisionError" in page.state["coach"]["remark"], page.state["status"]) == (True, "your-move")
    page.move("3 to 1", "4 to 1")
    assert page.state["coach"]["solved"]

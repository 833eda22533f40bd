"""The site's screen needs no widget and no numeric library."""

import subprocess
import sys
from pathlib import Path

import pytest

BLOCKED = ("anywidget", "ipywidgets", "traitlets", "numpy", "numba", "IPython")


def play_everything():
    from hatred_nb.lessons.courses import CORE
    from tests.pages import Tab

    tab = Tab("deal=7")
    tab.play_out()
    print(tab.state["status"])
    tab.ask("lesson", value=CORE.lessons[0].name)
    for step in (step for lesson in CORE.lessons for step in lesson.steps):
        tab.move(*step.solution)
        tab.ask(**tab.state["coach"]["buttons"][-1]["request"])
    print(
        tab.state["kind"],
        set(tab.marks.values()),
        len(tab.marks) == sum(len(each.steps) for each in CORE.lessons),
    )
    tab.ask("lesson", value="puzzle-4")
    while not tab.state["coach"]["solved"]:
        tab.ask("help")
        pointer = tab.state["pointer"]
        tab.move(tab.state["offers"][pointer["source"]]["targets"][pointer["target"]][0]["move"])
    print(tab.marks[tab.screen.learn.step.lesson.steps[0].key])


@pytest.mark.slow
def test_a_game_the_core_course_and_a_puzzle_with_those_libraries_blocked():
    code = f"import sys; sys.modules.update(dict.fromkeys({BLOCKED})); import {__name__} as test; test.play_everything()"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.stderr, done.stdout.splitlines()) == ("", ["over", "table {'alone'} True", "helped"])

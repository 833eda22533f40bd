import pytest

import hatred_nb as hn
from benchmarks.tactics import TACTICS
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.lessons.courses import COURSES, OUR_LESSONS
from hatred_nb.lessons.courses import classic as course_classic
from hatred_nb.lessons.courses import tactics as course_tactics
from hatred_nb.screens.learn.screen import LearnScreen
from tests.helpers import played
from tests.pages import ScreenPage

LESSONS = [lesson for course in COURSES if not course.is_puzzles for lesson in course.lessons]
STEPS = [
    (lesson, index)
    for lesson in LESSONS
    for index, step in enumerate(lesson.steps)
    if isinstance(step, hn.Step)
]
each_step = pytest.mark.parametrize(
    ("lesson", "index"), STEPS, ids=[f"{lesson.name}:{index}" for lesson, index in STEPS]
)

# In these the rules leave no way to go wrong.
FORCED = {
    *("table:0", "table:2", "deal:0", "deal:1", "aces:0", "runs:0", "must-play:0", "must-play:1", "taking:1"),
    *("out-of-reach:0", "winning:1", "simplified:0", "more-players:0", "passing:0", "blocked:0"),
    *("classic-turn:0", "classic-stuck:0"),
}


def opened(lesson, index, lang="en"):
    page = ScreenPage(lambda context: LearnScreen(context, ()), lang=lang)
    page.screen.select_lesson(lesson, index)
    page.screen.redraw()
    return page


def failing_line(judge, game):
    """Moves that the judge fails, trying the least promising first."""
    judge._play_automatic_moves(game)
    if verdict := judge.verdict(game):
        return None if verdict.solved else []
    for move in reversed(distinct_moves(game.view(0))):
        trial = game.copy()
        trial.play(move)
        if (rest := failing_line(judge, trial)) is not None:
            return [str(move), *rest]
    return None


@each_step
def test_the_solution_passes(lesson, index):
    page = opened(lesson, index, "ru")
    for move in lesson.steps[index].solution:
        assert page.state["status"] == "your-move"
        assert "notice" not in page.move(move)
    assert page.state["coach"]["solved"]
    assert page.marks == {lesson.steps[index].key: "alone"}


@each_step
def test_a_wrong_try_gets_a_reason_and_resets_where_there_is_one(lesson, index):
    step, page = lesson.steps[index], opened(lesson, index)
    line = failing_line(step._judge, step.position)
    assert (line is None) == (f"{lesson.name}:{index}" in FORCED)
    if line:
        start = page.scene
        page.move(*line)
        coach = page.state["coach"]
        assert (coach["solved"], coach["mistake"], page.marks, page.scene) == (
            False,
            True,
            {},
            start,
        )
        assert coach["remark"].endswith(". Try again.")
        page.move(*step.solution)
        assert page.state["coach"]["solved"]


@each_step
def test_after_any_first_move_that_is_let_pass_the_help_leads_to_the_goal(lesson, index):
    judge = lesson.steps[index]._judge
    start = judge.new_game()
    judge._play_automatic_moves(start)
    for move in () if lesson.steps[index].coached else distinct_moves(start.view(0)):
        game = played(start.copy(), move)
        judge._play_automatic_moves(game)
        if judge.verdict(game) is None:
            while (verdict := judge.verdict(game)) is None:
                game.play(judge.next_move(game))
                judge._play_automatic_moves(game)
            assert verdict.solved, move


def test_there_are_enough_lessons_and_only_the_first_steps_point():
    pointing = [step.point for lesson in COURSES[0].lessons for step in lesson.steps]
    assert len(LESSONS) >= 14
    assert len(STEPS) >= 45
    assert pointing == sorted(pointing, reverse=True) != [False] * len(pointing)


def test_every_sensible_way_of_playing_wins_the_coached_game():
    step, seen = OUR_LESSONS["first-game"].steps[0], set()

    def wins(game):
        step._judge._play_automatic_moves(game)
        view = game.view(0)
        key = (tuple(sorted(view.centre_ranks)), tuple(sorted(map(str, view.hand))), view.turns)
        if game.over or key in seen:
            return game.winner != 1
        seen.add(key)
        sensible = [move for move in game.legal_moves if move.kind == "play"] or game.legal_moves[:1]
        trials = [(game.copy(), move) for move in distinct_moves(view, sensible)]
        return all(trial.play(move) or wins(trial) for trial, move in trials)

    assert wins(step.position)


@pytest.mark.parametrize(
    "lesson", (*course_tactics.LESSONS, *course_classic.TACTICS), ids=lambda lesson: lesson.name
)
@pytest.mark.slow
def test_a_bot_that_follows_each_tactic_beats_one_that_does_not(lesson):
    rules, follows, ignores = TACTICS[lesson.name]
    deals = {"classic-pile-first": 10, "classic-save-kings": 60}.get(lesson.name, 100)
    assert hn.match(rules, [follows, ignores], deals=deals, seed=1).interval[0] > 0.5

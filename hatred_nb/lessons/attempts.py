"""Judges an attempt at a step. It is a job, since a search or a teacher's function may take long."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hatred_nb.bots.asking import ask
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.moves import END, Move
from hatred_nb.jobs import Job
from hatred_nb.lessons.courses import OUR_LESSONS, is_ours
from hatred_nb.lessons.judge import LEARNER, Judge, StepVerdict
from hatred_nb.lessons.lesson import Lesson, judge_of


class AttemptResult(NamedTuple):
    # The moves that follow those made, until the learner must choose or the step is decided.
    replies: tuple[Move, ...]
    verdict: StepVerdict | None
    next_move: Move | None  # a move that leads to the goal, if one was asked for


def judging_job(
    lesson: Lesson, index: int, made: Sequence[Move], choices: Sequence[str], wants_move: bool
) -> Job[AttemptResult]:
    """Returns a job that judges a learner's attempt at a step.

    ``made`` are all the moves since the step's position. The learner's ``choices`` are then played as far as they fit.
    """
    # Built-in lessons are sent by name, since the worker has them already, with their judges' cached results.
    judge = (lesson.name, index) if is_ours(lesson) else judge_of(lesson.steps[index])
    arguments = judge, tuple(made), tuple(choices), wants_move
    return Job.calling(partial(_judge, *arguments), ("lesson", *arguments), "lesson")


def _judge(
    judge: Judge | tuple[str, int], made: Sequence[Move], choices: Sequence[str], wants_move: bool
) -> AttemptResult:
    if isinstance(judge, tuple):
        judge = judge_of(OUR_LESSONS[judge[0]].steps[judge[1]])
    game, remaining = judge.new_game(), list(choices)
    for move in made:
        game.play(move)
    first_reply = len(game.moves)
    while not (verdict := judge.verdict(game)):
        if game.to_move != LEARNER or game.legal_moves == (END,):
            game.play(END if game.to_move == LEARNER else ask(judge.opponent, game))
            continue
        try:
            game.play(remaining.pop(0))
        except (IndexError, IllegalMove):
            break
    next_move = judge.next_move(game) if wants_move and not verdict else None
    return AttemptResult(game.moves[first_reply:], verdict, next_move)

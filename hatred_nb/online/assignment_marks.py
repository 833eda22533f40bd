"""What is stored of a pupil's result in an assignment, and the rules that give its mark."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hatred_nb.engine.game import Game
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.lessons.marks import Marks
from hatred_nb.online.assignments import Assignment, AssignmentKind

Outcome = Literal["won", "drawn", "lost"]

STEP_POINTS = {"alone": 1.0, "helped": 0.5, None: 0.0}
GAME_POINTS: dict[Outcome, int] = {"won": 3, "drawn": 2, "lost": 1}


@dataclass(frozen=True)
class LessonsResult:
    points_by_lesson: dict[str, float]
    finished: list[str]  # the lessons in which every step was solved
    at: float | None  # when the last step that counts was solved, if that is known
    solved: dict[str, dict[str, float]] | None = (
        None  # by lesson, the points for each step that it has ever had
    )

    @property
    def points(self) -> float:
        return round(sum(self.points_by_lesson.values()), 2)


@dataclass(frozen=True)
class GameResult:
    """A pupil's part in a game that counts. It is stored in one transaction with the game."""

    game: str | None  # the game's key; None if version 1 kept only the result
    partner: str | None  # the other pupil's key, or None against a bot
    outcome: Outcome | None
    turns: int
    cards_left: int
    at: float | None  # the time of the pupil's last move
    assisted: bool = False  # only version 1 allowed hints and stand-in bots

    @property
    def points(self) -> float | None:
        return GAME_POINTS[self.outcome] if self.outcome else None


@dataclass(frozen=True)
class TallyResult:
    points: int  # the games won
    games: int
    at: None = None


Result = LessonsResult | GameResult | TallyResult
RESULT_TYPES: dict[AssignmentKind, type[Result]] = {
    "lessons": LessonsResult,
    "deal": GameResult,
    "pairs": GameResult,
    "tally": TallyResult,
}


def is_done(assignment: Assignment, result: Result | None) -> bool:
    if isinstance(result, LessonsResult):
        return assignment.lessons.keys() <= set(result.finished)
    return result is not None and result.points is not None


def is_late(assignment: Assignment, result: Result | None) -> bool:
    return bool(assignment.due and result and result.at and result.at > assignment.due)


def lessons_result(
    assignment: Assignment,
    before: Result | None,
    lessons: Mapping[str, Lesson],
    marks: Marks,
    solved_at: Mapping[str, object],
) -> LessonsResult | None:
    """Returns the result after any new work, or None if the pupil has solved nothing.

    A lesson's points never go down, so an edit or a deletion takes nothing away. If the number of its steps has
    changed, the steps that it has now share the points that it was set with.
    """
    before = before if isinstance(before, LessonsResult) else LessonsResult({}, [], None)
    points, finished, times = dict(before.points_by_lesson), set(before.finished), [before.at]
    solved = dict(before.solved or {})
    for name in assignment.lessons.keys() & lessons.keys():
        steps, found = lessons[name].steps, marks.of(lessons[name])
        if not (any(found) or name in solved):
            continue
        solved[name] = solved.get(name, {}) | {
            step.key: STEP_POINTS[mark] for step, mark in zip(steps, found, strict=True) if mark
        }
        earned = (
            assignment.lessons[name] * _points_for(steps, solved[name], assignment.steps or ()) / len(steps)
        )
        if earned > points.get(name, 0) or (all(found) and name not in finished):
            points[name] = max(earned, points.get(name, 0))
            finished |= {name} if all(found) else set()
            times += [at for step in steps if isinstance(at := solved_at.get(step.key), float)]
    at = max(filter(None, times), default=None)
    return LessonsResult(points, sorted(finished), at, solved) if points else None


def _points_for(steps: Sequence[BaseStep], solved: Mapping[str, float], as_set: Collection[str]) -> float:
    """Adds up the points for the steps. A step that an edit brought in, until it is solved, has the points of one
    that an edit took out.
    """
    keys = [step.key for step in steps]
    new_and_unsolved = sum(key not in solved and key not in as_set for key in keys)
    removed = sorted((points for key, points in solved.items() if key not in keys), reverse=True)
    return sum(solved.get(key, 0) for key in keys) + sum(removed[:new_and_unsolved])


def outcome_of(game: Game, seat: int) -> Outcome | None:
    if not game.over:
        return None
    return "drawn" if game.winner is None else "won" if game.winner == seat else "lost"

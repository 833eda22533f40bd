"""Which steps a learner has solved, and how. The browser keeps each under ``<lesson>:<step>``."""

from collections.abc import Iterable, Sequence
from typing import Literal

from hatred_nb.engine.moves import Move
from hatred_nb.lessons.courses import is_ours
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.memory import Memory

Mark = Literal["alone", "helped"]


def step_key(lesson: Lesson, index: int) -> str:
    return f"{'' if is_ours(lesson) else 'own/'}{lesson.name}:{index}"


class Marks:
    """A step's mark is that of the first time it was solved. Help counts from when it is given until then."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def of_step(self, lesson: Lesson, index: int) -> Mark | None:
        mark = self._memory.of("step").get(step_key(lesson, index))
        return "alone" if mark == "alone" else "helped" if mark == "helped" else None

    def of(self, *lessons: Lesson) -> list[Mark | None]:
        return [self.of_step(lesson, index) for lesson in lessons for index in range(len(lesson.steps))]

    def first_unsolved(self, lesson: Lesson) -> int | None:
        return next((index for index, mark in enumerate(self.of(lesson)) if not mark), None)

    def first_unfinished(self, lessons: Iterable[Lesson]) -> Lesson | None:
        return next((lesson for lesson in lessons if not all(self.of(lesson))), None)

    def note_help(self, lesson: Lesson, index: int) -> None:
        if not self.of_step(lesson, index):
            self._memory.put("help", step_key(lesson, index), True)

    def note_solved(self, lesson: Lesson, index: int) -> None:
        key = step_key(lesson, index)
        if not self.of_step(lesson, index):
            self._memory.put("step", key, "helped" if key in self._memory.of("help") else "alone")
        self._memory.put("help", key, None)

    def failures(self, lesson: Lesson, index: int) -> int:
        """Before the step was first solved."""
        count = self._memory.of("tries").get(step_key(lesson, index))
        return count if type(count) is int else 0

    def note_failure(self, lesson: Lesson, index: int) -> None:
        if not self.of_step(lesson, index):
            self._memory.put("tries", step_key(lesson, index), self.failures(lesson, index) + 1)

    def troubled(self) -> set[str]:
        """The keys of the steps at which a try failed or help was taken."""
        helped = (key for key, mark in self._memory.of("step").items() if mark == "helped")
        return {*self._memory.of("tries"), *self._memory.of("help"), *helped}

    def moves_made(self, lesson: Lesson, index: int) -> list[str]:
        """How far the learner had got in a step that is a whole game."""
        moves = self._memory.of("moves").get(step_key(lesson, index))
        return moves.split(",") if isinstance(moves, str) else []

    def note_moves(self, lesson: Lesson, index: int, moves: Sequence[Move]) -> None:
        self._memory.put("moves", step_key(lesson, index), ",".join(map(str, moves)) or None)

"""A learner's marks for the steps of lessons, and the conversion of those that older versions stored."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Literal

from hatred_nb.browser_storage import Storage
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import HatredError
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.lessons.questions import Question, is_right, read_answer

Mark = Literal["alone", "helped"]


class Marks:
    """Reads and writes the marks in a ``Storage``, under each step's key.

    A step is marked when it is first solved: "helped" if help was taken before that, and otherwise "alone".
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def of_step(self, task: BaseStep) -> Mark | None:
        mark = self._storage.of("step").get(task.key)
        return "alone" if mark == "alone" else "helped" if mark == "helped" else None

    def of(self, *lessons: Lesson) -> list[Mark | None]:
        return [self.of_step(task) for lesson in lessons for task in lesson.steps]

    def first_unsolved(self, lesson: Lesson) -> int | None:
        return next((index for index, mark in enumerate(self.of(lesson)) if not mark), None)

    def first_unfinished(self, lessons: Iterable[Lesson]) -> Lesson | None:
        return next((lesson for lesson in lessons if not all(self.of(lesson))), None)

    def has_taken_help(self, task: BaseStep) -> bool:
        """Returns whether help was taken at a step that is not solved yet."""
        return task.key in self._storage.of("help")

    def note_help(self, task: BaseStep) -> None:
        if not self.of_step(task):
            self._storage.put("help", task.key, True)

    def note_solved(self, task: BaseStep) -> None:
        if not self.of_step(task):
            self._storage.put("step", task.key, "helped" if task.key in self._storage.of("help") else "alone")
        self._storage.put("help", task.key, None)

    def failures(self, task: BaseStep) -> int:
        """Returns how many tries failed before the step was first solved."""
        count = self._storage.of("tries").get(task.key)
        return count if type(count) is int else 0

    def note_failure(self, task: BaseStep) -> None:
        if not self.of_step(task):
            self._storage.put("tries", task.key, self.failures(task) + 1)

    def first_answer(self, question: Question) -> str | None:
        """Returns the learner's first answer, which is the one that a class's spread of answers counts."""
        with suppress(HatredError):
            return read_answer(question, self._storage.of("answer").get(question.key, ""))
        return None

    def note_answer(self, question: Question, answer: str) -> None:
        """Marks the question if the answer is right. A wrong answer rules one out, so it counts as help."""
        if self.first_answer(question) is None:
            self._storage.put("answer", question.key, answer)
        (self.note_solved if is_right(question, answer) else self.note_help)(question)

    def steps_with_trouble(self) -> set[str]:
        """Returns the keys of the steps at which a try failed or help was taken."""
        helped = (key for key, mark in self._storage.of("step").items() if mark == "helped")
        return {*self._storage.of("tries"), *self._storage.of("help"), *helped}

    def moves_made(self, task: BaseStep) -> list[str]:
        """Returns the moves so far in a step that is a whole game."""
        moves = self._storage.of("moves").get(task.key)
        return moves.split(",") if isinstance(moves, str) else []

    def note_moves(self, task: BaseStep, moves: Sequence[Move]) -> None:
        self._storage.put("moves", task.key, ",".join(map(str, moves)) or None)


_KINDS = ("step", "help", "tries", "moves")


@cache
def version_2_keys() -> dict[str, list[str]]:
    """Returns the step keys of our lessons as version 2 had them, by lesson. The file never changes."""
    keys: dict[str, list[str]] = json.loads(files(__package__).joinpath("version_2_keys.json").read_bytes())
    return keys


def migrated_items(storage: Storage, own: Sequence[Lesson]) -> dict[str, object]:
    """Returns the storage items that convert old marks to step keys, with None for each old item to delete.

    Nothing recorded what a teacher's lesson held, so its items go to the steps that it has when it is first
    seen. Until then they are left as they are.
    """
    old = [(kind, name, value) for kind in _KINDS for name, value in storage.of(kind).items() if ":" in name]
    if not old:
        return {}
    keys = version_2_keys() | {f"own/{lesson.name}": [step.key for step in lesson.steps] for lesson in own}
    items: dict[str, object] = {}
    for kind, name, value in old:
        lesson, _, index = name.rpartition(":")
        if lesson in keys:
            items[f"{kind}:{name}"] = None
            key = {str(place): key for place, key in enumerate(keys[lesson])}.get(index)
            if key and key not in storage.of(kind):
                items[f"{kind}:{key}"] = value
    return items

"""Lessons and their steps."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, msg, say
from hatred_nb.lessons.goals import Goal, _as_goal
from hatred_nb.lessons.judge import GoalJudge, Judge, MistakeText

_collectors: list[list[Lesson]] = []


class BaseStep:
    """The base of steps, puzzles and questions. Marks are stored under ``key``, a digest of the ``terms`` that
    make up the task. The step's lesson and its place there do not affect the key.
    """

    done = wrong = ""
    point = coached = False

    def __init__(self, say: str, terms: Sequence[str]) -> None:
        if not isinstance(say, str) or not say.strip():
            raise HatredError(msg("A step needs a sentence to say."))
        self.say = say
        self.key = hashlib.sha256("\n".join(terms).encode(errors="replace")).hexdigest()[:16]


class TableStep(BaseStep):
    """A step or a puzzle that is solved by moves. Its words do not affect its key, but an arrow does, since the
    arrow makes it easier.
    """

    def __init__(self, say: str, judge: Judge) -> None:
        super().__init__(say, [*judge.terms, "arrow"] if self.point else judge.terms)
        self._judge = judge

    @property
    def position(self) -> Game:
        return self._judge.new_game()


def check_position(position: object) -> None:
    if not isinstance(position, Game) or position.over:
        raise HatredError(msg("A step’s position is an unfinished game, such as hn.position(...) gives."))


class Step(TableStep):
    """A position, a sentence or two, a goal and a solution. A step that cannot be solved so is refused.

    The learner has seat 0, and ``solution`` lists only the learner's moves. ``done`` is said on success
    and ``wrong`` on failure. ``point`` shows each move with an arrow. ``coached`` makes the step a whole
    game, with advice, which fails only if it is lost.

    >>> hn.Step(
    ...     say="Finish both runs.",
    ...     position=hn.position(hand="KS KH QD 4C", centre="Q J - -"),
    ...     goal=hn.goals.plays("K K"),
    ...     solution=["K to 1", "Q to 2", "K to 2"],
    ... )
    <Step 'Finish both runs.'>
    """

    def __init__(
        self,
        *,
        say: str,
        position: Game,
        goal: Goal | Callable[[View], object],
        solution: Iterable[Move | str] | str,
        done: str = "",
        wrong: str | MistakeText = "",
        point: bool = False,
        coached: bool = False,
    ) -> None:
        check_position(position)
        blame = wrong if isinstance(wrong, MistakeText) else None
        self.done, self.wrong, self.point, self.coached = (
            str(done),
            "" if blame else str(wrong),
            point,
            coached,
        )
        self.solution = tuple(solution.split(",") if isinstance(solution, str) else solution)
        super().__init__(say, GoalJudge(position, _as_goal(goal), self.solution, coached, blame))

    def __repr__(self) -> str:
        return f"<Step {self.say!r}>"


def link_name(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))


class Lesson:
    """Steps under a title. ``name`` is for links, and comes from the title unless given.

    >>> lesson = hn.Lesson("Two decks", [hn.Question("How many aces are there?", answer=8)])
    >>> lesson.name
    'two-decks'
    """

    def __init__(self, title: str, steps: Iterable[BaseStep], *, name: str | None = None) -> None:
        self.title = str(title).strip()
        self.name = link_name(str(name or title))
        self.steps = tuple(steps) if isinstance(steps, Iterable) else ()
        if not self.name:
            raise HatredError(msg("A lesson needs a title with a word in it."))
        if not self.steps or not all(isinstance(step, BaseStep) for step in self.steps):
            raise HatredError(msg("A lesson needs a list of one or more hn.Step or hn.Question."))
        for collected in _collectors:
            collected.append(self)

    def _words(self, lang: str, form: str) -> str:
        return say(msg(self.title), lang)

    def _subtitle(self, index: int) -> Message:
        return msg("Step {step} of {steps}", step=index + 1, steps=len(self.steps))

    def __repr__(self) -> str:
        return f"<Lesson {self.name}: {len(self.steps)} steps>"


def judge_of(step: BaseStep) -> Judge:
    assert isinstance(step, TableStep)
    return step._judge


def subtitle_of(lesson: Lesson, index: int) -> Message:
    return lesson._subtitle(index)


@contextmanager
def collecting() -> Iterator[list[Lesson]]:
    """Yields a list that collects every lesson created within the block."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()

"""``hn.learn``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hatred_nb.engine.game import Game, leave_table
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.lessons.courses import OUR_LESSONS, courses_with, find_lesson
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.context import Context, Settings
from hatred_nb.screens.learn.question import QuestionScreen
from hatred_nb.screens.learn.screen import LearnScreen
from hatred_nb.screens.learn.step import StepScreen
from hatred_nb.widgets.host import Pace, ScreenWidget


def learn(
    lesson: Lesson | str | Sequence[Lesson] | None = None, *, pace: float = 1, lang: str | None = None
) -> Learn:
    """Show the map of lessons; or one of ours by name, such as "taking" or "puzzle-1"; or your own Lesson or
    Lessons.

    >>> course = hn.learn()  # show it on the last line of a cell
    >>> one_lesson = hn.learn("taking", lang="ru")
    """
    if lesson is None or isinstance(lesson, str):
        return Learn((), None if lesson is None else find_lesson(lesson, courses_with(())), lang, pace)
    own: list[Any] = list(lesson) if isinstance(lesson, Sequence) else [lesson]
    if not own or not all(isinstance(item, Lesson) for item in own):
        raise HatredError(
            msg("Give a lesson’s name or an hn.Lesson, not {value}.", value=quoted(repr(lesson)))
        )
    if len({item.name for item in own}) < len(own):
        raise HatredError(msg("Two of these lessons have one name. Give one of them another title or name=."))
    return Learn(own, own[0], lang, pace)


class Learn(ScreenWidget):
    pace = Pace(1.0)

    def __init__(self, own: Sequence[Lesson], first: Lesson | None, lang: str | None, pace: float) -> None:
        super().__init__(Settings(lang, pace))
        self._screen = LearnScreen(self._connection.context, own)
        self._screen.select_lesson(first)
        self._shown_step = self._screen.step
        self._connection.open(self._screen)

    def _show(self, state: str) -> None:
        left = self._shown_step
        if left and left is not self._screen.step and left.game is not None:
            leave_table(left.game)
        self._shown_step = self._screen.step
        super()._show(state)

    @property
    def _step(self) -> StepScreen | QuestionScreen:
        """The open step's screen. While the map is shown, it is a new screen for the first lesson."""
        if self._screen.step:
            return self._screen.step
        sample = LearnScreen(Context(settings=self._settings), ())
        sample.select_lesson(OUR_LESSONS["table"])
        assert sample.step
        return sample.step

    @property
    def game(self) -> Game | None:
        """The live game: a move played on it appears on the table. A question with no position has None."""
        return self._step.game

    def _picture(self) -> str:
        return self._step.picture()

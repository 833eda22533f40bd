"""The lessons as the web page has them: the address follows the lesson, and the course leads to a game."""

from collections.abc import Callable, Mapping, Sequence

from hatred_nb.i18n import msg
from hatred_nb.lessons.courses import RULES_COURSES
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.learn import Learn


class SiteLearn(Learn):
    def __init__(
        self,
        own: Sequence[Lesson],
        lang: str,
        pace: float,
        point_at: Callable[[str, str | None], None],
        start_game: Callable[[str], None],
    ) -> None:
        self._point_at, self._start_game = point_at, start_game
        super().__init__(own, None, lang, pace)

    @property
    def open_lesson(self) -> str | None:
        return None if self._on_map else self._lesson.name

    def _open(self, lesson: Lesson, index: int | None = None) -> None:
        super()._open(lesson, index)
        self._point_at("learn", lesson.name)

    def _show_map(self, _: object = None) -> None:
        super()._show_map()
        self._point_at("learn", None)

    def _onward_buttons(self, solved: bool) -> list[Json]:
        if solved and any(self._step is course.lessons[-1].steps[-1] for course in RULES_COURSES.values()):
            return [self._button("play", msg("Play a full game"), primary=True, playable=True)]
        return super()._onward_buttons(solved)

    def _actions(self) -> Mapping[str, Action]:
        return {**super()._actions(), "play": self._on_play}

    def _on_play(self, _: Json) -> None:
        self._show_map()
        self._start_game(self.game.rules.style)

"""Lessons on the real table, and the map of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Phrase, language_or_default, msg, quoted
from hatred_nb.lessons import coaching
from hatred_nb.lessons.courses import OUR_LESSONS, Course, courses_with, find_lesson
from hatred_nb.lessons.judge import LEARNER, Verdict
from hatred_nb.lessons.lesson import Lesson, Task
from hatred_nb.screens.learn.map import lesson_map
from hatred_nb.screens.learn.marks import Progress
from hatred_nb.screens.table.frames import Reel
from hatred_nb.screens.table.narration import Cast
from hatred_nb.screens.table.offers import pointer
from hatred_nb.screens.table.scene import scene
from hatred_nb.session import HUMAN, Session
from hatred_nb.widgets import assets
from hatred_nb.widgets.board import Board
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import STYLES

_FAILURE_HOLD_MS = 1600
_REFUTING_PACE = 1  # in place of no pauses at all, since the line was asked for to be watched


def learn(
    lesson: Lesson | str | Sequence[Lesson] | None = None, *, pace: float = 1, lang: str | None = None
) -> "Learn":
    """The map of lessons; or one of ours by name, such as "taking" or "puzzle-1"; or your own Lesson or Lessons."""
    lang = language_or_default(lang)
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


class Learn(Board):
    _esm = assets.script("learn.js")
    _css = assets.styles(*STYLES, "learn.css")

    def __init__(self, own: Sequence[Lesson], first: Lesson | None, lang: str | None, pace: float) -> None:
        super().__init__(lang, pace)
        self._courses = courses_with(own)
        self._progress = Progress()
        self._on_map = first is None
        self._is_refuting = False
        self._is_untouched = True  # no page has shown it yet, so stored progress may still move it on
        self._start_step(first or OUR_LESSONS["table"], 0)

    @property
    def _step(self) -> Task:
        return self._lesson.steps[self._index]

    def _open(self, lesson: Lesson, index: int | None = None) -> None:
        self._on_map = False
        self._start_step(lesson, (self._progress.first_unsolved(lesson) or 0) if index is None else index)

    def _start_step(self, lesson: Lesson, index: int) -> None:
        self._lesson, self._index = lesson, index
        self._helped = False
        self._mistake: Phrase | None = None
        self._lost_line: tuple[Sequence[Move], Sequence[Move]] | None = (
            None  # before the mistake, and from it on
        )
        self._attempt(cut=True)

    def _attempt(self, cut: bool, moves: Sequence[Move] = ()) -> None:
        self._verdict: Verdict | None = None
        self._help = 0  # how many stages of help have been given for the present move
        judge, game = self._step._judge, self._step.position
        for move in moves:
            game.play(move)
        session = Session(game, [HUMAN, *[judge.opponent] * (game.rules.players - 1)])
        session.is_halted = lambda: judge.verdict(game) is not None
        self._sit_at(session, cut)

    def _game_moved(self) -> None:
        if self._has_learner_moved():
            self._help, self._mistake, self._lost_line = 0, None, None
        self._verdict = verdict = self._step._judge.verdict(self.game)
        if verdict and verdict.solved:
            self._progress.solve(self._lesson, self._index, self._helped)
        elif verdict:
            self._mistake = msg(self._step.wrong) if self._step.wrong else verdict.reason
            if verdict.refutation:
                *sound, mistake = self.game.moves[len(self._step.position.moves) :]
                self._lost_line = (sound, (mistake, *verdict.refutation))
        super()._game_moved()
        if verdict and not verdict.solved:
            self._attempt(cut=False)

    def _has_learner_moved(self) -> bool:
        return any(
            sight.view.to_move == LEARNER for sight in self._session.sights(None, self._shown - 1)[:-1]
        )

    def _reel(self) -> Reel:
        reel = super()._reel()
        if self._verdict:
            reel.frames[-1]["title"] = self._say(
                msg("Well done!") if self._verdict.solved else msg("Not quite")
            )
            reel.frames[-1]["hold"] = 0 if self._verdict.solved else _FAILURE_HOLD_MS
        return reel

    def _draw(self, view: View) -> Json:
        return scene(view, self._cast, self._near, self.lang, self._step._judge.open_hands(view))

    def _name_players(self) -> Cast:
        others = range(1, self.game.rules.players)
        names = [
            msg("Opponent {number}", number=seat) if len(others) > 1 else msg("Opponent") for seat in others
        ]
        return Cast((msg("You"), *names), LEARNER)

    @property
    def _may_move(self) -> bool:
        return super()._may_move and not self._verdict and not self._on_map

    def _status(self) -> str:
        return (
            "over" if self._verdict and self._verdict.solved else "your-move" if self._may_move else "waiting"
        )

    def _prompt(self) -> Phrase | str:
        # "Take from your pile or the stock" would contradict a step that asks for one of them.
        return super()._prompt() if self._step.coached or self.game.over else ""

    def _surroundings(self) -> Json:
        return {
            "pace": self.pace or (_REFUTING_PACE if self._is_refuting else 0),
            "marks": dict(self._progress.marks),
            "map": lesson_map(self._courses, self._progress, self.lang) if self._on_map else None,
            "coach": self._coach(),
            "pointer": self._pointer(),
        }

    def _pointer(self) -> Json | None:
        if not (self._may_move and (self._step.point or self._help)):
            return None
        move = self._step._judge.next_move(self.game)
        if move is None:
            return None
        return pointer(move, self.game.view(LEARNER), both=self._help > 1)

    def _coach(self) -> Json:
        step, solved = self._step, bool(self._verdict and self._verdict.solved)
        move = step._judge.next_move(self.game) if self._help and self._may_move else None
        remark: Phrase | None = None
        if move:
            remark = (coaching.which_card if self._help == 1 else coaching.whole_move)(
                move, self.game.view(LEARNER)
            )
        elif self._mistake:
            remark = msg("{reason} Try again.", reason=self._mistake)
        elif step.coached and self._may_move:
            remark = coaching.remark(self.game.view(LEARNER))
        return {
            "title": self._say(self._lesson),
            "count": self._say(self._lesson._subtitle(self._index)),
            "text": self._say(self._praise() if solved else msg(step.say)),
            "notes": []
            if solved
            else [self._say(note) for note in step._judge.notes(self.game.view(LEARNER))],
            "solved": solved,
            "coached": step.coached,
            "remark": remark and self._say(remark),
            "mistake": bool(self._mistake and not move),
            "buttons": [self._button("map", msg("All lessons")), *self._onward_buttons(solved)],
        }

    def _praise(self) -> Phrase:
        if self._step.done:
            return msg(self._step.done)
        return (self._verdict and self._verdict.reason) or msg("Well done!")

    def _onward_buttons(self, solved: bool) -> list[Json]:
        if not solved:
            label = msg("Show the move") if self._help else msg("Hint")
            why = [self._button("refute", msg("Show why"))] if self._lost_line and not self._help else []
            return [*why, self._button("help", label, disabled=self._help > 1)]
        if self._index + 1 < len(self._lesson.steps):
            label = msg("Next")
        elif self._following():
            label = msg("Next puzzle") if self._course.is_puzzles else msg("Next lesson")
        else:
            label = msg("Finish")
        return [self._button("next", label, primary=True, playable=True)]

    @property
    def _course(self) -> Course:
        return next(course for course in self._courses if self._lesson in course.lessons)

    def _following(self) -> Lesson | None:
        """The next lesson of the same course."""
        lessons = self._course.lessons
        return next(iter(lessons[lessons.index(self._lesson) + 1 :]), None)

    def _actions(self) -> Mapping[str, Action]:
        return {
            **super()._actions(),
            "restore": self._on_restore,
            "open": lambda request: self._open(find_lesson(str(request.get("value")), self._courses)),
            "map": self._show_map,
            "help": self._on_help,
            "refute": self._on_refute,
            "next": self._on_next,
            "summary": self._on_summary,
        }

    def _on_restore(self, request: Json) -> None:
        self._progress.restore(request.get("value"))
        resume_at = self._progress.first_unsolved(self._lesson)
        if self._on_map:
            self._redraw()
        elif self._is_untouched and resume_at:
            self._open(self._lesson, resume_at)
        self._is_untouched = False

    def _show_map(self, _: object = None) -> None:
        self._on_map = True
        self._redraw()

    def _on_help(self, request: Json) -> None:
        if self._is_current(request) and self._may_move:
            self._help, self._helped = min(2, self._help + 1), True
            self._redraw()

    def _on_refute(self, request: Json) -> None:
        """Play the last mistake out to its end on the table, and then set the task again."""
        if not (self._is_current(request) and self._may_move and self._lost_line):
            return
        sound, lost = self._lost_line
        self._is_refuting = True
        self._attempt(cut=True, moves=sound)
        self._leave()  # so that the line is not judged again, move by move
        self._session.is_halted = lambda: True
        for move in lost:
            self.game.play(move)
        self._verdict = Verdict(False)
        super()._game_moved()
        self._attempt(cut=False)
        self._is_refuting = False

    def _on_next(self, request: Json) -> None:
        if not (self._is_current(request) and self._verdict):
            return
        if self._index + 1 < len(self._lesson.steps):
            self._open(self._lesson, self._index + 1)
        elif following := self._following():
            self._open(following, 0)
        else:
            self._show_map()

    def _on_summary(self, request: Json) -> Json:
        name, date = (quoted(request.get(field, ""), 80).strip() for field in ("name", "date"))
        page = self._progress.summary(self._courses, name, date, self.lang)
        return {"download": {"name": "lessons.html", "type": "text/html", "text": page}}

    def _picture(self, caption: Phrase | None = None) -> str:
        return super()._picture(msg(self._step.say))

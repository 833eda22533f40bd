"""One step of a lesson: the learner's tries, the verdict on each, and help."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons import coaching
from hatred_nb.lessons.attempts import AttemptResult, judging_job
from hatred_nb.lessons.courses import title_of, words_of
from hatred_nb.lessons.judge import LEARNER, StepVerdict
from hatred_nb.lessons.lesson import Lesson, TableStep, judge_of, subtitle_of
from hatred_nb.lessons.marks import Marks
from hatred_nb.screens.context import Context, refusal
from hatred_nb.screens.learn.state import AskHelp, CoachPanel, LessonState, ResumeStep, ShowWhy
from hatred_nb.screens.protocol import Answer, Button, Route, Text, on
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.frames import PlayerNames
from hatred_nb.screens.table.scene import pointer
from hatred_nb.screens.table.viewers import Owner
from hatred_nb.session import Session, against

_FAILURE_HOLD_MS = 1600
_REFUTING_PACE = 1  # used when the pace is 0, since the learner asked to watch these moves


class _Mistake(NamedTuple):
    reason: Text
    moves_before: Sequence[Move]  # the moves before the mistake
    # The mistake and the moves that then lose the game; empty if the loss is not certain.
    losing_moves: Sequence[Move]
    choices: Sequence[str]  # the learner's own moves in that try


def learner_board(
    context: Context,
    session: Session,
    open_hands: Callable[[View], Mapping[int, Cards]],
    opening: bool = False,
) -> Board:
    others = range(1, session.game.rules.players)
    names = [msg("Opponent {number}", number=seat) if len(others) > 1 else msg("Opponent") for seat in others]
    player_names = PlayerNames((msg("You"), *names), LEARNER)
    return Board(context, session, Owner(LEARNER), player_names, opening=opening, open_hands=open_hands)


def learner_moves(game: Game, first: int = 0) -> list[str]:
    """Returns the learner's moves from this index on, without any forced ``end``."""
    pairs = zip(moments(game)[first:], game.moves[first:], strict=False)
    return [str(move) for at, move in pairs if at.position.seat == LEARNER and at.legal_moves != (END,)]


class StepScreen:
    """The screen of one step. ``back`` is the button that leaves it, and ``onward`` is shown when it is solved.

    ``resumed`` are the learner's moves in a try that was made before the page connected to this screen.
    """

    def __init__(
        self,
        context: Context,
        lesson: Lesson,
        index: int,
        back: Button,
        onward: Button | None,
        resumed: Sequence[str] = (),
    ) -> None:
        self._context, self._marks = context, Marks(context.storage)
        self.lesson, self.index, self._back, self._onward = lesson, index, back, onward
        step = lesson.steps[index]
        assert isinstance(step, TableStep)
        self._step = step
        self._judge = judge_of(self._step)
        self._first = len(self._step.position.moves)  # earlier moves are part of the step's position
        self.verdict: StepVerdict | None = None
        self._mistake: _Mistake | None = None  # the last mistake, until the learner moves again
        self._help = 0  # how many stages of help have been given for the present move
        self._is_refuting = False
        self._is_drawn, self._resumed = False, resumed
        self._is_judging = False  # while it is true, no move is accepted
        self._next_move: Move | None = None  # the move that the arrow and the help show
        game = self._after(self._marks.moves_made(self._step))
        self._judged_moves = game.moves[self._first :]
        self._session = Session(game, against(self._judge.opponent, game, LEARNER))
        self._session.is_halted = lambda: True  # the opponents' moves come with the verdict
        self._session.moved.connect(self._judge_moves)
        self._session.rewound.connect(self._follow_undo)
        self.board = self._new_board(opening=len(self._session) == 1)

    @property
    def game(self) -> Game:
        return self._session.game

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def revision(self) -> int:
        return self.board.revision

    @property
    def is_solved(self) -> bool:
        return bool(self.verdict and self.verdict.solved)

    @property
    def is_untried(self) -> bool:
        return len(self.game.moves) == self._first and not self._mistake

    def _after(self, moves: Sequence[Move | str]) -> Game:
        """Returns the step's game after these moves, or its starting position if they are no longer legal."""
        game = self._step.position
        with suppress(IllegalMove):
            for move in moves:
                game.play(move)
            return game
        return self._step.position

    def _new_board(self, opening: bool = False) -> Board:
        return learner_board(self._context, self._session, self._judge.open_hands, opening)

    def routes(self) -> Iterator[Route]:
        if not (self.verdict or self._is_judging):
            yield from self.board.routes(self.redraw)
            yield on(AskHelp, self._give_help, at=self.board.revision)
            if self._mistake and self._mistake.losing_moves:
                yield on(ShowWhy, self._show_refutation, at=self.board.revision)

    def redraw(self) -> None:
        if self._is_drawn:
            self.board.skip_opening()
            self._show(cut=False)
        else:
            self._judge_moves(self._resumed)
            if not self._is_drawn:  # the judge has not answered yet
                self._show(cut=True)

    def _choices_to_resume(self) -> list[str]:
        """Returns the learner's moves that bring a new screen to this state."""
        if self._mistake:
            return list(self._mistake.choices)
        if self._step.coached and not self.verdict:
            return []  # its unfinished game is resumed from the storage
        return learner_moves(self.game, self._first)

    def _judge_moves(self, resumed: Sequence[str] = ()) -> None:
        if self._is_judging:
            return
        if self.board.has_moved(LEARNER):
            self._help, self._mistake = 0, None
        self._is_judging = True
        made, wants_move = self.game.moves[self._first :], bool(self._help or self._step.point)
        job = judging_job(self.lesson, self.index, made, resumed, wants_move)
        self._context.wait_for(job, partial(self._apply, is_new=not resumed), self._take_back)

    def _apply(self, judged: AttemptResult, is_new: bool) -> None:
        for move in judged.replies:
            self.game.play(move)
        self._is_judging, self._next_move = False, judged.next_move
        self.verdict = verdict = judged.verdict
        self._judged_moves = made = self.game.moves[self._first :]
        if self._step.coached:
            self._marks.note_moves(self._step, () if verdict else made)
        if verdict and verdict.solved:
            self._marks.note_solved(self._step)
        elif verdict:
            if is_new:
                self._marks.note_failure(self._step)
            reason = words_of(self.lesson, self._step.wrong) if self._step.wrong else verdict.reason or ""
            losing_moves = (*made[-1:], *verdict.refutation) if verdict.refutation else ()
            self._mistake = _Mistake(reason, made[:-1], losing_moves, learner_moves(self.game, self._first))
        self._show(cut=False)
        self.board.skip_opening()
        if verdict and not verdict.solved:
            self._restart()

    def _take_back(self, problem: Phrase) -> Answer:
        """Undoes the move that could not be judged."""
        self._is_judging = False
        self._put_game(self._after(self._judged_moves), cut=True, is_judged=True)
        return refusal(problem)

    def _follow_undo(self) -> None:
        self.verdict, self._next_move, self.board = None, None, self._new_board()
        self._show(cut=True)

    def _restart(self) -> None:
        self._judged_moves = ()
        self._put_game(self._step.position, cut=False)
        self._judge_moves()

    def _put_game(self, game: Game, cut: bool, is_judged: bool = False) -> None:
        self.verdict, self._help, self._next_move = None, 0, None
        self._session.put(game, self._session.players)
        self.board = self._new_board()
        self._show(cut, is_judged)

    def _give_help(self, _: AskHelp) -> None:
        self._help = min(2, self._help + 1)
        self._marks.note_help(self._step)
        self._judge_moves()

    def _show_refutation(self, _: ShowWhy) -> None:
        """Shows how the last mistake loses the game, and then restarts the step."""
        assert self._mistake
        self._is_refuting = True
        self._put_game(self._after(self._mistake.moves_before), cut=True)
        self._session.put(
            self._after([*self._mistake.moves_before, *self._mistake.losing_moves]), self._session.players
        )
        self.verdict = StepVerdict(False)
        self._show(cut=False)
        self._restart()
        self._is_refuting = False

    def _show(self, cut: bool, is_judged: bool = True) -> None:
        cut, self._is_drawn = cut or not self._is_drawn, True
        may_move = self.board.may_move and is_judged and not (self.verdict or self._is_judging)
        move = self._next_move if may_move else None
        state: LessonState = {**self.board.state(cut=cut), "kind": "lesson", "coach": self._coach(move)}
        state["status"] = "over" if self.is_solved else "your-move" if may_move else "waiting"
        state["pointer"] = pointer(move, self.board.view, both=self._help > 1) if move else None
        state["restore"] = [
            ResumeStep(self.index, self._step.key, self._choices_to_resume()),
            *[AskHelp()] * self._help,
        ]
        if not may_move:
            state["offers"] = {}
        if self._is_refuting:
            state["pace"] = state["pace"] or _REFUTING_PACE
        # "Take from your pile or the stock" would contradict a step that asks for one of them.
        if not (self.game.over or (self._step.coached and may_move)):
            state["prompt"] = ""
        if self.verdict:
            last = state["frames"][-1]
            last["title"] = msg("Well done!") if self.is_solved else msg("Not quite")
            last["hold"] = 0 if self.is_solved else _FAILURE_HOLD_MS
        self._context.show(state)

    def _coach(self, move: Move | None) -> CoachPanel:
        step, view = self._step, self.board.view
        remark: Text | None = None
        if move and self._help:
            remark = (coaching.which_card if self._help == 1 else coaching.whole_move)(move, view)
        elif self._mistake:
            remark = msg("{reason} Try again.", reason=self._mistake.reason)
        elif step.coached and self.board.may_move and not self.verdict:
            remark = coaching.remark(view)
        return {
            "title": title_of(self.lesson),
            "count": subtitle_of(self.lesson, self.index),
            "text": self._praise() if self.is_solved else words_of(self.lesson, step.say),
            "notes": [] if self.is_solved else list(self._judge.notes(view)),
            "solved": self.is_solved,
            "coached": step.coached,
            "remark": remark,
            "mistake": bool(self._mistake and not (move and self._help)),
            "buttons": [self._back, *self._buttons()],
        }

    def _praise(self) -> Text:
        if self._step.done:
            return words_of(self.lesson, self._step.done)
        return (self.verdict and self.verdict.reason) or msg("Well done!")

    def _buttons(self) -> Iterator[Button]:
        if self.is_solved:
            if self._onward:
                yield {**self._onward, "primary": True, "playable": True}
            return
        if self._mistake and self._mistake.losing_moves and not self._help:
            yield {"request": ShowWhy(), "label": msg("Show why")}
        label = msg("Show the move") if self._help else msg("Hint")
        yield {"request": AskHelp(), "label": label, "disabled": self._help > 1}

    def picture(self) -> str:
        return self.board.picture(words_of(self.lesson, self._step.say))

"""The table's Hint button, and the tutor, which warns before a clear mistake."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from hatred_nb.coach.wording import describe, estimate, percent, points
from hatred_nb.engine.choices import distinct_moves, effect
from hatred_nb.engine.game import tags
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Message, Phrase, msg, one_after_another
from hatred_nb.jobs import Job, Task
from hatred_nb.screens.coaching import (
    ChanceInterval,
    HintResult,
    Objection,
    Seats,
    hint_job,
    lesson_button,
    lesson_words,
    objection_job,
)
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Dialog, Route, on
from hatred_nb.screens.table.ending import ASSISTED
from hatred_nb.screens.table.scene import pointer
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import (
    AskHint,
    FollowTutor,
    HintPanel,
    IgnoreTutor,
    PlayMove,
    SetTutor,
    TableState,
)
from hatred_nb.session import COMPILING

T = TypeVar("T")


@dataclass
class _Advice:
    """The coach's advice on one decision. ``stage`` is 1 once the card has been shown, and 2 once the move has."""

    revision: int
    task: Task[Any] | None = None
    tip: HintResult | None = None
    stage: int = 0
    objection: Objection | None = None  # the tutor's objection to the move that it is holding back


class Coach:
    def __init__(self, table: TableScreen) -> None:
        self._table, self._settings = table, table.context.settings
        self._latest = _Advice(-1)
        self._has_missed = False  # the tutor could not check the last move that it was given
        self._is_loaded = False  # only the first job is slow enough to need "thinking" shown before it starts

    @property
    def _advice(self) -> _Advice:
        if self._latest.revision != self._table.board.revision:
            if self._latest.task:
                self._latest.task.cancel()
            self._latest = _Advice(self._table.board.revision)
        if not self._settings.tutor:
            self._latest.objection = None
        return self._latest

    @property
    def _has_choice(self) -> bool:
        return len(distinct_moves(self._table.board.view)) > 1

    @property
    def _seats(self) -> Seats:
        return tags(self._table.board.game).seats

    def routes(self) -> Iterator[Route]:
        board = self._table.board
        yield on(SetTutor, self._set_tutor)
        if board.may_move:
            yield on(AskHint, self._hint, at=board.revision)
            has_coach = self._table.viewer.may_ask(AskHint, self._table.session)
            if has_coach and self._settings.tutor and self._has_choice:
                yield on(PlayMove, self._check_move, at=board.revision)
        if objection := self._advice.objection:
            yield on(FollowTutor, lambda _: self._take_advice(self._advice.stage), at=board.revision)
            yield on(IgnoreTutor, lambda _: board.game.play(objection.judgement.move), at=board.revision)

    def _set_tutor(self, request: SetTutor) -> None:
        self._table.context.storage.put("setting", "tutor", request.value)
        self._settings.change(tutor=request.value)

    def _start_job(
        self, job: Job[T], then: Callable[[T], None], or_else: Callable[[], None] | None = None
    ) -> None:
        if self._advice.task and self._advice.task.is_running:
            return

        def on_progress() -> None:
            (or_else if task.problem and or_else else self._table.update)()

        task = self._advice.task = Task(job, then, on_progress)
        was_loaded, self._is_loaded = self._is_loaded, True
        if not was_loaded:
            self._table.update()
        self._table.context.runner.start(task)
        if was_loaded and task.is_running:
            self._table.update()

    def _hint(self, _: AskHint) -> None:
        if self._advice.tip:
            self._take_advice(2)
        else:
            self._start_job(hint_job(self._table.board.view, self._seats), self._show_hint)

    def _show_hint(self, tip: HintResult) -> None:
        self._advice.tip = tip
        self._take_advice(1)

    def _take_advice(self, stage: int) -> None:
        self._advice.stage, self._advice.objection = stage, None
        if self._has_choice:
            self._table.session.mark_assisted()
        else:
            self._table.update()

    def _check_move(self, request: PlayMove) -> None:
        """Asks the tutor before playing the move, so that taking it back reveals no card."""
        board, move = self._table.board, Move.from_text(request.move)

        def decide(objection: Objection | None) -> None:
            self._has_missed = False
            if objection is None:
                return board.game.play(move)
            self._advice.objection, self._advice.tip = objection, objection.tip
            return self._table.update()

        def play_unchecked() -> None:
            self._has_missed = True
            board.game.play(move)

        if board.game.is_legal(move):
            self._start_job(objection_job(board.view, move, self._seats), decide, play_unchecked)
        else:
            board.game.play(move)  # this raises IllegalMove with the reason

    def draw(self, state: TableState) -> None:
        board, advice, side = self._table.board, self._advice, state["side"]
        label = msg("Show the move") if advice.stage == 1 else msg("Hint")
        # The Hint button stays enabled while the coach thinks, or it would lose the keyboard's focus.
        side["main"].append(
            {"request": AskHint(), "label": label, "icon": "hint", "disabled": not board.may_move}
        )
        side["settings"].append(
            {
                "request": SetTutor(False),
                "label": msg("Tutor: warn me of mistakes"),
                "value": self._settings.tutor,
            }
        )
        side["note"] = ASSISTED if board.game.assisted else None
        state["restore"] += [AskHint()] * advice.stage
        if advice.objection:
            state["restore"].append(PlayMove(str(advice.objection.judgement.move)))
        if advice.task and advice.task.is_running:
            state["status"], state["offers"] = "waiting", {}
            state["prompt"] = COMPILING if advice.task.is_compiling else msg("The coach is thinking…")
        elif advice.task and advice.task.problem:
            state["prompt"] = advice.task.problem
        elif advice.objection:
            state["dialog"] = _tutor_dialog(advice.objection)
        elif advice.tip and advice.stage:
            state["pointer"] = pointer(advice.tip.move, board.view, both=advice.stage == 2)
            state["prompt"] = msg("Look where the arrow points. Ask again to see the whole move.")
            if advice.stage == 2:
                state["prompt"] = msg("Hint: “{move}”.", move=describe(advice.tip.move, board.view))
                state["hint"] = _hint_panel(advice.tip, board.view, self._table.context)
        elif self._has_missed and self._settings.tutor and board.may_move:
            state["prompt"] = one_after_another(
                [msg("The tutor is unavailable, so moves go unchecked."), state["prompt"]]
            )


def _hint_panel(tip: HintResult, view: View, context: Context) -> HintPanel:
    basis = msg("The chances allow for a weaker opponent. The moves are compared as against an equal.")
    title = msg("Your chances of winning, with the margin of error")
    return {
        "title": describe(tip.move, view),
        "text": tip.reason,
        "rowsTitle": one_after_another([basis, title]) if tip.is_handicapped else title,
        "rows": [
            {
                "label": describe(move, view),
                "figure": _figure(chance),
                "range": msg("{low} to {high}", low=percent(chance.low), high=percent(chance.high)),
                "bar": chance,
            }
            for move, chance in tip.chances.items()
        ],
        "others": msg("The other moves"),
        "lesson": lesson_button(tip.lesson, context),
        "notes": list(filter(None, [lesson_words(tip.lesson, context)])),
    }


def _objection_text(objection: Objection) -> Message:
    """Returns the tutor's warning. It quotes the hint's chances, so that the two agree."""
    judgement, tip = objection
    view = judgement.view
    names = {"move": describe(judgement.move, view), "best": describe(tip.move, view), "reason": tip.reason}
    if tip.is_handicapped:
        text = N_("You chose “{move}”. Against an equal, “{best}” is better by about {loss}. {reason}")
        return msg(text, loss=points(judgement.loss), **names)
    (chosen,) = (move for move in tip.chances if effect(view, move) == effect(view, judgement.move))
    return msg(
        "You chose “{move}”. With “{best}” your chances are {more}, not {less}. {reason}",
        more=_figure(tip.chances[tip.move]),
        less=_figure(tip.chances[chosen]),
        **names,
    )


def _figure(chance: ChanceInterval) -> Phrase:
    return estimate(chance.chance, chance.low, chance.high)


def _tutor_dialog(objection: Objection) -> Dialog:
    return {
        "title": msg("There is a better move"),
        "text": _objection_text(objection),
        "buttons": [
            {"request": FollowTutor(), "label": msg("Take it back"), "primary": True},
            {"request": AskHint(), "label": msg("Show the better move")},
            {"request": IgnoreTutor(), "label": msg("Play it anyway"), "playable": True},
        ],
        "escape": FollowTutor(),
        "aside": True,
    }

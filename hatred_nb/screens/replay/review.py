"""The review beside a replay: the chances, the list of mistakes, and retrying a mistake."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from hatred_nb.coach.summary import share_in_words
from hatred_nb.coach.wording import describe, percent, points
from hatred_nb.engine.choices import effect
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import Phrase, msg, one_after_another
from hatred_nb.jobs import Runner, Task
from hatred_nb.screens.coaching import (
    MoveResult,
    ReviewResult,
    Seats,
    lesson_button,
    lesson_words,
    review_job,
    verdict_job,
)
from hatred_nb.screens.protocol import Button, Request, Route, on
from hatred_nb.screens.replay.playback import Playback
from hatred_nb.screens.replay.state import Curve, ReplayState, ReviewFindings, SeeAs, ShowBetterMove, TryAgain
from hatred_nb.screens.table.board import explanation
from hatred_nb.screens.table.scene import offers, pointer
from hatred_nb.screens.table.state import Explain, PlayMove
from hatred_nb.session import COMPILING
from hatred_nb.signals import Signal


class Attempt:
    """A retry of one mistake, until the replay moves elsewhere. ``found`` is the good move, once it is played or shown."""

    def __init__(
        self, playback: Playback, mistake: MoveResult, seats: Seats, redraw: Callable[[], None]
    ) -> None:
        self._playback, self._mistake, self._view, self._redraw = playback, mistake, mistake.view, redraw
        self._seats, self._revision = seats, playback.revision
        self.found: Move | None = None
        self._remark: Phrase = msg(
            "In the game you chose “{move}”. Find a better move.", move=describe(mistake.move, self._view)
        )
        self._task: Task[MoveResult] | None = None
        self._last: list[Request] = []  # the request of the latest try, for restoring the page

    @property
    def _is_judging(self) -> bool:
        return bool(self._task and self._task.is_running)

    def routes(self) -> Iterator[Route]:
        if not (self.found or self._is_judging):
            playback = self._playback
            yield on(PlayMove, self._judge, at=self._revision)
            yield on(
                Explain, lambda asked: explanation(asked, playback.position(), self._view), at=self._revision
            )
            yield on(ShowBetterMove, self._give_up, at=self._revision)

    def _is(self, move: Move, other: Move) -> bool:
        return effect(self._view, move) == effect(self._view, other)

    def _why(self) -> Iterator[Phrase]:
        return filter(
            None, [self._mistake.reason, lesson_words(self._mistake.lesson, self._playback.context)]
        )

    def _judge(self, request: PlayMove) -> None:
        game, mistake = self._playback.position(), self._mistake
        game.play(request.move)
        move, self._last = game.moves[-1], [request]
        if self._is(move, mistake.best):
            praise = msg("Yes, that is the best move: it saves about {loss}.", loss=points(mistake.loss))
            self._say(one_after_another([praise, *self._why()]), move)
        elif self._is(move, mistake.move):
            self._say(msg("That is the move you made in the game. Try another."))
        else:
            self._task = Task(verdict_job(self._view, move, self._seats), self._on_result, self._redraw)
            self._playback.context.runner.start(self._task)
            if self._is_judging:
                self._redraw()

    def _on_result(self, judged: MoveResult) -> None:
        """Accepts any move that the coach does not rate as a mistake."""
        if judged.is_mistake:
            self._say(msg("That move costs about {loss} too. Try another.", loss=points(judged.loss)))
        else:
            best = describe(self._mistake.best, self._view)
            self._say(
                msg("Good: trial games do not show it to be worse than “{best}”.", best=best), judged.move
            )

    def _give_up(self, request: ShowBetterMove) -> None:
        best, self._last = self._mistake.best, [request]
        answer = msg("The better move was “{best}”.", best=describe(best, self._view))
        self._say(one_after_another([answer, *self._why()]), best)

    def _say(self, remark: Phrase, found: Move | None = None) -> None:
        if self._revision != self._playback.revision:  # the replay moved on while the coach was judging
            return
        self._remark, self.found = remark, found
        # In an unfinished game the move is only pointed at, since making it could turn up a hidden card.
        if found and self._playback.is_over:
            self._playback.try_move(found)
        self._redraw()

    def draw(self, state: ReplayState) -> None:
        state["restore"] += [TryAgain(self._playback.move), *self._last]
        state["prompt"] = (self._task and self._task.problem) or self._remark
        for frame in state["frames"]:
            frame["title"] = msg("Turn {turn}", turn=self._view.turns)
        if self._is_judging:
            state["status"], state["prompt"] = "waiting", msg("The coach is thinking…")
        elif not self.found:
            state["status"], state["offers"] = (
                "your-move",
                offers(self._view, self._playback.context.settings.lang),
            )
        elif not self._playback.is_over:
            state["pointer"] = pointer(self.found, self._view, both=True)


class Reviews:
    """The reviews of one game by seat, which are made one at a time. A game's ending and its replay share them."""

    def __init__(self, game: Game, runner: Runner, found: Iterable[ReviewResult] = ()) -> None:
        self.game, self._runner = game.copy(), runner
        self.found = {findings.seat: findings for findings in found}
        self.changed = Signal()  # emitted when the task reports progress or ends
        self._seat: int | None = None
        self._task: Task[ReviewResult] | None = None

    def task_for(self, seat: int) -> Task[ReviewResult] | None:
        return self._task if seat == self._seat else None

    def start(self, seat: int) -> None:
        """Starts this seat's review, unless it is done or has been started."""
        if seat not in self.found and seat != self._seat:
            self.stop()
            self._seat, self._task = (
                seat,
                Task(review_job(self.game, seat), self._on_result, self.changed.emit),
            )
            self._runner.start(self._task)

    def stop(self) -> None:
        task, self._seat, self._task = self._task, None, None
        if task:
            task.cancel()

    def _on_result(self, findings: ReviewResult) -> None:
        self.found[findings.seat] = findings
        self.changed.emit()


class ReviewPane:
    """Shows the review of the first of ``seats``, or of another one when the viewer switches to that seat."""

    def __init__(
        self,
        playback: Playback,
        seats: Sequence[int],
        onward: Sequence[Button],
        reviews: Reviews,
        redraw: Callable[[], None],
    ) -> None:
        self._playback, self._seats, self._onward, self._redraw = playback, seats, onward, redraw
        self._seat, self._reviews = seats[0], reviews
        self._retry_revision: int | None = None  # the replay's revision when a retry was asked for
        self._attempt: Attempt | None = None
        reviews.changed.connect(redraw)

    def start(self) -> None:
        self._reviews.start(self._seat)

    def close(self) -> None:
        self._reviews.changed.disconnect(self._redraw)
        self._reviews.stop()

    @property
    def _task(self) -> Task[ReviewResult] | None:
        return self._reviews.task_for(self._seat)

    def routes(self) -> Iterator[Route]:
        yield on(TryAgain, lambda request: self.try_again(request.value))
        if self._attempt and self.is_retrying:
            yield from self._attempt.routes()

    def try_again(self, move: int) -> None:
        """Starts a retry of the mistake at this move, as soon as the review is ready."""
        findings = self._reviews.found.get(self._seat)
        if findings is None or move in findings.mistakes:
            self._playback.go(move, self._seat)
            self._retry_revision, self._attempt = self._playback.revision, None
            self._redraw()

    @property
    def is_retrying(self) -> bool:
        return self._retry_revision == self._playback.revision

    def draw(self, state: ReplayState) -> None:
        side = self._playback.seat
        if isinstance(side, int) and side in self._seats and side != self._seat:
            self._seat = side
        if side != self._seat:
            state["restore"].insert(-2, SeeAs(self._seat))  # restoring this seat first selects its review
        name = self._playback.player_names.names[self._seat]
        title = msg("Review: {name}", name=name) if len(self._seats) > 1 else msg("Review")
        findings = self._reviews.found.get(self._seat)
        if findings is None:
            state["status"] = "waiting"
            state["review"] = {
                "title": title,
                "text": self._status_text(),
                "progress": self._task.progress if self._task else 0,
            }
            return
        state["review"] = {"title": title, "text": findings.headline, "findings": self._listed(findings)}
        state["curve"] = self._curve(findings)
        if self.is_retrying and (mistake := findings.mistakes.get(self._playback.move)):
            self._attempt = self._attempt or Attempt(self._playback, mistake, findings.seats, self._redraw)
            self._attempt.draw(state)
            state["aids"] = self._aids(self._attempt, findings)

    def _status_text(self) -> Phrase:
        if self._task and (self._task.problem or self._task.is_compiling):
            return self._task.problem or COMPILING
        return msg("Working: {done}", done=percent(self._task.progress if self._task else 0))

    def _curve(self, findings: ReviewResult) -> Curve:
        playback = self._playback
        chance = percent(findings.chances[playback.move])
        return {
            "title": msg("Your winning chances: {chance}", chance=chance)
            if findings.seat in (playback.seat, playback.player_names.you)
            else msg(
                "Winning chances ({name}): {chance}",
                name=playback.player_names.names[findings.seat],
                chance=chance,
            ),
            "chances": [round(chance, 3) for chance in findings.chances],
            "levels": [(level, percent(level)) for level in (0, findings.start, 1)],
            "marks": list(findings.mistakes),
        }

    def _listed(self, findings: ReviewResult) -> ReviewFindings:
        context = self._playback.context
        onward = [
            msg("These mistakes suggest what to learn next."),
            lesson_words(findings.lesson, context),
        ]
        return {
            "sharesTitle": msg("Which mattered more"),
            "shares": [
                {"label": share.label, "value": share.percents / 100, "figure": share_in_words(share)}
                for share in findings.shares
            ],
            "mistakesTitle": msg("The moves that cost most. Choose one to try it again."),
            "mistakes": [
                {
                    "request": TryAgain(index),
                    "label": msg(
                        "Turn {turn}: {loss} lost", turn=judged.view.turns, loss=points(judged.loss)
                    ),
                    "detail": msg("You chose “{move}”.", move=describe(judged.move, judged.view)),
                    "current": self._playback.move == index,
                }
                for index, judged in findings.mistakes.items()
            ],
            "detailsTitle": msg("In more detail"),
            "details": [findings.summary, findings.assumes],
            "onward": one_after_another(filter(None, onward)) if findings.lesson else None,
            "lesson": lesson_button(findings.lesson, context),
        }

    def _aids(self, attempt: Attempt, findings: ReviewResult) -> list[Button]:
        order = list(findings.mistakes)
        buttons = (
            [] if attempt.found else [Button(request=ShowBetterMove(), label=msg("Show the better move"))]
        )
        for later in order[order.index(self._playback.move) + 1 :][:1]:
            buttons.append(
                Button(
                    request=TryAgain(later),
                    label=msg("Next mistake"),
                    primary=bool(attempt.found),
                    leadsOn=True,
                )
            )
        lesson = findings.mistakes[self._playback.move].lesson if attempt.found else None
        return [*buttons, *filter(None, [lesson_button(lesson, self._playback.context)]), *self._onward]

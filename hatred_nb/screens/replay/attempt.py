"""A second try at a decision that went wrong, and what the coach says of it."""

from collections.abc import Callable, Iterator

from hatred_nb.coach.wording import describe, points
from hatred_nb.engine.choices import effect
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import Phrase, msg, one_after_another
from hatred_nb.jobs import Task
from hatred_nb.screens.coaching import Judgement, Seats, judgement_job
from hatred_nb.screens.lesson_links import lesson_words
from hatred_nb.screens.protocol import Request
from hatred_nb.screens.replay.playback import Playback
from hatred_nb.screens.replay.requests import ShowBetterMove, TryAgain
from hatred_nb.screens.replay.state import ReplayState
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.table.felt import explanation
from hatred_nb.screens.table.offers import offers, pointer
from hatred_nb.screens.table.requests import Explain, PlayMove


class Attempt:
    """It lasts until the playback goes elsewhere. ``found`` is the good move, once it is made or asked for."""

    def __init__(
        self, playback: Playback, mistake: Judgement, seats: Seats, redraw: Callable[[], None]
    ) -> None:
        self._playback, self._mistake, self._view, self._redraw = playback, mistake, mistake.view, redraw
        self._seats, self._revision = seats, playback.revision
        self.found: Move | None = None
        self._remark: Phrase = msg(
            "In the game you chose “{move}”. Find a better move.", move=describe(mistake.move, self._view)
        )
        self._task: Task[Judgement] | None = None
        self._last: list[Request] = []  # the try that the remark is about

    @property
    def is_on_screen(self) -> bool:
        return self._revision == self._playback.revision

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
            self._task = Task(judgement_job(self._view, move, self._seats), self._hear, self._redraw)
            self._playback.context.runner.start(self._task)
            if self._is_judging:
                self._redraw()

    def _hear(self, judged: Judgement) -> None:
        """A move that the coach cannot fault is let pass."""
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
        if not self.is_on_screen:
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

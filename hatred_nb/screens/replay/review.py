"""The coach's review beside a replay, in which each mistake can be tried again."""

from collections.abc import Callable, Iterator, Sequence

from hatred_nb.coach.wording import describe, percent, points, signed
from hatred_nb.i18n import Phrase, msg, one_after_another
from hatred_nb.jobs import Task
from hatred_nb.screens.coaching import Findings, review_job
from hatred_nb.screens.elements import Button
from hatred_nb.screens.lesson_links import lesson_button, lesson_words
from hatred_nb.screens.replay.attempt import Attempt
from hatred_nb.screens.replay.playback import Playback
from hatred_nb.screens.replay.requests import SeeAs, ShowBetterMove, TryAgain
from hatred_nb.screens.replay.state import Curve, ReplayState, ReviewFindings
from hatred_nb.screens.routes import Route, on
from hatred_nb.session import COMPILING

_THE_REST = msg(
    "The bars need not add up to the result: the others’ play counts too, and one game cannot measure it."
)


class Review:
    """Reviews the first of ``seats``, or another of them once the viewer takes its side."""

    def __init__(
        self,
        playback: Playback,
        seats: Sequence[int],
        onward: Sequence[Button],
        findings: Findings | None,
        redraw: Callable[[], None],
    ) -> None:
        self._playback, self._seats, self._onward, self._redraw = playback, seats, onward, redraw
        self._seat = seats[0]
        self._findings = {findings.seat: findings} if findings else {}
        self._task: Task[Findings] | None = None
        self._attempt: Attempt | None = None

    def start(self) -> None:
        """Have the work done, unless it is done or under way."""
        if self._seat not in self._findings and not self._task:
            self._task = Task(review_job(self._playback.game, self._seat), self._hear, self._redraw)
            self._playback.context.runner.start(self._task)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def _hear(self, findings: Findings) -> None:
        self._findings[findings.seat] = findings
        self._redraw()

    def routes(self) -> Iterator[Route]:
        yield on(TryAgain, self._try_again)
        if self._attempt and self._attempt.is_on_screen:
            yield from self._attempt.routes()

    def _try_again(self, request: TryAgain) -> None:
        findings = self._findings.get(self._seat)
        if findings and request.value in findings.mistakes:
            self._playback.go(request.value, self._seat)
            self._attempt = Attempt(
                self._playback, findings.mistakes[request.value], findings.seats, self._redraw
            )
            self._redraw()

    def draw(self, state: ReplayState) -> None:
        side = self._playback.seat
        if isinstance(side, int) and side in self._seats and side != self._seat:
            self.stop()
            self._seat = side
        if side != self._seat:
            state["restore"].insert(-2, SeeAs(self._seat))  # which chooses whose review it is
        name = self._playback.cast.names[self._seat]
        title = msg("Review: {name}", name=name) if len(self._seats) > 1 else msg("Review")
        findings = self._findings.get(self._seat)
        if findings is None:
            state["status"] = "waiting"
            state["prompt"] = self._news()  # on a phone the panel is out of sight
            state["review"] = {
                "title": title,
                "text": self._news(),
                "progress": self._task.progress if self._task else 0,
            }
            return
        state["review"] = {"title": title, "text": findings.summary, "findings": self._listed(findings)}
        state["curve"] = self._curve(findings)
        if self._attempt and self._attempt.is_on_screen:
            self._attempt.draw(state)
            state["aids"] = self._aids(self._attempt, findings)

    def _news(self) -> Phrase:
        if self._task and (self._task.problem or self._task.is_compiling):
            return self._task.problem or COMPILING
        return msg("Working: {done}", done=percent(self._task.progress if self._task else 0))

    def _curve(self, findings: Findings) -> Curve:
        playback = self._playback
        chance = percent(findings.chances[playback.move])
        return {
            "title": msg("Your winning chances: {chance}", chance=chance)
            if playback.seat == findings.seat
            else msg(
                "Winning chances ({name}): {chance}", name=playback.cast.names[findings.seat], chance=chance
            ),
            "chances": [round(chance, 3) for chance in findings.chances],
            "levels": [(level, percent(level)) for level in (0, findings.start, 1)],
            "marks": list(findings.mistakes),
        }

    def _listed(self, findings: Findings) -> ReviewFindings:
        shares = [(msg("The cards"), findings.luck), (msg("Your play"), findings.play)]
        context = self._playback.context
        onward = [
            msg("These mistakes suggest what to learn next."),
            lesson_words(findings.lesson, context),
        ]
        return {
            "sharesTitle": msg("What changed your chances, in percentage points"),
            "shares": [
                {"label": label, "value": value, "figure": signed(value)}
                for label, value in shares
                if value is not None
            ],
            "mistakesTitle": msg("The moves that cost most. Click one to try it again."),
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
            "note": one_after_another([findings.assumes, *[_THE_REST] * (findings.luck is not None)]),
            "onward": one_after_another(filter(None, onward)) if findings.lesson else None,
            "lesson": lesson_button(findings.lesson, context),
        }

    def _aids(self, attempt: Attempt, findings: Findings) -> list[Button]:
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

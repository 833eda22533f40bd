"""A playback with the coach's review beside it, in which each mistake can be tried again."""

import time
from collections.abc import Generator, Mapping, Sequence

from hatred_nb.bots.search import prepare
from hatred_nb.coach.reviews import Review, reviewing
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.wording import describe, percent, points, signed
from hatred_nb.engine.game import Game, Moment, moments
from hatred_nb.i18n import Phrase, msg
from hatred_nb.screens.replay.attempt import Attempt
from hatred_nb.screens.table.narration import Cast
from hatred_nb.screens.table.offers import attempted_move, offers, pointer
from hatred_nb.session import COMPILING, why_not
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import Felt
from hatred_nb.widgets.playback import Playback

_STEP_SECONDS = 0.25  # of work between messages, so that the page can be answered meanwhile


class Study(Playback):
    """Reviews the first of ``seats``, or another of them once the viewer takes its side.

    The page asks for the work a step at a time. ``playing_on`` is the label of the felt's "play-on" action.
    """

    def __init__(
        self,
        felt: Felt,
        game: Game,
        cast: Cast,
        seats: Sequence[int],
        exits: Mapping[str, Phrase] | None = None,
        playing_on: Phrase | None = None,
    ) -> None:
        super().__init__(felt, game, cast, exits)
        self._seats, self._playing_on = seats, playing_on
        self.seat = self._reviewed = seats[0]
        self.reviews: dict[int, Review] = {}
        self._work: Generator[float, None, Review] | None = None
        self._done, self._is_compiling = 0.0, False
        self.attempt: Attempt | None = None

    def go(self, move: object, seat: object) -> None:
        side = self.checked_seat(seat)
        if isinstance(side, int) and side in self._seats and side != self._reviewed:
            self._reviewed, self._work, self._done = side, None, 0.0
        self.attempt = None
        self.felt._revision += 1
        super().go(move, seat)

    def actions(self) -> Mapping[str, Action]:
        return {
            **super().actions(),
            "work": self._on_work,
            "try": self._on_try,
            "move": self._on_move,
            "why": self._on_why,
            "answer": self._on_answer,
        }

    def _on_work(self, _: Json) -> None:
        if self._reviewed in self.reviews:
            return
        prepare(self.game.rules, self._on_compile)
        self._is_compiling = False
        work, self._work = self._work or reviewing(self.game, self._reviewed), None
        until = time.monotonic() + _STEP_SECONDS
        try:
            while time.monotonic() < until:
                self._done = next(work)
            self._work = work
        except StopIteration as finished:
            self.reviews[self._reviewed] = finished.value
        self.show()

    def _on_compile(self) -> None:
        self._is_compiling = True
        self.show()

    def _on_try(self, request: Json) -> None:
        review, index = self.reviews.get(self._reviewed), request.get("value")
        if review and isinstance(index, int) and index in review.mistakes:
            self.move, self.seat, self.attempt = index, review.seat, Attempt(index, review.verdicts[index])
            self.felt._revision += 1
            self.show()
            self.on_change()

    def _open_attempt(self, request: Json) -> Attempt | None:
        is_open = self.attempt and not self.attempt.found and request.get("revision") == self.felt._revision
        return self.attempt if is_open else None

    def position(self) -> Game:
        game = super().position()
        if self.attempt and self.attempt.found:
            game.play(self.attempt.found)
        return game

    def _on_move(self, request: Json) -> None:
        if attempt := self._open_attempt(request):
            game = self.position()
            game.play(str(request.get("move")))
            attempt.judge(game.moves[-1])
            self._after_attempt()

    def _on_answer(self, request: Json) -> None:
        if attempt := self._open_attempt(request):
            attempt.give_up()
            self._after_attempt()

    def _after_attempt(self) -> None:
        self.felt._revision += 1
        self.show(stepping=self._shows_found)

    def _on_why(self, request: Json) -> Json | None:
        if not (attempt := self._open_attempt(request)):
            return None
        move = attempted_move(str(request.get("zone")), str(request.get("onto")), attempt.view)
        return {"notice": self.felt._say(why_not(self.position(), move)), "refused": True}

    @property
    def _shows_found(self) -> bool:
        """In an unfinished game the move is only pointed at, since making it could turn up a hidden card."""
        return bool(self.attempt and self.attempt.found and self.game.over)

    def _path(self) -> tuple[Moment, Moment]:
        if self._shows_found:
            return self.moments[self.move], moments(self.position())[-1]
        return super()._path()

    @property
    def _near(self) -> int:
        return self.seat if isinstance(self.seat, int) else self._reviewed

    def _turn(self) -> int:
        return self.attempt.view.turns if self.attempt else super()._turn()

    def _state(self) -> Json:
        state, review, attempt = super()._state(), self.reviews.get(self._reviewed), self.attempt
        if review is None:
            return state | {"status": "waiting", "next": {"do": "work"}, "review": self._progress()}
        state["review"] = self._findings(review)
        if attempt:
            state["prompt"] = self.felt._say(attempt.remark)
            state["aids"] = self._aids(attempt, review)
            if not attempt.found:
                state |= {"status": "your-move", "offers": offers(attempt.view, self.felt.lang)}
            elif not self._shows_found:
                state["pointer"] = pointer(attempt.found, attempt.view, both=True)
        return state

    def _title(self) -> str:
        name = self.cast.names[self._reviewed]
        return self.felt._say(msg("Review: {name}", name=name) if len(self._seats) > 1 else msg("Review"))

    def _progress(self) -> Json:
        text = COMPILING if self._is_compiling else msg("Working: {done}", done=percent(self._done))
        return {"title": self._title(), "text": self.felt._say(text), "progress": self._done}

    def _findings(self, review: Review) -> Json:
        say = self.felt._say
        shares = [
            (msg("The cards"), review.luck),
            (msg("Your play"), review.play),
            (msg("The other side’s play, and error"), review.opponents),
        ]
        return {
            "title": self._title(),
            "text": say(review._summary),
            "curve": {
                "title": say(self._caption(review)),
                "chances": [round(chance, 3) for chance in review.chances],
                "levels": [[level, say(percent(level))] for level in (0, review.start, 1)],
                "marks": list(review.mistakes),
            },
            "note": say(coaching(self.game.rules).assumes),
            "sharesTitle": say(msg("What changed your chances, in percentage points")),
            "shares": [
                {
                    "label": say(label),
                    "value": value,
                    "figure": say(signed(value)),
                }
                for label, value in shares
                if value is not None
            ],
            "mistakesTitle": say(msg("The moves that cost most. Click one to try it again.")),
            "mistakes": [self._mistake(review, index) for index in review.mistakes],
        }

    def _caption(self, review: Review) -> Phrase:
        chance = percent(review.chances[self.move])
        if self.seat == review.seat:
            return msg("Your winning chances: {chance}", chance=chance)
        return msg("Winning chances ({name}): {chance}", name=self.cast.names[review.seat], chance=chance)

    def _mistake(self, review: Review, index: int) -> Json:
        judged = review.verdicts[index]
        return self.felt._button(
            "try",
            msg("Turn {turn}: {loss} lost", turn=judged.view.turns, loss=points(judged.loss)),
            value=index,
            detail=self.felt._say(msg("You chose “{move}”.", move=describe(judged.move, judged.view))),
            current=self.move == index,
        )

    def _aids(self, attempt: Attempt, review: Review) -> list[Json]:
        button = self.felt._button
        later = review.mistakes[review.mistakes.index(attempt.index) + 1 :]
        buttons = [] if attempt.found else [button("answer", msg("Show the better move"))]
        if later:
            buttons.append(
                button("try", msg("Next mistake"), value=later[0], primary=bool(attempt.found), leadsOn=True)
            )
        if self._playing_on:
            buttons.append(button("play-on", self._playing_on))
        return buttons

"""The replay screen, with its slider and its step buttons."""

from collections.abc import Callable, Iterator, Sequence

from hatred_nb.engine.house_rules import missing_functions
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Setting, on
from hatred_nb.screens.replay.playback import ALL, Playback
from hatred_nb.screens.replay.review import ReviewPane, Reviews
from hatred_nb.screens.replay.state import GoToMove, Proposal, ReplayControls, ReplayState, SeeAs, StepLabels
from hatred_nb.screens.table.board import felt_state
from hatred_nb.screens.table.scene import side_piles_dialog
from hatred_nb.screens.table.state import ExpectMoves, ShowSidePiles
from hatred_nb.signals import Signal

_STEPS = StepLabels(
    first=msg("To the start"), back=msg("Back"), forward=msg("Forward"), last=msg("To the end")
)


class ReplayScreen:
    """Shows a replay. With ``reviews`` it adds those of the ``reviewing`` seats, and ``onward`` buttons at each mistake.

    ``opened_by`` are the requests that open it, which a page sends again after a reconnect.
    """

    def __init__(
        self,
        playback: Playback,
        exits: Sequence[Button] = (),
        *,
        reviewing: Sequence[int] = (),
        onward: Sequence[Button] = (),
        reviews: Reviews | None = None,
        proposal: Callable[[], Proposal | None] = lambda: None,
        opened_by: Sequence[Request] = (),
    ) -> None:
        self._opened_by, self._proposal = opened_by, proposal
        self.playback, self._context, self._exits = playback, playback.context, list(exits)
        self.drawn = Signal()
        self._review = ReviewPane(playback, reviewing, onward, reviews, self.redraw) if reviews else None

    @property
    def is_review(self) -> bool:
        return self._review is not None

    @property
    def is_retrying(self) -> bool:
        return bool(self._review and self._review.is_retrying)

    def close(self) -> None:
        if self._review:
            self._review.close()

    def go(self, move: object, seat: object) -> None:
        self.playback.go(move, seat)
        self.redraw()

    def try_again(self, move: int) -> None:
        if self._review:
            self._review.try_again(move)

    def routes(self) -> Iterator[Route]:
        playback = self.playback
        yield on(GoToMove, lambda request: self.go(request.value, playback.seat))
        yield on(ShowSidePiles, self._spread_sides)
        if playback.is_over:
            yield on(SeeAs, lambda request: self.go(playback.move, request.value))
        if self._review:
            yield from self._review.routes()

    def _spread_sides(self, _: ShowSidePiles) -> Answer:
        playback = self.playback
        return Answer(
            dialog=side_piles_dialog(
                playback.view, playback.player_names, playback.near, self._context.settings.lang
            )
        )

    def redraw(self) -> None:
        playback = self.playback
        state: ReplayState = {
            **felt_state(playback.frames(), playback.revision, self._context.settings.pace, cut=True),
            "kind": "replay",
            "replay": self._controls(),
            "review": None,
            "curve": None,
            "proposal": self._proposal(),
            "aids": None,
        }
        state["status"], state["prompt"] = "over" if playback.is_over else "waiting", playback.in_words()
        if missing := missing_functions(playback.game.rules.house_rules):
            state["prompt"] = one_after_another([state["prompt"], missing])
        state["restore"] = [
            ExpectMoves(playback.last),
            *self._opened_by,
            SeeAs(playback.seat),
            GoToMove(playback.move),
        ]
        if self._review:
            self._review.draw(state)
        self._context.show(state)
        self.drawn.emit()
        if self._review:
            self._review.start()  # started after drawing, so that the page has something to show meanwhile

    def _controls(self) -> ReplayControls:
        playback = self.playback
        chooser = Setting(
            request=SeeAs(playback.seat),
            label=msg("Seen by"),
            value=playback.seat,
            options=[*enumerate(playback.player_names.names), (ALL, msg("All cards"))],
        )
        return {
            "move": playback.move,
            "last": playback.last,
            "count": msg("Move {move} of {moves}", move=playback.move, moves=playback.last),
            "labels": _STEPS,
            "side": chooser if playback.is_over else None,
            "exits": self._exits,
            "heaps": playback.open_heaps(),
        }

"""Stepping and scrubbing through a game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import traitlets

from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.position import replaced
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.screens.table.narration import Cast, cast_by_names
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import Felt
from hatred_nb.widgets.playback import Playback, Side

if TYPE_CHECKING:
    from hatred_nb.coach.reviews import Review


class Replay(Felt):
    """A game as it stands now, to step through from one ``seat``'s side, or with ``seat="all"`` cards open.

    Given a review in place of a game, it shows the winning chances too, and lets each mistake be tried again.
    ``move`` is how many moves have been made on the screen. It and ``seat`` can be set, observed and
    linked. The page may change sides only in a finished game.
    """

    move = traitlets.Any(0)
    seat = traitlets.Any(0)

    def __init__(
        self, game: "Game | Review", *, seat: Side | None = None, move: int = 0, lang: str | None = None
    ) -> None:
        playback = self._playback = self._playback_of(game)
        move, seat = (
            playback.checked_move(move),
            playback.checked_seat(playback.seat if seat is None else seat),
        )
        super().__init__(lang, pace=1)
        playback.on_change = self._follow
        self.observe(self._on_change, ["move", "seat"])
        playback.go(move, seat)

    def _playback_of(self, game: object) -> Playback:
        if isinstance(game, Game):
            return Playback(self, game, cast_by_names(tags(game).seats, game.rules.players))
        from hatred_nb.coach.reviews import Review  # the coach loads numpy
        from hatred_nb.widgets.study import Study

        if not isinstance(game, Review):
            raise HatredError(
                msg("A replay needs a game or a review, not {value}.", value=quoted(repr(game)))
            )
        names = cast_by_names(tags(game.game).seats, game.game.rules.players).names
        # A review speaks to its seat, so no other may be called "You".
        others = [
            msg("Player {number}", number=seat + 1) if name == msg("You") else name
            for seat, name in enumerate(names)
        ]
        study = Study(
            self, game.game, Cast(replaced(tuple(others), game.seat, msg("You")), game.seat), [game.seat]
        )
        study.reviews[game.seat] = game
        return study

    @traitlets.validate("move")
    def _check_move(self, proposal: Json) -> int:
        return self._playback.checked_move(proposal["value"])

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Json) -> Side:
        return self._playback.checked_seat(proposal["value"])

    def _on_change(self, _: object) -> None:
        if (self.move, self.seat) != (self._playback.move, self._playback.seat):
            self._playback.go(self.move, self.seat)

    def _follow(self) -> None:
        with self.hold_trait_notifications():
            self.move, self.seat = self._playback.move, self._playback.seat

    def _redraw(self) -> None:
        self._playback.show()

    def _actions(self) -> Mapping[str, Action]:
        return self._playback.actions()

    def _picture(self) -> str:
        return self._playback.picture()

"""``hn.Replay``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import traitlets

from hatred_nb.engine.game import Game
from hatred_nb.engine.position import replaced
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.screens.coaching import ReviewResult, review_result
from hatred_nb.screens.context import Settings
from hatred_nb.screens.replay.playback import Playback, Side
from hatred_nb.screens.replay.review import Reviews
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.table.frames import PlayerNames, names_in_saved_game
from hatred_nb.widgets.host import Pace, ScreenWidget

if TYPE_CHECKING:
    from hatred_nb.coach.reviews import Review


class Replay(ScreenWidget):
    """A game as it stands now, to step through from one ``seat``'s side, or with ``seat="all"`` cards open.

    Given a review in place of a game, it shows the winning chances too, and lets each mistake be tried again.
    ``move`` is how many moves have been made on the screen. It and ``seat`` can be set, observed and
    linked. The page may change sides only in a finished game.

    >>> game = hn.simulate("quick", games=1, seed=1).game(0)
    >>> replay = hn.Replay(game, seat="all")
    >>> replay.move = 10  # the page follows
    """

    pace = Pace(1.0)
    move = traitlets.Any(0)
    seat = traitlets.Any(0)

    def __init__(
        self, game: Game | Review, *, seat: Side | None = None, move: int = 0, lang: str | None = None
    ) -> None:
        game, player_names, findings = _game_and_review(game)
        super().__init__(Settings(lang))
        self._playback = Playback(self._connection.context, game, player_names)
        self._playback.go(move, (findings.seat if findings else 0) if seat is None else seat)
        reviews = Reviews(game, self._connection.context.runner, [findings]) if findings else None
        self._screen = ReplayScreen(
            self._playback, reviewing=[findings.seat] if findings else [], reviews=reviews
        )
        self._screen.drawn.connect(self._follow)
        self._connection.open(self._screen)
        self.observe(self._on_change, ["move", "seat"])

    @traitlets.validate("move")
    def _check_move(self, proposal: dict[str, Any]) -> int:
        return self._playback.checked_move(proposal["value"])

    @traitlets.validate("seat")
    def _check_seat(self, proposal: dict[str, Any]) -> Side:
        return self._playback.checked_seat(proposal["value"])

    def _on_change(self, _: object) -> None:
        if (self.move, self.seat) != (self._playback.move, self._playback.seat):
            self._screen.go(self.move, self.seat)

    def _follow(self) -> None:
        with self.hold_trait_notifications():
            self.move, self.seat = self._playback.move, self._playback.seat

    def _picture(self) -> str:
        return self._playback.picture()


def _game_and_review(given: object) -> tuple[Game, PlayerNames, ReviewResult | None]:
    if isinstance(given, Game):
        return given, names_in_saved_game(given), None
    from hatred_nb.coach.reviews import Review  # imported late, since the coach loads numpy

    if not isinstance(given, Review):
        raise HatredError(msg("A replay needs a game or a review, not {value}.", value=quoted(repr(given))))
    # A review calls its own seat "You", so no other seat may have that name.
    names = tuple(
        msg("Player {number}", number=seat + 1) if name == msg("You") else name
        for seat, name in enumerate(names_in_saved_game(given.game).names)
    )
    return given.game, PlayerNames(replaced(names, given.seat, msg("You")), given.seat), review_result(given)

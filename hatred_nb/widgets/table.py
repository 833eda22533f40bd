"""``hn.Table``."""

from __future__ import annotations

from collections.abc import Sequence

import traitlets

from hatred_nb.bots import Bot
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.screens.context import Settings
from hatred_nb.screens.table.controls import table_screen
from hatred_nb.screens.table.viewers import Owner
from hatred_nb.session import HUMAN, Player, Session, against, saved_players, seated
from hatred_nb.widgets.host import Pace, ScreenWidget


class Table(ScreenWidget):
    """A table to play at.

    ``game`` is a Game, or the rules or preset to deal one from. You sit in seat 0 against
    ``opponent``, unless ``seats`` lists each player: "human", a bot's name, or a function
    ``(view, rng)``. With ``seat``, the table always shows that seat, and the others are people unless you
    say otherwise. ``pace`` scales the pauses, and ``auto_forced`` lets forced moves play themselves.
    With ``tutor``, a clear mistake made on the table can be taken back before it has any effect.

    >>> table = hn.Table("quick", opponent="greedy", deal=7)  # show it on the last line of a cell
    >>> table.game.play("A to 1")
    >>> table.game.view(0).centre_ranks
    (1, 0, 0, 0)
    """

    pace = Pace(1.0)
    tutor = traitlets.Bool(False)

    def __init__(
        self,
        game: Game | Rules | str | Bot = "hatred",
        *,
        opponent: Player | None = None,
        seats: Sequence[Player] | None = None,
        seat: int | None = None,
        deal: int | None = None,
        pace: float = 1,
        auto_forced: bool | None = None,
        tutor: bool = False,
        lang: str | None = None,
    ) -> None:
        settings = Settings(lang, pace, tutor)
        if callable(game):
            if opponent is not None or seats is not None:
                raise HatredError(
                    msg('The rules come first, and then the bots, as in hn.Table("quick", opponent=my_bot).')
                )
            game, opponent = "hatred", game
        if opponent is not None and seats is not None:
            raise HatredError(msg("Give an opponent or seats, not both."))
        if not isinstance(game, Game):
            game = Game(game, deal=deal)
        elif deal is not None:
            raise HatredError(msg("That game has already been dealt, so leave out deal=."))
        seat = None if seat is None else whole_number("seat", seat, 0, game.rules.players - 1)
        session = _session_for(game, seats if opponent is None else against(opponent, game, seat or 0), seat)
        if auto_forced is not None:
            session.auto_forced = bool(auto_forced)
        super().__init__(settings)
        self._screen = table_screen(session, Owner(seat), self._connection.context, is_widget=True)
        self._connection.open(self._screen)
        self.observe(
            lambda _: self._screen.close(), "comm"
        )  # ``comm`` changes only when the widget is closed
        session.advance()

    @property
    def game(self) -> Game:
        """The live game: a move played on it appears on the table. After *New game* it is another object."""
        return self._screen.session.game

    @property
    def auto_forced(self) -> bool:
        return self._screen.session.auto_forced

    @auto_forced.setter
    def auto_forced(self, on: bool) -> None:
        self._screen.session.set_auto_forced(bool(on))

    def _picture(self) -> str:
        return self._screen.picture()


def _session_for(game: Game, players: Sequence[Player] | None, seat: int | None) -> Session:
    """Returns the game's session with these players, and creates it if needed. All tables of a game share one."""
    session = Session.of(game)
    if players is None and seat is not None and not (session and seat in session.humans):
        players = [HUMAN] * game.rules.players
    if session is None:
        return Session(game, saved_players(game) or against("greedy", game) if players is None else players)
    if players is not None and seated(players, game.rules.players) != session.seats:
        session.reseat(players)
    return session

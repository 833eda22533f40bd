"""A felt that shows a session's game, and turns the page's clicks into moves."""

from collections.abc import Mapping
from itertools import pairwise

from hatred_nb.engine.game import Game
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Phrase, msg
from hatred_nb.screens.table.frames import Reel
from hatred_nb.screens.table.narration import Cast, cast_of
from hatred_nb.screens.table.offers import attempted_move, offers
from hatred_nb.screens.table.scene import scene, side_piles_dialog
from hatred_nb.session import THINKING, Session, advice, why_not
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.felt import Felt

_LAST_LOOK_MS = 1000  # at the cards just drawn, before the curtain falls


class Board(Felt):
    """Subclasses call ``_sit_at`` to begin, and say what surrounds the felt through ``_surroundings``."""

    @property
    def game(self) -> Game:
        """The live game: a move played on it appears on the table."""
        return self._session.game

    def _sit_at(self, session: Session, cut: bool = True) -> None:
        """Show this session's game. ``cut`` drops the frames that the page has yet to show."""
        self._leave()
        self._session: Session = session
        session.screens.append(self)
        self._show_afresh(cut, opening=cut and len(session) == 1)
        session.advance()

    def _leave(self) -> None:
        if hasattr(self, "_session") and self in self._session.screens:
            self._session.screens.remove(self)

    def close(self) -> None:
        self._leave()
        super().close()

    def _show_afresh(self, cut: bool, opening: bool) -> None:
        humans = self._session.humans
        self._cast = self._name_players()
        self._viewer = humans[0] if len(humans) == 1 else None
        self._near = humans[0] if humans else 0
        self._shown = len(self._session)
        self._opening = opening
        self._revision += 1
        self._publish(cut)

    def _game_rewound(self) -> None:
        self._show_afresh(cut=True, opening=False)

    def _game_moved(self) -> None:
        self._revision += self._shown != len(self._session)
        self._publish()

    def _redraw(self) -> None:
        self._opening = False
        self._publish()

    def _name_players(self) -> Cast:
        return cast_of(self._session.seats)

    def _draw(self, view: View) -> Json:
        return scene(view, self._cast, self._near, self.lang)

    def _reel(self) -> Reel:
        """What has happened since the last message.

        A new game's first two messages both start at the deal, so that a page which first draws the
        second still shows the opening.
        """
        reel = Reel(self._cast, self.lang, self._draw, is_shared=len(self._session.humans) > 1)
        sights = self._session.sights(self._viewer, 0 if self._opening else self._shown - 1)
        if self._opening:
            reel.add(sights[0].view, sights[0])
        else:
            reel.recall(sights[0].view)
        for before, sight in pairwise(sights):
            reel.add(before.view, sight)
        reel.come_to_rest(sights[-1].view)
        self._shown = len(self._session)
        return reel

    @property
    def _may_move(self) -> bool:
        return (
            self._viewer is not None and self._viewer == self.game.to_move and not self._session.waiting_for
        )

    @property
    def _is_curtained(self) -> bool:
        return self.game.to_move in self._session.humans and self._viewer != self.game.to_move

    def _status(self) -> str:
        if self.game.over:
            return "over"
        return (
            "your-move"
            if self.game.to_move in self._session.humans and not self._session.waiting_for
            else "waiting"
        )

    def _publish(self, cut: bool = False) -> None:
        reel = self._reel()
        if self._is_curtained:
            if self._viewer is not None:
                reel.frames[-1]["hold"] = _LAST_LOOK_MS
            self._viewer, self._near = None, self.game.to_move or 0
            reel.still(self.game.view(None))
        opening, self._opening = self._opening, self._opening and cut
        self._send_reel(
            reel,
            cut=cut or opening,
            opening=opening,
            status=self._status(),
            prompt=self._say(self._prompt()),
            offers=offers(self.game.view(self._viewer), self.lang) if self._may_move else {},
            **self._surroundings(),
        )

    def _prompt(self) -> Phrase | str:
        """What the status line says may be done now."""
        if self.game.winner is not None:
            return self._cast.sentence(self.game.winner, N_("You win!"), N_("{name} wins."))
        if self.game.over:
            return msg("It is a draw.")
        if not self._may_move:
            cause = self._session.waiting_for or THINKING
            is_coach = cause is THINKING and self._viewer == self.game.to_move
            return msg("The coach is thinking…") if is_coach else cause
        if self.game.legal_moves[0].kind in ("take", "discard"):
            return msg("Nothing fits. {advice}", advice=advice(self.game))
        return advice(self.game)

    def _surroundings(self) -> Json:
        return {}

    def _actions(self) -> Mapping[str, Action]:
        return {"move": self._on_move, "why": self._on_why, "sides": self._on_sides}

    def _is_current(self, request: Json) -> bool:
        return request.get("revision") == self._revision

    def _on_move(self, request: Json) -> None:
        if self._is_current(request) and self._may_move:
            self.game.play(str(request.get("move")))

    def _on_why(self, request: Json) -> Json | None:
        """Say why a zone that was clicked, or dragged to another, cannot be played."""
        if not (self._is_current(request) and self._may_move):
            return None
        move = attempted_move(
            str(request.get("zone")), str(request.get("onto")), self.game.view(self._viewer)
        )
        return {"notice": self._say(why_not(self.game, move)), "refused": True}

    def _on_sides(self, _: Json) -> Json:
        return {"dialog": side_piles_dialog(self.game.view(None), self._cast, self._near, self.lang)}

    def _picture(self, caption: Phrase | None = None) -> str:
        names = [self._say(name) for name in self._cast.names]
        return view_svg(self.game.view(self._viewer), self.lang, names, self._say(caption or self._prompt()))

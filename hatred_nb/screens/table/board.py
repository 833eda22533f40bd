"""The playing area of a game in progress, which a table and a lesson both have."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.choices import pile_top_fits
from hatred_nb.engine.game import Game, house_rule_refusal, moments
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, msg, one_after_another, say
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Answer, Route, Text, on
from hatred_nb.screens.table.frames import LOG_LINES, Frames, PlayerNames
from hatred_nb.screens.table.scene import attempted_move, offers, scene, side_piles_dialog
from hatred_nb.screens.table.state import (
    Curtain,
    ExpectMoves,
    Explain,
    FeltLabels,
    FeltState,
    LiftCurtain,
    LogLine,
    PlayMove,
    Scene,
    ShowSidePiles,
)
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import COMPILING, THINKING, Session, advice, refusal_reason

_LABELS = FeltLabels(
    end=msg("End turn"),
    sides=msg("Side piles"),
    showSides=msg("See all side piles"),
    chooseRank=msg("Which rank does it stand for?"),
    discard=msg("Put the card on this side pile and end your turn?"),
    playable=msg("can be played now"),
    cancel=msg("Cancel"),
    close=msg("Close"),
    copy=msg("Copy"),
    copied=msg("Copied"),
    send=msg("Send…"),
    silent=msg("No answer yet: Python may be busy."),
    table=msg("Card table"),
    tooOld=msg(
        "This browser is too old to lay the table out well. It needs iOS 16.2, Chrome 111 or Firefox 121."
    ),
)


def felt_state(frames: Frames, revision: int, pace: float, *, cut: bool) -> FeltState:
    """Returns a state with these frames, and with no prompt and nothing to click."""
    return FeltState(
        revision=revision,
        pace=pace,
        labels=_LABELS,
        frames=frames.items,
        log=frames.log,
        cut=cut,
        opening=False,
        status="waiting",
        prompt="",
        offers={},
        pointer=None,
        dialog=None,
        curtain=None,
        restore=[],
    )


def explanation(request: Explain, game: Game, view: View) -> Answer:
    return Answer(refusal_reason(game, attempted_move(request.zone, request.onto or "", view)), refused=True)


class Board:
    """Draws a session's game for one viewer, and handles that viewer's moves.

    It animates the moves made since it was created, so a new one is needed when the game is replaced or undone.
    """

    def __init__(
        self,
        context: Context,
        session: Session,
        viewer: Viewer,
        player_names: PlayerNames,
        *,
        opening: bool = False,
        open_hands: Callable[[View], Mapping[int, Cards]] = lambda view: {},
    ) -> None:
        self._context, self._session, self._open_hands = context, session, open_hands
        self.player_names, self.seats = player_names, viewer.seats(session)
        self.seat = self.seats[0] if len(self.seats) == 1 else None  # the seat whose hand is open
        self.revision = next(context.revisions)
        self._near = self.seats[0] if self.seats else 0
        self._shown = len(session)
        self._opening = opening
        self._log: tuple[str, list[LogLine]] | None = None  # the last log that was sent, with its language

    @property
    def game(self) -> Game:
        return self._session.game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def winner(self) -> int | None:
        return self._session.winner

    @property
    def _to_move(self) -> int | None:
        return None if self._session.is_over else self.game.to_move

    @property
    def may_move(self) -> bool:
        session = self._session
        return self.seat == self._to_move and self.seat in session.humans and not session.rule_problem

    @property
    def is_curtained(self) -> bool:
        return self._to_move in self.seats and self.seat != self._to_move

    def has_moved(self, seat: int) -> bool:
        """Whether this seat made one of the moves that have not been shown yet."""
        return any(
            move_view.view.to_move == seat
            for move_view in self._session.move_views(None, self._shown - 1)[:-1]
        )

    def routes(self, redraw: Callable[[], None]) -> Iterator[Route]:
        yield on(ShowSidePiles, self._spread_sides)
        yield on(ExpectMoves, lambda request: Answer(refused=request.count != len(self._session) - 1))
        if self.may_move:
            yield on(PlayMove, lambda request: self.game.play(request.move), at=self.revision)
            yield on(Explain, lambda request: explanation(request, self.game, self.view), at=self.revision)
        if self.is_curtained:
            yield on(LiftCurtain, lambda _: self._lift(redraw), at=self.revision)

    def _spread_sides(self, _: ShowSidePiles) -> Answer:
        lang = self._context.settings.lang
        return Answer(dialog=side_piles_dialog(self.game.view(None), self.player_names, self._near, lang))

    def _lift(self, redraw: Callable[[], None]) -> None:
        self.seat, self.revision, self._opening = self.game.to_move, next(self._context.revisions), False
        redraw()

    def state(self, *, cut: bool) -> FeltState:
        """Returns the moves since the last state as frames, and what may be clicked now.

        In a new game the state after the first, cut one starts at the deal again. So a page that appears only
        after the bots have moved still shows the opening.
        """
        opening, self._opening = self._opening, self._opening and cut
        if self._shown != len(self._session):
            self.revision = next(self._context.revisions)
        state = felt_state(
            self._new_frames(opening), self.revision, self._context.settings.pace, cut=cut or opening
        )
        state["opening"], state["prompt"] = opening, self.prompt()
        state["restore"] = [ExpectMoves(len(self._session) - 1)]
        if len(self.seats) > 1 and self.may_move:
            state["restore"].append(LiftCurtain())
        if self._session.is_over:
            state["status"] = "over"
        elif self.may_move:
            state["status"], state["offers"] = "your-move", offers(self.view, self._context.settings.lang)
        elif self.is_curtained:
            state["status"], state["curtain"] = "your-move", self._curtain()
        return state

    def skip_opening(self) -> None:
        self._opening = False

    def _new_frames(self, opening: bool) -> Frames:
        is_shared = len(self.seats) > 1
        frames = Frames(
            self.player_names,
            self._context.settings.lang,
            self._draw,
            is_shared,
            self.seat if is_shared else None,
        )
        move_views = self._session.move_views(self.seat, 0 if opening else self._shown - 1)
        self._shown = len(self._session)
        if opening:
            frames.add(move_views[0].view, move_views[0])
        elif self._log and self._log[0] == frames.lang:
            frames.log = self._log[1][-LOG_LINES:]
        else:
            frames.start_log(move_views[0].view)
        for before, move_view in pairwise(move_views):
            frames.add(before.view, move_view)
        frames.finish(
            replace(move_views[-1].view, to_move=None, legal_moves=())
            if self._session.is_over
            else move_views[-1].view
        )
        self._log = frames.lang, frames.log
        if is_shared:
            self.seat = frames.holder
        if self.is_curtained:
            self._near = self.game.to_move or 0
            frames.add_still(self.game.view(None))
        return frames

    def _draw(self, view: View) -> Scene:
        return scene(view, self.player_names, self._near, self._context.settings.lang, self._open_hands(view))

    def _curtain(self) -> Curtain:
        return {
            "text": msg("Show your hand when the others have looked away."),
            "button": {
                "request": LiftCurtain(),
                "label": msg("Show my hand"),
                "primary": True,
                "playable": True,
            },
        }

    def prompt(self) -> Text:
        """Returns the status line, which says what to do now."""
        game = self.game
        if problem := self._session.rule_problem:
            return problem
        if self.winner is not None:
            return self.player_names.sentence(self.winner, N_("You win!"), N_("{name} wins."))
        if self._session.is_over:
            return msg("It is a draw.") if game.over else msg("Game over")
        if self.is_curtained:
            return ""
        if not self.may_move:
            return COMPILING if self._session.is_compiling else THINKING
        if reason := next(iter(moments(game)[-1].forbidden.values()), None):
            return one_after_another([advice(game), house_rule_refusal(reason)])
        if game.legal_moves[0].kind in ("take", "discard"):
            text = (
                N_("Nothing in your hand fits. {advice}")
                if pile_top_fits(self.view)
                else N_("Nothing fits. {advice}")
            )
            return msg(text, advice=advice(game))
        return advice(game)

    def picture(self, caption: Text | None = None) -> str:
        """Returns an SVG of the table, for a notebook that has no running kernel."""
        lang = self._context.settings.lang
        names = [say(name, lang) for name in self.player_names.names]
        return view_svg(self.view, lang, names, say(caption or self.prompt(), lang))

"""The table screen, which combines a board with its controls."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from hatred_nb.engine.game import tags
from hatred_nb.i18n import msg
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Button, Dialog, Route, Setting
from hatred_nb.screens.replay.playback import ALL, Side
from hatred_nb.screens.replay.review import Reviews
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.replay.state import Proposal
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.ending import end_screen, score_line
from hatred_nb.screens.table.frames import names_at_table
from hatred_nb.screens.table.state import (
    AskHint,
    OpenAllCards,
    OpenReview,
    TableState,
)
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import Session

REPLAY_PARAMETERS = ("seat", "move", "retry")


def end_screen_of(state: TableState) -> Dialog | None:
    return state["dialog"] if state["status"] == "over" else None


Control = TypeVar("Control", Button, Setting)


class TablePart(Protocol):
    """A group of controls beside the board, with its own requests."""

    def routes(self) -> Iterable[Route]: ...

    def draw(self, state: TableState) -> None:
        """Adds this part's controls to the state."""


class TableScreen:
    """A board with a list of parts. A later part draws after the earlier ones, and its routes take priority."""

    def __init__(self, context: Context, session: Session, viewer: Viewer) -> None:
        self.context, self.session, self.viewer = context, session, viewer
        self.parts: list[TablePart] = []
        self.board = self._new_board(opening=len(session) == 1)
        self.replay: ReplayScreen | None = None  # set while the finished game is being replayed
        self.proposal: Callable[[], Proposal | None] = lambda: None  # an offer to show in the replay too
        self._reviews: Reviews | None = None
        self._is_drawn = False
        session.moved.connect(self.update)
        session.rewound.connect(self.show_table)
        session.begun.connect(self._show_new_game)

    def close(self) -> None:
        self._close_replay()
        self.session.moved.disconnect(self.update)
        self.session.rewound.disconnect(self.show_table)
        self.session.begun.disconnect(self._show_new_game)

    def _new_board(self, opening: bool) -> Board:
        player_names = names_at_table(
            self.session.seats, self.viewer.seats(self.session), tags(self.session.game).names
        )
        return Board(self.context, self.session, self.viewer, player_names, opening=opening)

    def _show_new_game(self) -> None:
        self.show_table(opening=len(self.session) == 1)

    @property
    def reviews(self) -> Reviews:
        """The reviews of the finished game."""
        game = self.session.game
        if not (self._reviews and (self._reviews.game, tags(self._reviews.game)) == (game, tags(game))):
            self._reviews = Reviews(game, self.context.runner)
        return self._reviews

    def _close_replay(self) -> None:
        if self.replay:
            self.replay.close()
        if self._reviews:
            self._reviews.stop()
        self.replay = None

    @property
    def parameters(self) -> dict[str, str]:
        """The address's parameters for the review or the replay that is open."""
        if not (replay := self.replay):
            return {}
        return {
            "page": "review" if replay.is_review else "replay",
            "seat": str(replay.playback.seat),
            "retry" if replay.is_retrying else "move": str(replay.playback.move),
        }

    def follow(self, page: str | None, seat: Side | None, move: int, retry: int | None) -> None:
        """Shows what an address with these ``parameters`` names, if the viewer may see it, and otherwise the table."""
        kind = {"review": OpenReview, "replay": OpenAllCards}.get(page or "")
        route = next((route for route in self.routes() if route.kind is kind), None)
        if route and self.parameters.get("page") != page:
            route.answer(route.kind())
        if route and self.replay:
            playback, seats = self.replay.playback, (ALL, *range(self.session.game.rules.players))
            self.replay.go(min(retry or move, playback.last), seat if seat in seats else playback.seat)
            if retry is not None:
                self.replay.try_again(playback.move)
        elif self.replay:
            self.show_table()
        else:
            self.redraw()

    def show_table(self, opening: bool = False) -> None:
        self._close_replay()
        self.board = self._new_board(opening)
        self._show(cut=True)

    def show_replay(self, replay: ReplayScreen) -> None:
        if self.replay:
            self.replay.close()
        self.replay = replay
        replay.redraw()

    def routes(self) -> Iterator[Route]:
        return (route for route in self._all_routes() if self.viewer.may_ask(route.kind, self.session))

    def _all_routes(self) -> Iterator[Route]:
        if self.replay:
            yield from self.replay.routes()
        for part in reversed(self.parts):
            yield from part.routes()
        yield from self.board.routes(self.update)

    def redraw(self) -> None:
        if self._is_drawn:
            self.board.skip_opening()
        self._show(cut=not self._is_drawn)

    def update(self) -> None:
        """Sends what has changed, to be shown after any animation that is still running."""
        self._show(cut=False)

    def _show(self, cut: bool) -> None:
        self._is_drawn = True
        if self.replay:
            return self.replay.redraw()
        state: TableState = {
            **self.board.state(cut=cut),
            "kind": "table",
            "hint": None,
            "side": {
                "logTitle": msg("Moves"),
                "more": msg("Menu"),
                "note": None,
                "score": score_line(self.session, self.board.player_names),
                "main": [],
                "rest": [],
                "settings": [],
            },
        }
        if self.session.is_over:
            state["dialog"] = end_screen(
                self.board,
                self.session,
                self.context.settings.lang,
                self.viewer.may_ask(AskHint, self.session),
            )
        for part in self.parts:
            part.draw(state)
        side = state["side"]
        side["main"], side["rest"], side["settings"] = (
            self._allowed(side["main"]),
            self._allowed(side["rest"]),
            self._allowed(side["settings"]),
        )
        if dialog := state["dialog"]:
            dialog["buttons"] = self._allowed(dialog.get("buttons", []))
        return self.context.show(state)

    def _allowed(self, controls: list[Control]) -> list[Control]:
        return [each for each in controls if self.viewer.may_ask(type(each["request"]), self.session)]

    def picture(self) -> str:
        return self.replay.playback.picture() if self.replay else self.board.picture()

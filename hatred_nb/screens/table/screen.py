"""The table screen, which combines a board with its controls, and the dialog at the end of a game."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from hatred_nb.engine.game import tags
from hatred_nb.engine.picture import cards_left
from hatred_nb.i18n import N_, msg, one_after_another, plural, say
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Button, Dialog, Route, Setting, Text
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.frames import names_at_table, narrate
from hatred_nb.screens.table.state import (
    AskHint,
    TableState,
)
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import Session

ASSISTED = msg(
    "Assisted game: a hint or the tutor helped, or a move was taken back after it had shown a new card."
)
_TAKEN_BACK = msg("A move was taken back after it had shown a new card.")


def end_screen(board: Board, lang: str, has_coach: bool) -> Dialog:
    view, player_names = board.game.view(None), board.player_names
    left = view.cards_left
    sentences: list[Text | None] = [
        *_why_it_stopped(board, lang),
        plural("The game lasted {n} turn.", "The game lasted {n} turns.", view.turns),
        (ASSISTED if has_coach else _TAKEN_BACK) if board.game.assisted else None,
    ]
    return {
        "title": say(board.prompt(), lang).rstrip("."),
        "text": one_after_another(filter(None, sentences)),
        "rows": [
            (player_names.names[seat], cards_left(view, seat, lang))
            for seat in sorted(range(len(left)), key=lambda seat: (seat != board.winner, left[seat]))
        ],
        "cheer": board.winner in board.seats,
        "buttons": [],
        "dismiss": msg("Look at the table"),
    }


def _why_it_stopped(board: Board, lang: str) -> Iterator[Text | None]:
    """Yields the explanation for a game that ended with no player out of cards."""
    view, resigned = board.game.view(None), tags(board.game).resigned
    if resigned is not None and not view.over:
        yield board.player_names.sentence(resigned, N_("You resigned."), N_("{name} resigns."))
    elif all(view.cards_left):
        yield (
            narrate(view.history[-2], board.player_names, view.rules, lang) if len(view.history) > 1 else None
        )
        yield msg("The smallest piles are equal.") if view.winner is None else msg("The smallest pile wins.")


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
        self._is_drawn = False
        session.moved.connect(self.update)
        session.rewound.connect(self.show_table)
        session.begun.connect(self._show_new_game)

    def close(self) -> None:
        if self.replay:
            self.replay.close()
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

    def show_table(self, opening: bool = False) -> None:
        if self.replay:
            self.replay.close()
        self.board, self.replay = self._new_board(opening), None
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
                "more": msg("More"),
                "note": None,
                "main": [],
                "rest": [],
                "settings": [],
            },
        }
        if self.session.is_over:
            state["dialog"] = end_screen(
                self.board, self.context.settings.lang, self.viewer.may_ask(AskHint, self.session)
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

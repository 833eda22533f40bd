"""What a table says when the game is over. Its parts add the buttons."""

from collections.abc import Iterator

from hatred_nb.engine.game import tags
from hatred_nb.engine.picture import cards_left
from hatred_nb.i18n import N_, msg, one_after_another, plural, say
from hatred_nb.screens.elements import Dialog
from hatred_nb.screens.protocol import Text
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.narration import narrate
from hatred_nb.screens.table.state import TableState

ASSISTED = msg(
    "Assisted game: a hint or the tutor helped, or a move was taken back after it had shown a new card."
)
_TAKEN_BACK = msg("A move was taken back after it had shown a new card.")


def end_screen(board: Board, lang: str, has_coach: bool) -> Dialog:
    view, cast = board.game.view(None), board.cast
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
            (cast.names[seat], cards_left(view, seat, lang))
            for seat in sorted(range(len(left)), key=lambda seat: (seat != board.winner, left[seat]))
        ],
        "cheer": board.winner in board.seats,
        "buttons": [],
        "dismiss": msg("Look at the table"),
    }


def _why_it_stopped(board: Board, lang: str) -> Iterator[Text | None]:
    """If nobody got rid of every card."""
    view, resigned = board.game.view(None), tags(board.game).resigned
    if resigned is not None and not view.over:
        yield board.cast.sentence(resigned, N_("You resigned."), N_("{name} resigns."))
    elif all(view.cards_left):
        yield narrate(view.history[-2], board.cast, view.rules, lang) if len(view.history) > 1 else None
        yield msg("The smallest piles are equal.") if view.winner is None else msg("The smallest pile wins.")


def end_screen_of(state: TableState) -> Dialog | None:
    return state["dialog"] if state["status"] == "over" else None

"""The part of a state that every screen with a felt shares."""

from hatred_nb.engine.game import Game
from hatred_nb.engine.view import View
from hatred_nb.i18n import msg
from hatred_nb.screens.routes import Answer
from hatred_nb.screens.table.frames import Reel
from hatred_nb.screens.table.offers import attempted_move
from hatred_nb.screens.table.requests import Explain
from hatred_nb.screens.table.state import FeltLabels, FeltState
from hatred_nb.session import why_not

_LABELS = FeltLabels(
    end=msg("End turn"),
    sides=msg("Side piles"),
    showSides=msg("See all side piles"),
    chooseRank=msg("Which rank does it stand for?"),
    playable=msg("can be played now"),
    cancel=msg("Cancel"),
    close=msg("Close"),
    copy=msg("Copy"),
    copied=msg("Copied"),
    silent=msg("No answer yet: the connection is slow, or Python is busy or has stopped."),
    table=msg("Card table"),
    tooOld=msg(
        "This browser is too old to lay the table out well. It needs iOS 16.2, Chrome 111 or Firefox 121."
    ),
)


def felt_state(reel: Reel, revision: int, pace: float, *, cut: bool) -> FeltState:
    """These frames, with nothing to say or to click."""
    return FeltState(
        revision=revision,
        pace=pace,
        labels=_LABELS,
        frames=reel.frames,
        log=reel.log,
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
    return Answer(why_not(game, attempted_move(request.zone, request.onto or "", view)), refused=True)

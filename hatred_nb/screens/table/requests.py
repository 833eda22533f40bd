"""All that can be asked at a table."""

from hatred_nb.screens.protocol import Request


class PlayMove(Request, do="move"):
    move: str


class Explain(Request, do="why"):
    """Why a zone that was clicked, or dragged ``onto`` another, cannot be played."""

    zone: str
    onto: str | None


class ExpectMoves(Request, do="expect-moves"):
    """Refused unless so many moves have been made, so that nothing is restored onto a game that has gone on."""

    count: int


class SpreadSides(Request, do="sides"): ...


class LiftCurtain(Request, do="lift"): ...


class AskHint(Request, do="hint"): ...


class HeedTutor(Request, do="take-back"): ...


class IgnoreTutor(Request, do="insist"): ...


class SetTutor(Request, do="tutor"):
    value: bool


class SetPace(Request, do="pace"):
    value: float


class SetAutoForced(Request, do="auto"):
    value: bool


class Undo(Request, do="undo"): ...


class NewGame(Request, do="new"): ...


class SameDeal(Request, do="again"): ...


class ShowDeal(Request, do="deal"): ...


class ShowRules(Request, do="rules"): ...


class SaveGame(Request, do="download"): ...


class Upload(Request, do="upload"):
    data: str  # the file, in base 64


class OfferPaste(Request, do="offer-paste"): ...


class Paste(Request, do="paste"):
    text: str


class RetryBot(Request, do="retry"): ...


class ReplaceBot(Request, do="replace"): ...


class OpenReview(Request, do="review"): ...


class OpenAllCards(Request, do="open"): ...


class LeaveReplay(Request, do="leave"): ...


class PlayOn(Request, do="play-on"): ...


class BackToReviewed(Request, do="reviewed"): ...

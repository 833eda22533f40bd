"""All that can be asked at a shared table, besides what any table has."""

from hatred_nb.screens.protocol import Request


class Join(Request, do="join"):
    """Take a seat, or a place in a class, under this name."""

    value: str


class Rename(Request, do="rename"):
    value: str


class SeatBot(Request, do="seat-bot"):
    """Give a spare seat to a bot, or with "" keep it for a person."""

    seat: int
    value: str


class AskTakeBack(Request, do="ask-take-back"): ...


class AnswerTakeBack(Request, do="answer-take-back"):
    agree: bool


class Resign(Request, do="resign"): ...


class Rematch(Request, do="rematch"): ...


class HandToBot(Request, do="hand-to-bot"):
    seat: int


class Reclaim(Request, do="reclaim"): ...


class MoveSeat(Request, do="move-seat"): ...


class SetSound(Request, do="sound"):
    value: bool

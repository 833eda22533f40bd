"""All that can be asked of a replay and its review."""

from typing import Literal

from hatred_nb.screens.protocol import Request


class GoToMove(Request, do="go"):
    value: int


class SeeAs(Request, do="seat"):
    value: int | Literal["all"]


class TryAgain(Request, do="try"):
    """The mistake that was made after so many moves."""

    value: int


class ShowBetterMove(Request, do="answer"): ...

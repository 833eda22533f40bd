"""All that can be asked in the lessons, besides moves."""

from hatred_nb.screens.protocol import Request


class OpenLesson(Request, do="lesson"):
    value: str


class ResumeStep(Request, do="resume-step"):
    """Open this step of the open lesson, and play the learner's moves in it again."""

    index: int
    key: str  # the task's, since the lesson may have been edited
    moves: list[str]


class OpenMap(Request, do="map"): ...


class AskHelp(Request, do="help"): ...


class ShowWhy(Request, do="refute"): ...


class NextStep(Request, do="next"): ...


class PlayFullGame(Request, do="play"): ...


class SetName(Request, do="name"):
    value: str


class SaveSummary(Request, do="summary"):
    name: str
    date: str

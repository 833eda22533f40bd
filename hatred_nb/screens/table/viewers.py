"""Who is looking at a table, which decides the hands that are shown and the requests that are allowed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from hatred_nb.screens.classroom.state import OpenAssignment
from hatred_nb.screens.context import SetLanguage
from hatred_nb.screens.friends.state import (
    AnswerTakeBack,
    AskTakeBack,
    CancelRematch,
    HandToBot,
    MoveSeat,
    ReclaimSeat,
    Rematch,
    Resign,
    SetSound,
)
from hatred_nb.screens.protocol import Request
from hatred_nb.screens.replay.state import GoToMove, SeeAs, ShowBetterMove, TryAgain
from hatred_nb.screens.table.state import (
    AskVerdict,
    ExpectMoves,
    Explain,
    LeaveReplay,
    OpenAllCards,
    OpenReview,
    PlayMove,
    RetryBot,
    SaveGame,
    SetPace,
    ShareGame,
    ShowDeal,
    ShowRules,
    ShowScore,
    ShowSidePiles,
    TryMistake,
)
from hatred_nb.session import Session

_FOR_SPECTATORS = frozenset(
    {RetryBot, ShowSidePiles, ExpectMoves, ShowRules, ShowScore, SetPace, SetLanguage}
)
_FOR_PLAYERS = frozenset({PlayMove, Explain}) | {
    AskTakeBack,
    AnswerTakeBack,
    Resign,
    Rematch,
    CancelRematch,
    HandToBot,
    ReclaimSeat,
    MoveSeat,
    SetSound,
}
_REPLAY_REQUESTS = frozenset(
    {OpenReview, AskVerdict, TryMistake, OpenAllCards, LeaveReplay, GoToMove, SeeAs, TryAgain, ShowBetterMove}
)
_REVEALING_REQUESTS = frozenset({ShowDeal, SaveGame, ShareGame})


class Viewer(Protocol):
    def seats(self, session: Session) -> tuple[int, ...]:
        """Returns the seats whose hands may be shown. If there are several, a curtain separates their turns."""

    def may_ask(self, kind: type[Request], session: Session) -> bool: ...


@dataclass(frozen=True)
class Owner:
    """Somebody at a private table, who may send any request. They play all its people's seats, or only ``seat``."""

    seat: int | None = None

    def seats(self, session: Session) -> tuple[int, ...]:
        if self.seat is None:
            return session.humans
        return (self.seat,) if self.seat < session.game.rules.players else ()

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return True


@dataclass(frozen=True)
class SharedSeat:
    """A player at a shared table. Requests that reveal hidden cards are refused until the game is over."""

    seat: int

    def seats(self, session: Session) -> tuple[int, ...]:
        return (self.seat,)

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return kind in _FOR_PLAYERS or Spectator().may_ask(kind, session)


@dataclass(frozen=True)
class MarkedSeat:
    """A pupil in a game that counts. She gets no help, and sees no hidden card until the assignment is closed."""

    seat: int
    is_closed: Callable[[], bool]

    def seats(self, session: Session) -> tuple[int, ...]:
        return (self.seat,)

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        if kind is OpenAssignment:
            return True
        if self.is_closed():
            return kind in _REVEALING_REQUESTS or Spectator().may_ask(kind, session)
        return kind in (PlayMove, Explain) or kind in _FOR_SPECTATORS


@dataclass(frozen=True)
class Spectator:
    """Somebody who watches, and sees only the face-up cards."""

    def seats(self, session: Session) -> tuple[int, ...]:
        return ()

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return kind in _FOR_SPECTATORS or (session.is_over and kind in _REPLAY_REQUESTS | _REVEALING_REQUESTS)

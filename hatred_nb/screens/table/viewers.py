"""Whose a table's screen is: which hands it may show, and what may be asked of it."""

from dataclasses import dataclass
from typing import Protocol

from hatred_nb.screens.protocol import Request
from hatred_nb.screens.replay.requests import GoToMove, SeeAs, ShowBetterMove, TryAgain
from hatred_nb.screens.settings import SetLanguage
from hatred_nb.screens.shared import requests as shared
from hatred_nb.screens.table import requests as ask
from hatred_nb.session import Session

_LOOKING = frozenset(
    {ask.RetryBot, ask.SpreadSides, ask.ExpectMoves, ask.ShowRules, ask.SetPace, SetLanguage}
)
_PLAYING = frozenset({ask.PlayMove, ask.Explain}) | {
    shared.AskTakeBack,
    shared.AnswerTakeBack,
    shared.Resign,
    shared.Rematch,
    shared.HandToBot,
    shared.Reclaim,
    shared.MoveSeat,
    shared.SetSound,
}
_LOOKING_BACK = frozenset(
    {ask.OpenReview, ask.OpenAllCards, ask.LeaveReplay, GoToMove, SeeAs, TryAgain, ShowBetterMove}
)
_DISCLOSING = frozenset({ask.ShowDeal, ask.SaveGame})


class Viewer(Protocol):
    def seats(self, session: Session) -> tuple[int, ...]:
        """Whose hands may be shown. Several take turns behind a curtain."""

    def may_ask(self, kind: type[Request], session: Session) -> bool: ...


@dataclass(frozen=True)
class Owner:
    """Whoever has the table to themselves, and so may ask anything: all its people, or with ``seat`` one of them."""

    seat: int | None = None

    def seats(self, session: Session) -> tuple[int, ...]:
        if self.seat is None:
            return session.humans
        return (self.seat,) if self.seat < session.game.rules.players else ()

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return True


@dataclass(frozen=True)
class SharedSeat:
    """One of several players, each with a page. Nothing hidden can be asked for until the game is over."""

    seat: int

    def seats(self, session: Session) -> tuple[int, ...]:
        return (self.seat,)

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return kind in _PLAYING or Onlooker().may_ask(kind, session)


@dataclass(frozen=True)
class Onlooker:
    def seats(self, session: Session) -> tuple[int, ...]:
        return ()

    def may_ask(self, kind: type[Request], session: Session) -> bool:
        return kind in _LOOKING or (session.is_over and kind in _LOOKING_BACK | _DISCLOSING)

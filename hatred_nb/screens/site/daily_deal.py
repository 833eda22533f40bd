"""The deal of the day, and the visitor's results and streak in it."""

import hashlib
import time
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from hatred_nb.browser_storage import Storage
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Message, Phrase, msg, plural
from hatred_nb.screens.protocol import Text
from hatred_nb.screens.site.ladder import own_result
from hatred_nb.screens.table.ending import Result, line_to_share, result_in_words
from hatred_nb.session import HUMAN

_MAX_TRIES = 500
_LAST_DAY = 10**6  # after 1970; a stored time may be damaged
_DAILY_RULES, _DAILY_BOT = "quick", "casual"  # that bot needs no search, so it plays alike on every host


def game_with_opening(rules: Rules, first_deal: int) -> Game:
    """Returns the first deal from this number on in which seat 0 starts, and can play two cards at once."""
    for deal in range(first_deal, first_deal + _MAX_TRIES):
        game = Game(rules, deal=deal % (LAST_DEAL + 1))
        trial = game.copy()
        while trial.to_move == 0 and trial.legal_moves[0].kind == "play":
            trial.play(trial.legal_moves[0])
            if len(trial.moves) == 2:
                return game
    return game


def daily_game(day: str) -> Game:
    """Returns the deal of a day, such as "2027-01-31". The cards and the bot's choices depend on the date alone."""
    number = int(hashlib.sha256(f"hatred-nb {day}".encode()).hexdigest(), 16) % (LAST_DEAL + 1)
    game = Game(
        _DAILY_RULES, deal=game_with_opening(Rules.preset(_DAILY_RULES), number).deal, bot_seed=number
    )
    tags(game).seats = (HUMAN, _DAILY_BOT)
    return game


class DailyResult(NamedTuple):
    result: Result
    turns: int
    assisted: bool


def daily_result(game: Game) -> DailyResult:
    return DailyResult(own_result(game), game.turns, game.assisted)


class DailyDeals:
    """The visitor's first result in each deal of the day, as items ``daily:<date>``."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._clock_lead = 0.0

    def set_clock(self, milliseconds: float | None) -> None:
        """Takes the time on the visitor's own clock, so that a day begins at their midnight."""
        if milliseconds is not None and 0 < milliseconds < 1e14:
            self._clock_lead = milliseconds / 1000 - time.time()

    def _date_at(self, seconds: float) -> date:
        return date(1970, 1, 1) + timedelta(days=min(max(seconds + self._clock_lead, 0) // 86400, _LAST_DAY))

    @property
    def today(self) -> str:
        return self._date_at(time.time()).isoformat()

    def date_in_words(self, milliseconds: float) -> Text:
        """Returns the visitor's date at a time that Python's clock gave."""
        then = self._date_at(milliseconds / 1000)
        days = (self._date_at(time.time()) - then).days
        if days in (0, 1):
            return msg("yesterday") if days else msg("today")
        return plural("{n} day ago", "{n} days ago", days) if 0 < days < 30 else then.isoformat()

    def count(self, day: str, game: Game) -> None:
        if not self.result(day):
            stored = {**own_result(game)._asdict(), "turns": game.turns, "assisted": game.assisted}
            self._storage.put("daily", day, stored)

    def result(self, day: str) -> DailyResult | None:
        match self._storage.of("daily").get(day):
            case {
                "outcome": "won" | "lost" | "drawn" as outcome,
                "margin": int(margin),
                "turns": int(turns),
                "assisted": bool(assisted),
            }:
                return DailyResult(Result(outcome, margin), turns, assisted)
        return None

    @property
    def streak(self) -> int:
        """The number of days in a row whose deal was finished, up to today or yesterday."""
        last = date.fromisoformat(self.today) - timedelta(0 if self.result(self.today) else 1)
        return next(days for days in count() if not self.result((last - timedelta(days)).isoformat()))

    @property
    def streak_in_words(self) -> Message | None:
        return plural("Streak: {n} day", "Streak: {n} days", days) if (days := self.streak) else None

    def line(self, day: str) -> Phrase | None:
        """Returns a day's result as a line to share, which gives no card away."""
        if not (found := self.result(day)):
            return None
        return line_to_share(
            msg("Deal of the day {day}", day=day),
            result_in_words(found.result),
            plural("{n} turn", "{n} turns", found.turns),
            msg("Assisted game") if found.assisted else None,
            self.streak_in_words if day == self.today else None,
        )

"""``hn.hint``: the move to make, and why."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from types import MappingProxyType

from hatred_nb.bots.search import checked_budget
from hatred_nb.coach import reasons
from hatred_nb.coach.claims import Claim
from hatred_nb.coach.comparison import Chance, advice
from hatred_nb.coach.decisions import Opponent, checked_view, players_for
from hatred_nb.coach.html import hint_html
from hatred_nb.coach.lines import line_after
from hatred_nb.coach.reasons import Reason
from hatred_nb.coach.styles import real_chance
from hatred_nb.coach.wording import assumption, describe
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import say


@dataclass(frozen=True, repr=False)
class Hint:
    """The result of ``hn.hint``: a move, the reason for it, and each candidate's chances.

    ``chances`` has ``move`` first and then the other candidates from the best down. ``too_close`` has
    those that the playouts cannot tell from ``move``.
    """

    move: Move
    too_close: tuple[Move, ...]
    _chances: tuple[tuple[Move, Chance], ...]
    _reason: Reason
    _view: View

    @property
    def chances(self) -> Mapping[Move, Chance]:
        return MappingProxyType(dict(self._chances))

    @property
    def reason(self) -> str:
        return say(self._reason.plain)

    @property
    def lesson(self) -> str | None:
        """The name of the lesson that teaches the reason, if one does."""
        return self._reason.lesson

    def __repr__(self) -> str:
        return f"<Hint {self.move}: {self.reason}>"

    def _repr_html_(self) -> str:
        rows = [(describe(move, self._view), chance) for move, chance in self._chances]
        return hint_html(rows, self._reason.plain, self.lesson)


def hint(view: View, *, budget: int | None = None, opponent: Opponent = None) -> Hint:
    """Return the move to make in this view, with a reason and each candidate's chances. Equal views give equal
    hints.

    ``opponent`` is the bot that the chances assume, or its name. A person, a bot of your own and None all
    count as an equal, who plays as the coach does. ``budget`` is the most playouts for a candidate, and by
    default as many as take a fraction of a second.

    >>> game = hn.position("classic", hand="4H 9C 9D QS JS", pile="6D ...", sides="10C 5S", centre="3 - -")
    >>> print(hn.hint(game.view(0)).move)
    4 to 1
    """
    players = players_for(checked_view(view), opponent)
    found = advice(view, players, None if budget is None else checked_budget(budget))
    if not (found.close or found.beaten):
        claims: tuple[Claim, ...] = (reasons.why_forced(line_after(view, players, found.move)),)
    elif found.wins:
        claims = (reasons.how_it_wins(line_after(view, players, found.move)),)
    else:
        claims = reasons.why_ahead(view, players, found.move, found.beaten) if found.beaten else ()
    aside = reasons.too_close(view, found.close, are_all=not found.beaten) if found.close else None
    in_favour = None
    if not claims:
        lines = (line_after(view, players, move) for move in (found.move, found.close[0]))
        in_favour = next(reasons.facts_against(*lines), None)
    chances = tuple(
        (move, Chance(*(real_chance(share, view, players) for share in astuple(chance))))
        for move, chance in found.chances
    )
    return Hint(
        found.move, found.close, chances, Reason(claims, aside, in_favour, assumption(view.rules)), view
    )


def hint_reason(found: Hint) -> Reason:
    return found._reason

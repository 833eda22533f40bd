"""The functions and constants that the coach needs from each style of play."""

from collections.abc import Callable, Generator, Sequence, Set
from typing import NamedTuple

from hatred_nb.coach import classic_luck, classic_reasons, handicaps, hatred_luck, hatred_reasons
from hatred_nb.coach.claims import Claim, Fact, Trend
from hatred_nb.coach.decisions import Players
from hatred_nb.coach.lines import Line
from hatred_nb.engine.game import Moment
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View


class StyleCoach(NamedTuple):
    why_forced: Callable[[Line], Claim]
    facts: Sequence[Fact]  # the facts to test, the most important first
    aims: Set[str]  # the kinds of fact that say what a move is for
    trends: Callable[[Line, Line], Sequence[Trend]]  # returns the trends that may favour the first line
    lesson_for: Callable[[Line, Line], str | None]  # finds a lesson for a reason that has none of its own
    luck: Callable[[Sequence[Moment], int, float], Generator[float, None, float]]
    pace: float  # microseconds for each unit of a playout's cost, on the reference machine
    tallying: float  # milliseconds of playouts for each of two moves, to see how they differ
    # Adjusts the playouts' chances for the real opponents. Only a style whose playouts assume equal players has it.
    against: Callable[[float, View, Players], float] | None


_COACHING = {
    "hatred": StyleCoach(
        hatred_reasons.why_forced,
        hatred_reasons.FACTS,
        hatred_reasons.AIMS,
        hatred_reasons.trends,
        hatred_reasons.lesson_for,
        hatred_luck.luck,
        hatred_luck.PACE,
        40,
        None,
    ),
    "classic": StyleCoach(
        classic_reasons.why_forced,
        classic_reasons.FACTS,
        classic_reasons.AIMS,
        classic_reasons.trends,
        classic_reasons.lesson_for,
        classic_luck.luck,
        classic_luck.PACE,
        20,
        handicaps.against,
    ),
}


def coaching(rules: Rules) -> StyleCoach:
    return _COACHING[rules.style]


def real_chance(chance: float, view: View, players: Players) -> float:
    """Converts the playouts' chances into the chances against these players."""
    against = coaching(view.rules).against
    return against(chance, view, players) if against else chance


def is_handicapped(rules: Rules, players: Players) -> bool:
    """Returns whether moves are compared as against an equal, while the chances shown allow for a weaker opponent."""
    return any(players) and coaching(rules).against is not None

"""What the coach must know of a style of play. The rest of it reaches a style only through here."""

from collections.abc import Callable, Generator, Iterator, Sequence, Set
from typing import NamedTuple

from hatred_nb.coach.classic import luck as classic_luck
from hatred_nb.coach.classic import reasons as classic_reasons
from hatred_nb.coach.facts import Fact
from hatred_nb.coach.hatred import luck as hatred_luck
from hatred_nb.coach.hatred import reasons as hatred_reasons
from hatred_nb.coach.lines import Line
from hatred_nb.engine.game import Moment
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, msg


class Coaching(NamedTuple):
    why_forced: Callable[[View], Fact]
    why_better: Callable[[Line, Line], Iterator[Fact]]  # than the second; the most telling first
    aims: Set[str]  # the kinds of fact that say what a move is for
    luck: Callable[[Sequence[Moment], int, float], Generator[float, None, float]]
    pace: float  # microseconds for each unit of a playout's cost, on the reference machine
    assumes: Message  # what the chances take for granted


_COACHING = {
    "hatred": Coaching(
        hatred_reasons.why_forced,
        hatred_reasons.why_better,
        hatred_reasons.AIMS,
        hatred_luck.luck,
        hatred_luck.PACE,
        msg(
            "The plot assumes that you play well from each point on, and that an opponent plays simply until seen to do better."
        ),
    ),
    "classic": Coaching(
        classic_reasons.why_forced,
        classic_reasons.why_better,
        classic_reasons.AIMS,
        classic_luck.luck,
        classic_luck.PACE,
        msg("The plot assumes that everybody plays well from each point on."),
    ),
}


def coaching(rules: Rules) -> Coaching:
    return _COACHING[rules.style]

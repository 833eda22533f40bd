"""Putting a reason together. A fact is offered only for a lead that the playouts have shown to be real."""

from collections.abc import Iterator, Sequence

from hatred_nb.analysis.coach.facts import Fact, fact
from hatred_nb.analysis.coach.lines import Line, line_after
from hatred_nb.analysis.coach.styles import coaching
from hatred_nb.analysis.coach.wording import describe, in_order, points
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, msg, plural

_MOST_RIVALS = 3  # to look for a reason against


def why_better(good: Line, bad: Line) -> Iterator[Fact]:
    """Whatever speaks for the first line against the second, the most telling first."""
    if not good.wins:
        yield from coaching(good.view).why_better(good, bad)
    elif len(good.played) == 1:
        yield fact("wins", N_("It is your last card: play it, and you win."))
    else:
        yield fact(
            "wins",
            N_("You can win in this turn, by playing {cards:acc}."),
            cards=in_order(good.played, good.view),
        )


def why_ahead(view: View, best: Move, beaten: Sequence[tuple[Move, float]]) -> Fact:
    """``beaten`` has rivals that are really behind and by how much, the closest first."""
    good = line_after(view, best)
    for rival, _ in beaten[:_MOST_RIVALS]:
        for found in why_better(good, line_after(view, rival)):
            return found
    rival, lead = beaten[0]
    return Fact(
        "playouts",
        msg(
            "No simple reason stands out, but over many trial games “{best}” comes out {lead} ahead of “{rival}”.",
            best=describe(best, view),
            rival=describe(rival, view),
            lead=points(max(lead, 0.01)),
        ),
    )


def too_close(view: View, rivals: Sequence[Move], are_all: bool) -> Fact:
    if len(rivals) == 1:
        text = msg(
            "“{rival}” is about as good: trial games cannot tell the two apart.",
            rival=describe(rivals[0], view),
        )
    elif are_all:
        text = msg("Any move here is about as good: trial games cannot tell them apart.")
    else:
        text = plural(
            "{n} other move is about as good: trial games cannot tell them apart.",
            "{n} other moves are about as good: trial games cannot tell them apart.",
            len(rivals),
        )
    return Fact("too-close", text)

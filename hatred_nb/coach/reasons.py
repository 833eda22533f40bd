"""Putting a reason together. A fact is given as the reason only for a lead that the playouts show to be real."""

from collections.abc import Iterator, Sequence

from hatred_nb.coach.facts import Fact, fact
from hatred_nb.coach.lines import Line, line_after
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.wording import describe, in_order, points
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, msg, plural

_MOST_RIVALS = 3  # to look for a reason against


def why_better(good: Line, bad: Line) -> Iterator[Fact]:
    """Whatever speaks for the first line against the second, the most telling first."""
    return iter([how_it_wins(good)]) if good.wins else coaching(good.view.rules).why_better(good, bad)


def how_it_wins(line: Line) -> Fact:
    if len(line.played) == 1:
        return fact("wins", N_("It is your last card: play it, and you win."))
    return fact(
        "wins",
        N_("You can win in this turn, by playing {cards:acc}."),
        cards=in_order(line.played, line.view),
    )


def why_ahead(
    view: View, best: Move, beaten: Sequence[tuple[Move, float]], then: Move | None = None
) -> list[Fact]:
    """What the move is for, and what tells it from its closest rival.

    ``beaten`` has the rivals that are really behind and by how much, the closest first. ``then`` is the
    move to follow a lone rival with.
    """
    good, aims = line_after(view, best), coaching(view.rules).aims

    def first_against(rival: Move) -> Fact | None:
        return next(why_better(good, line_after(view, rival, then)), None)

    closest = next(filter(None, (first_against(rival) for rival, _ in beaten[:_MOST_RIVALS])), None)
    if closest and (good.wins or closest.kind in aims):
        return [closest]
    unlike = next((rival for rival, _ in beaten if rival.kind != best.kind), None)
    aim = first_against(unlike) if unlike else None
    if aim and aim.kind in aims:
        return [aim, closest] if closest else [aim]
    rival, lead = beaten[0]
    text = N_(
        "No simple reason stands out, but over many trial games “{best}” comes out {lead} ahead of “{rival}”."
    )
    return [
        closest
        or fact("playouts", text, best=describe(best, view), rival=describe(rival, view), lead=points(lead))
    ]


def in_favour(view: View, best: Move, rival: Move) -> list[Fact]:
    """What can be said for a move that is not measurably ahead, marked as no more than that."""
    found = next(why_better(line_after(view, best), line_after(view, rival)), None)
    text = N_("Still, “{move}” has a point in its favour. {fact}")
    return [Fact(found.kind, msg(text, move=describe(best, view), fact=found))] if found else []


def too_close(view: View, rivals: Sequence[Move], are_all: bool) -> Fact:
    if len(rivals) == 1:
        text = msg(
            "“{rival}” is about as good: the gap is within the margin of error, too close to call.",
            rival=describe(rivals[0], view),
        )
    elif are_all:
        text = msg(
            "Any move here is about as good: the gaps are within the margin of error, too close to call."
        )
    else:
        text = plural("{n} other move is about as good.", "{n} other moves are about as good.", len(rivals))
    return Fact("too-close", text)

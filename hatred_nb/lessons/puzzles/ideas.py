"""Putting a solved line into words: what a win turned on, and what a mistake leads to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from hatred_nb.engine.cards import JOKER
from hatred_nb.engine.events import Blocked, Ended, Played
from hatred_nb.engine.game import Moment
from hatred_nb.engine.moves import END, Move
from hatred_nb.i18n import N_, Message, msg, one_after_another
from hatred_nb.i18n.ranks import RankName
from hatred_nb.solver import Solver

_IDEAS = {
    "hold-back": N_("The key was to stop and keep {obvious:acc}. Playing on loses."),
    "keep-joker": N_("The key was to stop and save the joker. Playing it at once loses."),
    "joker-first": N_("The key was to play the joker while {obvious} waited."),
    "joker-place": N_("The key was the joker’s rank: it had to stand for {rank:acc}."),
    "higher-first": N_("The key was to play {rank:acc} while {obvious} waited. Lowest first loses here."),
    "which-pile": N_("The key was to put {rank:acc} on the right centre pile."),
}


class Key(NamedTuple):
    idea: str
    words: Message


def keys(solver: Solver, line: Sequence[Moment], seat: int) -> Iterator[Key]:
    """The seat's moves in a line that it won, wherever the greedy move would have lost."""
    for before, after in pairwise(line):
        if before.position.seat == seat and after.move and len(before.legal_moves) > 1:
            obvious = before.legal_moves[0]
            if obvious not in solver.winning_moves(before.view(seat)):
                idea, rank = _idea(obvious, after.move), getattr(after.events[0], "rank", JOKER)
                yield Key(
                    idea, msg(_IDEAS[idea], obvious=RankName(obvious.rank or JOKER), rank=RankName(rank))
                )


def _idea(obvious: Move, chosen: Move) -> str:
    if chosen == END:
        return "keep-joker" if obvious.rank == JOKER else "hold-back"
    if chosen.rank == JOKER:
        return "joker-place" if obvious.rank == JOKER else "joker-first"
    return "which-pile" if chosen.rank == obvious.rank else "higher-first"


def why_lost(line: Sequence[Moment], seat: int) -> Message:
    """The first cards that the other seat plays in a line that it wins, and what this seat is left with."""
    theirs = [event for moment in line for event in moment.events if getattr(event, "seat", None) != seat]
    first = next(index for index, event in enumerate(theirs) if isinstance(event, Played))
    turn = takewhile(lambda event: not isinstance(event, Ended), theirs[first:])
    end = line[-1].position
    return msg(
        N_(
            "That loses. Once the table blocks, your opponent gets to play {reply}, and in the end goes out first. You are left with {left}."
        )
        if Blocked() in theirs[:first]
        else N_(
            "That loses. As play goes on, your opponent gets to play {reply}, and in the end goes out first. You are left with {left}."
        ),
        reply=one_after_another((event.card for event in turn if isinstance(event, Played)), ", "),
        left=one_after_another(sorted(end.hands[seat] + end.piles[seat], key=lambda card: card.rank), ", "),
    )

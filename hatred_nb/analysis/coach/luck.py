"""How much the cards gave or took, measured so that it averages zero whoever plays.

Let W be a seat's chances if all play as the playouts do, given every card dealt so far, in whoever's hand.
A move changes W by choice, and a card that turns up changes it by chance. Nobody has seen that card, so its
change averages zero. Luck is the sum of those changes, with the deal's; it is found as the result less
the fair share and less the changes by choice, which are fewer and can be measured on shared samples.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from hatred_nb.analysis.coach.decisions import rng_for
from hatred_nb.analysis.coach.lines import turns_a_card
from hatred_nb.analysis.coach.open_hands import OpenHands
from hatred_nb.analysis.coach.styles import playouts_in
from hatred_nb.engine.game import Moment
from hatred_nb.engine.moves import Move

_MOST_MILLISECONDS = 100  # for one stretch
_MOST = 8000  # playouts at either end of it


def change_by_choice(past: Sequence[Moment], seat: int, milliseconds: float) -> Generator[float, None, float]:
    """What all players' choices did to W. Yields the share of the work that is done."""
    unusual = []
    for stretch in _stretches(past):
        if any(_is_unusual(past, index) for index in stretch):
            unusual.append(stretch)
        yield 0.1 * stretch.stop / len(past)
    total, each = 0.0, min(_MOST_MILLISECONDS, milliseconds / max(1, len(unusual)))
    for done, stretch in enumerate(unusual, 1):
        first, last = OpenHands(past[stretch[0]]), OpenHands(past[stretch[-1]])
        view = past[stretch[0]].view(seat)
        samples, seed = min(_MOST, playouts_in(view, each / 2)), rng_for(view, "luck").getrandbits(62)
        total += last.worth(seat, _move_from(past, stretch[-1]), samples, seed)
        total -= first.worth(seat, first.usual, samples, seed)
        yield 0.1 + 0.9 * done / len(unusual)
    return total


def _stretches(past: Sequence[Moment]) -> Iterator[range]:
    """Runs of moves in which only the last turns a card up."""
    first = 0
    for index in range(len(past) - 1):
        if index == len(past) - 2 or turns_a_card(past[index], past[index + 1]):
            yield range(first, index + 1)
            first = index + 1


def _move_from(past: Sequence[Moment], index: int) -> Move:
    move = past[index + 1].move
    assert move is not None
    return replace(move, suit=None)


def _is_unusual(past: Sequence[Moment], index: int) -> bool:
    return len(past[index].legal_moves) > 1 and OpenHands(past[index]).usual != _move_from(past, index)

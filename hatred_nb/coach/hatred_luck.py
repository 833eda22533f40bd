"""Measures luck in the hatred style, where playouts run to the end of the game.

Let W be a seat's chances if all play as the playouts do, given every card dealt so far, in whoever's hand.
A move changes W by choice, and a card that turns up changes it by chance. Nobody has seen that card, so its
change averages zero, whoever plays. Luck is the sum of those changes, with the deal's. It is found as the
result less the fair share and less the changes by choice, which are fewer and can share their samples.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random

from hatred_nb.bots.search import Search
from hatred_nb.coach.decisions import playouts_in, result_for, rng_for_view
from hatred_nb.coach.lines import turns_a_card
from hatred_nb.engine.events import Compared, Played, Took
from hatred_nb.engine.game import Moment
from hatred_nb.engine.history import new_log
from hatred_nb.engine.moves import Move

_MAX_MILLISECONDS = 40  # the most time for one stretch of moves
_MAX_PLAYOUTS = 8000  # the most playouts at either end of a stretch
PACE = 0.17


def luck(past: Sequence[Moment], seat: int, milliseconds: float) -> Generator[float, None, float]:
    """Returns the seat's luck, and yields the share of the work that is done."""
    unusual, past = [], list(_with_short_histories(past))
    for stretch in _stretches(past):
        if any(_is_unusual(past, index) for index in stretch):
            unusual.append(stretch)
        yield 0.1 * stretch.stop / len(past)
    by_choice, each = 0.0, min(_MAX_MILLISECONDS, milliseconds / max(1, len(unusual)))
    for done, stretch in enumerate(unusual, 1):
        first, last = _open_hand_search(past[stretch[0]]), _open_hand_search(past[stretch[-1]])
        samples = min(_MAX_PLAYOUTS, playouts_in(first, PACE, each / 2))
        seed = rng_for_view(past[stretch[0]].view(seat), f"luck {stretch[0]}").getrandbits(62)
        by_choice += last.play_out([_made(past, stretch[-1])], samples, Random(seed), seat=seat)[0].chance
        by_choice -= first.play_out([first.usual], samples, Random(seed), seat=seat)[0].chance
        yield 0.1 + 0.9 * done / len(unusual)
    return result_for(past[-1].position, seat) - 1 / past[-1].position.rules.players - by_choice


def _with_short_histories(past: Sequence[Moment]) -> Iterator[Moment]:
    """Yields the moments with only the history that tells which cards were shown. A long game's would be too
    slow to read.
    """
    start, shown = past[0].position, list[Took]()
    compared = [event for event in past[0].events if type(event) is Compared]
    for moment in past:
        for event in moment.events:
            if type(event) is Took and event.source == "pile":
                shown.append(event)
            elif type(event) is Played:
                # Cards are matched by rank alone, as in the playouts.
                gone = [
                    took
                    for took in shown
                    if took.card and (took.seat, took.card.rank) == (event.seat, event.card.rank)
                ]
                if gone:
                    shown.remove(gone[0])
        taken = [len(then) - len(now) for then, now in zip(start.piles, moment.position.piles, strict=True)]
        still = [
            Compared(
                tuple(cards[count:] for cards, count in zip(event.shown, taken, strict=True)), event.starter
            )
            for event in compared
        ]
        yield replace(moment, log=new_log(start.rules.players, [*shown, *still]))


def _open_hand_search(moment: Moment) -> Search:
    return Search(moment.view(moment.position.seat), heavy=True, hands=moment.position.hands)


def _stretches(past: Sequence[Moment]) -> Iterator[range]:
    """Yields ranges of moves in which only the last turns up a card."""
    first = 0
    for index in range(len(past) - 1):
        if index == len(past) - 2 or turns_a_card(past[index + 1]):
            yield range(first, index + 1)
            first = index + 1


def _made(past: Sequence[Moment], index: int) -> Move:
    move = past[index + 1].move
    assert move is not None
    return replace(move, suit=None)


def _is_unusual(past: Sequence[Moment], index: int) -> bool:
    return len(past[index].legal_moves) > 1 and _open_hand_search(past[index]).usual != _made(past, index)

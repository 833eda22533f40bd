"""The fields of an observation, each read from a seat's view. Any change here makes a new ``Encoding.version``.

``fast/`` writes the same fields from its own tables, and a differential test holds it to these.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from hatred_nb.engine.cards import KING, Card
from hatred_nb.engine.classic import STUCK_ROUNDS
from hatred_nb.engine.events import Played, Took
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import Rules, all_cards, shape
from hatred_nb.engine.view import View
from hatred_nb.fast.environment import SIDE_DEPTH

T = TypeVar("T")

RANKS = KING + 1  # a field by rank has the joker at 0


class Seen:
    """A view, with the counts that several fields share."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self._seat = view, seat
        self.hand = _by_rank(view.hand)
        self.shown = self._shown() if view.rules.style == "hatred" else []

    def by_seat(self, items: Sequence[T]) -> list[T]:
        """The seat's own item first, and the others in the order of play."""
        return [*items[self._seat :], *items[: self._seat]]

    def _shown(self) -> list[int]:
        """A card taken from a pile lay face up. It counts until its holder plays one of that rank."""
        counts = [[0] * RANKS for _ in self.view.hand_sizes]
        for event in self.view.history:
            if type(event) is Took and event.source == "pile" and event.card:
                counts[event.seat][event.card.rank] += 1
            elif type(event) is Played and counts[event.seat][event.card.rank]:
                counts[event.seat][event.card.rank] -= 1
        return list(chain(*self.by_seat(counts)[1:]))


class Field(NamedTuple):
    """``read`` gives whole numbers, and each is divided by the ``most`` that it can be in a dealt game."""

    name: str
    most: list[int]
    read: Callable[[Seen], Iterable[int]]


def fields_of(rules: Rules) -> list[Field]:
    players, cards, tops = rules.players, len(all_cards(rules)), shape(rules).last_rank
    copies = [max(1, rules.jokers), *[4 * rules.decks] * KING]
    is_hatred = rules.style == "hatred"
    shared = [
        Field("hand", copies if is_hatred else [rules.hand_size] * RANKS, lambda seen: seen.hand),
        Field("holds", [1] * RANKS, lambda seen: map(bool, seen.hand)),
        Field("centre", [1] * rules.centre_piles * tops, lambda seen: _one_hot(seen.view.centre_ranks, tops)),
        Field("fits", [1] * RANKS, _fits),
        Field("played", copies, lambda seen: _by_rank(chain(seen.view.set_aside, *seen.view.centre))),
        Field("pile_tops", [1] * players * RANKS, lambda seen: _faces(seen.by_seat(seen.view.pile_tops))),
        Field("pile_sizes", [rules.pile_size] * players, lambda seen: seen.by_seat(seen.view.pile_sizes)),
        Field(
            "hand_sizes",
            [cards if is_hatred else rules.hand_size] * players,
            lambda seen: seen.by_seat(seen.view.hand_sizes),
        ),
        Field("stock_size", [cards], lambda seen: [seen.view.stock_size]),
        Field("to_move", [1] * players, lambda seen: seen.by_seat(_one_hot([seen.view.to_move], players))),
        Field("has_played", [1], lambda seen: [seen.view.has_played]),
        Field("passes", [players if is_hatred else STUCK_ROUNDS * players], lambda seen: [seen.view.passes]),
    ]
    if is_hatred:
        return [
            *shared,
            Field("has_taken", [1], lambda seen: [seen.view.has_taken]),
            Field("blocked", [1], lambda seen: [seen.view.blocked]),
            Field("shown", copies * (players - 1), lambda seen: seen.shown),
            Field("shows", [1] * (players - 1) * RANKS, lambda seen: map(bool, seen.shown)),
        ]
    sides = players * shape(rules).side_piles
    return [
        *shared,
        Field("set_aside_size", [cards], lambda seen: [len(seen.view.set_aside)]),
        Field("side_sizes", [cards] * sides, lambda seen: map(len, _side_piles(seen))),
        Field("sides", [1] * sides * SIDE_DEPTH * RANKS, _side_cards),
    ]


def _by_rank(cards: Iterable[Card]) -> list[int]:
    counts = [0] * RANKS
    for card in cards:
        counts[card.rank] += 1
    return counts


def _one_hot(values: Sequence[int | None], size: int) -> list[int]:
    """So many numbers for each value, with a 1 at the value's index, or with no 1 for None."""
    flags = [0] * (len(values) * size)
    for index, value in enumerate(values):
        if value is not None:
            flags[index * size + value] = 1
    return flags


def _faces(cards: Iterable[Card | None]) -> list[int]:
    return _one_hot([None if card is None else card.rank for card in cards], RANKS)


def _fits(seen: Seen) -> list[int]:
    view = seen.view
    ranks = set(shape(view.rules).wild)
    for top in view.centre_ranks:
        ranks.update(fitting_ranks(view.rules, view.blocked, top))
    return [rank in ranks for rank in range(RANKS)]


def _side_piles(seen: Seen) -> Iterable[Sequence[Card]]:
    return chain(*seen.by_seat(seen.view.side_piles))


def _side_cards(seen: Seen) -> list[int]:
    depths = range(1, SIDE_DEPTH + 1)
    return _faces(
        side[-depth] if depth <= len(side) else None for side in _side_piles(seen) for depth in depths
    )

"""Encodes views as observations and moves as actions. Any change here needs a new ``Encoding.version``.

An action is the index of a move in the list of all that the rules can ever allow. ``fast/`` writes the same
observations from its own tables, and a differential test compares the two.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

import numpy as np

from hatred_nb.arguments import expect
from hatred_nb.engine.cards import ACE, JOKER, KING, Card
from hatred_nb.engine.classic import STUCK_ROUNDS
from hatred_nb.engine.errors import IllegalMove, Refusal
from hatred_nb.engine.events import Played, Took
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move, discard, from_hand, from_table
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import Rules, all_cards, as_rules, traits_of
from hatred_nb.engine.view import View
from hatred_nb.fast.environment import SIDE_DEPTH
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import N_, HatredError, either, msg, quoted

Observation = dict[str, Array]


class Encoding:
    """What the numbers mean under some rules. Get one from ``hn.rl.encoding``.

    ``moves[action]`` is an action's move. An observation has ``size`` numbers, and ``fields[name]`` is the slice that
    holds one field. Times ``divisors``, they are plain counts again. The ``version`` grows with any change to all this.
    """

    version = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.moves = all_moves(rules)
        self._actions = {str(move): action for action, move in enumerate(self.moves)}
        self._fields = fields_of(rules)
        ends = accumulate(len(field.most) for field in self._fields)
        self.fields = MappingProxyType(
            {
                field.name: slice(end - len(field.most), end)
                for field, end in zip(self._fields, ends, strict=True)
            }
        )
        self.divisors = np.array([most for field in self._fields for most in field.most], np.float32)
        self.divisors.flags.writeable = False
        self.size = len(self.divisors)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding, (self.rules,)

    def __repr__(self) -> str:
        return f"Encoding(version {self.version}: {self.size} numbers, {len(self.moves)} actions)"


_encoding = lru_cache(maxsize=64)(Encoding)


def encoding(rules: Rules | str = "hatred") -> Encoding:
    """The meaning of each number of an observation, and of each action, under these rules.

    >>> encoding = hn.rl.encoding("hatred")
    >>> encoding.size, len(encoding.moves), str(encoding.moves[25])
    (175, 55, '7 to 2')
    """
    return _encoding(as_rules(rules))


def observe(view: View) -> Observation:
    """A seat's view as the environments give it: ``{"observation": ..., "action_mask": ...}``.

    >>> observation = hn.rl.observe(hn.Game(deal=7).view(0))
    >>> observation["observation"].shape, observation["action_mask"].shape
    ((175,), (55,))
    """
    seat = expect(view, View, "view").seat
    if seat is None:
        raise HatredError(msg("An onlooker has no observation. Use the view of a seat."))
    code, source = encoding(view.rules), ViewCounts(view, seat)
    counts: list[int] = []
    for field in code._fields:
        counts += field.read(source)
    return {"observation": np.array(counts, np.float32) / code.divisors, "action_mask": mask_of(view)}


def mask_of(view: View) -> Array:
    actions = encoding(view.rules)._actions
    mask = np.zeros(len(actions), np.int8)
    mask[[actions[str(move)] for move in view.legal_moves]] = 1
    return mask


_MAX_NAMED = 4  # the most allowed actions that an error message lists


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """Returns every possible move, in the spelling and order of ``legal_moves``. The last is always ``end``."""
    return (*_MOVES_BY_STYLE[rules.style](rules), END)


def _hatred_moves(rules: Rules) -> Iterator[Move]:
    yield from _from_hand(rules, several_may_fit=True)  # under any rules, once the table has been blocked
    yield from (TAKE_PILE, TAKE_STOCK)


def _classic_moves(rules: Rules) -> Iterator[Move]:
    several_may_fit, sides = rules.any_start or rules.any_higher, range(1, traits_of(rules).side_piles + 1)
    for side in (None, *sides):
        yield from (from_table(side, *place) for place in _places(rules, named=several_may_fit))
    yield from _from_hand(rules, several_may_fit)
    yield from (discard(rank, to) for rank in _ranks(rules) for to in sides)


_MOVES_BY_STYLE = {"hatred": _hatred_moves, "classic": _classic_moves}


def _from_hand(rules: Rules, several_may_fit: bool) -> Iterator[Move]:
    for rank in _ranks(rules):
        named = several_may_fit and rank in traits_of(rules).wild
        yield from (from_hand(rank, *place) for place in _places(rules, named))


def _ranks(rules: Rules) -> list[int]:
    return [*range(ACE, KING + 1), *[JOKER] * bool(rules.jokers)]


def _places(rules: Rules, named: bool) -> list[tuple[int, int | None]]:
    """Returns each centre pile, paired with each rank that a wild card may have to name there."""
    names = range(ACE, traits_of(rules).last_rank + 1) if named else ()
    return [(to, as_rank) for to in range(1, rules.centre_piles + 1) for as_rank in (None, *names)]


def checked_action(action: Any, mask: Array, moves: Sequence[Move]) -> int:
    """Returns the action as an int, or raises an IllegalMove that says why the mask does not allow it."""
    try:
        index = -1 if isinstance(action, bool) else operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < len(moves):
        text = N_("An action is a whole number from 0 to {last}, not {value}.")
        value = quoted(repr(action) if isinstance(action, str) else action)
        raise IllegalMove(Refusal("not-an-action", text, last=len(moves) - 1, value=value))
    if not mask[index]:
        allowed = [f"{other} ({moves[other]})" for other in np.flatnonzero(mask).tolist()]
        raise IllegalMove(
            Refusal(
                "masked-action",
                N_(
                    "Action {action} is masked out. Choose one that has a 1 in action_mask, such as {allowed}."
                ),
                action=f"{index} ({moves[index]})",
                allowed=either(allowed[:_MAX_NAMED]),
            )
        )
    return index


T = TypeVar("T")

RANKS = KING + 1  # a field by rank has the joker at 0


class ViewCounts:
    """A view, with the counts that several fields share."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self._seat = view, seat
        self.hand = _by_rank(view.hand)
        self.shown = self._shown() if view.rules.style == "hatred" else []

    def by_seat(self, items: Sequence[T]) -> list[T]:
        """Reorders items by seat so that the viewer's comes first, and the others follow in the order of play."""
        return [*items[self._seat :], *items[: self._seat]]

    def _shown(self) -> list[int]:
        """Counts the cards that each other seat took face up from its pile, until it plays one of that rank."""
        counts = [[0] * RANKS for _ in self.view.hand_sizes]
        for event in self.view.history:
            if type(event) is Took and event.source == "pile" and event.card:
                counts[event.seat][event.card.rank] += 1
            elif type(event) is Played and counts[event.seat][event.card.rank]:
                counts[event.seat][event.card.rank] -= 1
        return list(chain(*self.by_seat(counts)[1:]))


class ObservationField(NamedTuple):
    """One field of an observation. ``read`` returns integers, each divided by the ``most`` that it can be in a
    dealt game.
    """

    name: str
    most: list[int]
    read: Callable[[ViewCounts], Iterable[int]]


def fields_of(rules: Rules) -> list[ObservationField]:
    players, cards, tops = rules.players, len(all_cards(rules)), traits_of(rules).last_rank
    copies = [max(1, rules.jokers), *[4 * rules.decks] * KING]
    is_hatred = rules.style == "hatred"
    shared = [
        ObservationField(
            "hand", copies if is_hatred else [rules.hand_size] * RANKS, lambda source: source.hand
        ),
        ObservationField("holds", [1] * RANKS, lambda source: map(bool, source.hand)),
        ObservationField(
            "centre", [1] * rules.centre_piles * tops, lambda source: _one_hot(source.view.centre_ranks, tops)
        ),
        ObservationField("fits", [1] * RANKS, _fits),
        ObservationField(
            "played", copies, lambda source: _by_rank(chain(source.view.set_aside, *source.view.centre))
        ),
        ObservationField(
            "pile_tops", [1] * players * RANKS, lambda source: _faces(source.by_seat(source.view.pile_tops))
        ),
        ObservationField(
            "pile_sizes", [rules.pile_size] * players, lambda source: source.by_seat(source.view.pile_sizes)
        ),
        ObservationField(
            "hand_sizes",
            [cards if is_hatred else rules.hand_size] * players,
            lambda source: source.by_seat(source.view.hand_sizes),
        ),
        ObservationField("stock_size", [cards], lambda source: [source.view.stock_size]),
        ObservationField(
            "to_move", [1] * players, lambda source: source.by_seat(_one_hot([source.view.to_move], players))
        ),
        ObservationField("has_played", [1], lambda source: [source.view.has_played]),
        ObservationField(
            "passes", [players if is_hatred else STUCK_ROUNDS * players], lambda source: [source.view.passes]
        ),
    ]
    if is_hatred:
        return [
            *shared,
            ObservationField("has_taken", [1], lambda source: [source.view.has_taken]),
            ObservationField("blocked", [1], lambda source: [source.view.blocked]),
            ObservationField("shown", copies * (players - 1), lambda source: source.shown),
            ObservationField("shows", [1] * (players - 1) * RANKS, lambda source: map(bool, source.shown)),
        ]
    sides = players * traits_of(rules).side_piles
    return [
        *shared,
        ObservationField("set_aside_size", [cards], lambda source: [len(source.view.set_aside)]),
        ObservationField("side_sizes", [cards] * sides, lambda source: map(len, _side_piles(source))),
        ObservationField("sides", [1] * sides * SIDE_DEPTH * RANKS, _side_cards),
    ]


def _by_rank(cards: Iterable[Card]) -> list[int]:
    counts = [0] * RANKS
    for card in cards:
        counts[card.rank] += 1
    return counts


def _one_hot(values: Sequence[int | None], size: int) -> list[int]:
    """Returns ``size`` numbers for each value, with a 1 at the value's index, or with no 1 for None."""
    flags = [0] * (len(values) * size)
    for index, value in enumerate(values):
        if value is not None:
            flags[index * size + value] = 1
    return flags


def _faces(cards: Iterable[Card | None]) -> list[int]:
    return _one_hot([None if card is None else card.rank for card in cards], RANKS)


def _fits(source: ViewCounts) -> list[int]:
    view = source.view
    ranks = set(traits_of(view.rules).wild)
    for top in view.centre_ranks:
        ranks.update(fitting_ranks(view.rules, view.blocked, top))
    return [rank in ranks for rank in range(RANKS)]


def _side_piles(source: ViewCounts) -> Iterable[Sequence[Card]]:
    return chain(*source.by_seat(source.view.side_piles))


def _side_cards(source: ViewCounts) -> list[int]:
    depths = range(1, SIDE_DEPTH + 1)
    return _faces(
        side[-depth] if depth <= len(side) else None for side in _side_piles(source) for depth in depths
    )

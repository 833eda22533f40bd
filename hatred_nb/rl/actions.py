"""An action is the index of a move, in a list of all that the rules can ever allow."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.engine.errors import IllegalMove, Refusal
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move, discard, from_hand, from_table
from hatred_nb.engine.rules import Rules, shape
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import N_, either, quoted

_MOST_NAMED = 4  # of the allowed actions, in an error


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """Spelt as ``legal_moves`` spells them, and in its order. The last is always ``end``."""
    return (*_BY_STYLE[rules.style](rules), END)


def _hatred(rules: Rules) -> Iterator[Move]:
    yield from _from_hand(rules, several_may_fit=True)  # under any rules, once the table has been blocked
    yield from (TAKE_PILE, TAKE_STOCK)


def _classic(rules: Rules) -> Iterator[Move]:
    several_may_fit, sides = rules.any_start or rules.any_higher, range(1, shape(rules).side_piles + 1)
    for side in (None, *sides):
        yield from (from_table(side, *place) for place in _places(rules, named=several_may_fit))
    yield from _from_hand(rules, several_may_fit)
    yield from (discard(rank, to) for rank in _ranks(rules) for to in sides)


_BY_STYLE = {"hatred": _hatred, "classic": _classic}


def _from_hand(rules: Rules, several_may_fit: bool) -> Iterator[Move]:
    for rank in _ranks(rules):
        named = several_may_fit and rank in shape(rules).wild
        yield from (from_hand(rank, *place) for place in _places(rules, named))


def _ranks(rules: Rules) -> list[int]:
    return [*range(ACE, KING + 1), *[JOKER] * bool(rules.jokers)]


def _places(rules: Rules, named: bool) -> list[tuple[int, int | None]]:
    """Each centre pile, and with it each rank that a wild card may have to name there."""
    names = range(ACE, shape(rules).last_rank + 1) if named else ()
    return [(to, as_rank) for to in range(1, rules.centre_piles + 1) for as_rank in (None, *names)]


def checked_action(action: Any, mask: Array, moves: Sequence[Move]) -> int:
    """The action as an int, or an IllegalMove that says why the mask does not allow it."""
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
                allowed=either(allowed[:_MOST_NAMED]),
            )
        )
    return index

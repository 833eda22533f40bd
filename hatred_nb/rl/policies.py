"""Turns a policy into a bot, and finds the forced moves that a policy is not asked about."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from hatred_nb.bots import Bot, bot_name
from hatred_nb.bots.levels import greedy
from hatred_nb.engine.choices import effect
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg
from hatred_nb.rl.observations import Observation, checked_action, encoding, mask_of, observe

Policy = Callable[[Observation], Any]

_UNUSED = Random(0)  # greedy leaves nothing to chance


def forced_move(view: View) -> Move | None:
    """Returns ``greedy``'s move if all the legal moves are equivalent, or None if there is a real choice."""
    first, *others = view.legal_moves
    if any(effect(view, other) != effect(view, first) for other in reversed(others)):
        return None
    return greedy(view, _UNUSED)


class PolicyBot:
    """A bot that plays a policy. It is a class and not a closure, so that it can be pickled whenever its policy can."""

    def __init__(self, policy: Policy, ask_forced: bool) -> None:
        self._policy, self._ask_forced = policy, ask_forced
        self.__name__ = bot_name(policy)  # type: ignore[arg-type]

    def __call__(self, view: View, rng: Random) -> Move:
        if not view.legal_moves:
            raise HatredError(msg("This view has no move to choose. Use the view of the seat to move."))
        if not self._ask_forced and (move := forced_move(view)):
            return move
        moves = encoding(view.rules).moves
        return moves[checked_action(self._policy(observe(view)), mask_of(view), moves)]


def as_bot(policy: Policy, *, ask_forced: bool = False) -> Bot:
    """An ordinary bot that plays the action ``policy(observation)``, and has the policy's name.

    As in the environments, the policy is asked only where it has a real choice, unless ``ask_forced`` is true.

    >>> def first_legal(observation):
    ...     return observation["action_mask"].argmax()
    >>> bool(hn.check_bot(hn.rl.as_bot(first_legal), "quick", games=2))
    True
    """
    if not callable(policy):
        raise HatredError(
            msg(
                "A policy is a function that takes an observation and returns an action, not {given}.",
                given=type(policy).__name__,
            )
        )
    return PolicyBot(policy, ask_forced)

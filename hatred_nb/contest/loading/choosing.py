"""Which of the things that a file has defined is its bot."""

import inspect
from collections.abc import Sequence
from random import Random
from types import ModuleType
from typing import Any, NamedTuple, cast

from hatred_nb.bots import BOTS, Bot
from hatred_nb.bots.registry import searches
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg


class Question(NamedTuple):
    by_name: tuple[str, ...]  # a bot that has one of these names needs no other reason
    candidates: tuple[str, ...]
    is_script: bool  # in which a function comes before any class or instance
    is_trusted: bool  # the file is known to be meant as a bot, so its only candidate need not prove itself


class Choice(NamedTuple):
    name: str  # empty if there is no bot, or no rule decides
    others: tuple[str, ...] = ()  # that could have been the bot
    has_asked: bool = False  # for a move, which a bot may remember


def choose(module: ModuleType, question: Question, rules: Rules) -> Choice:
    values = vars(module)
    for name in question.by_name:
        # ``from hatred_nb import bot`` brings in a function of that name which is no bot.
        if _caller(values.get(name)) is not None:
            return Choice(name)
    own = [name for name, value in values.items() if name[0] != "_" and _is_own_function(value, module)]
    pool = _pool(module, [*question.candidates, *(own if question.is_script else ())])
    functions = {name: value for name, value in pool.items() if name in own}
    if len(pool) == 1 and (question.is_trusted or _is_named_so(*pool.values())):
        return Choice(next(iter(pool)))
    if (
        len(named := [name for name, value in pool.items() if _is_named_so(value)]) == 1
        and named[0] in functions
    ):
        return Choice(named[0])
    pool = {name: value for name, value in pool.items() if _may_play(value, rules)}
    first = [name for name in pool if name in functions] if question.is_script else []
    for some in (first, list(pool)):
        best = [name for name in some if _is_named_so(pool[name])] or some
        if len(best) == 1:
            return Choice(best[0], tuple(name for name in pool if name != best[0]), True)
    return Choice("", tuple(pool), True)


def as_player(value: Any, name: str) -> Bot:
    """The function itself, or else an instance or its method."""
    caller = _caller(value)
    if caller is None:
        raise HatredError(msg("A bot takes two arguments: def {name}(view, rng).", name=name))
    if inspect.isclass(value):
        if not _takes(value, 0):
            raise HatredError(
                msg(
                    "The class {name} needs arguments, so make an instance of it: bot = {name}(...).",
                    name=name,
                )
            )
        value = value()
    return cast(Bot, getattr(value, caller) if caller else value)


def _caller(value: Any) -> str | None:
    """The name of the method that gives a move: "" if the thing is to be called itself, None if it is no bot."""
    if not inspect.isclass(value) and callable(value):
        return "" if _takes(value, 2) else None
    kind = value if inspect.isclass(value) else type(value)
    methods = dict(inspect.getmembers_static(kind, inspect.isfunction))
    if "__call__" in methods:
        return "" if _takes(methods["__call__"], 3) else None
    names = [
        name
        for name, method in methods.items()
        if name[0] != "_" and _arguments(method)[1:3] == ["view", "rng"]
    ]
    return names[0] if len(names) == 1 else None


def _pool(module: ModuleType, candidates: Sequence[str]) -> dict[str, Any]:
    """Each thing once, without the built-in bots, and without a class that has an instance or an heir."""
    pool: dict[str, Any] = {}
    for name in candidates:
        value = vars(module).get(name)
        is_taken = any(value is other for other in (*pool.values(), *BOTS.values())) or searches(
            cast(Bot, value)
        )
        if not is_taken and _caller(value) is not None:
            pool[name] = value
    owners = [
        getattr(value, "__self__", value) if inspect.ismethod(value) else None for value in pool.values()
    ]
    kinds = [
        value.__mro__[1:] if inspect.isclass(value) else type(value).__mro__
        for value in (*pool.values(), *owners)
    ]
    spoken_for = [*owners, *(kind for line in kinds for kind in line)]
    return {name: value for name, value in pool.items() if not any(value is other for other in spoken_for)}


def _is_own_function(value: Any, module: ModuleType) -> bool:
    return inspect.isfunction(value) and value.__module__ == module.__name__


def _is_named_so(value: Any) -> bool:
    caller = _caller(value) or ("__call__" if inspect.isclass(value) else "")
    names = _arguments(getattr(value, caller) if caller else value)
    return names[inspect.isclass(value) :][:2] == ["view", "rng"]


def _may_play(value: Any, rules: Rules) -> bool:
    """Asked for an opening move. What is plainly meant as a bot drops out only if it is still to be written."""
    game = Game(rules, deal=1)
    try:
        answer: object = as_player(value, "")(game.view(game.to_move), Random(1))
    except NotImplementedError:
        return False
    except (Exception, SystemExit):
        return _is_named_so(value)
    is_move = isinstance(answer, Move | str) and answer in game.legal_moves
    is_empty = answer is ... or (answer is None and inspect.isfunction(value) and not value.__code__.co_names)
    return is_move or (_is_named_so(value) and not is_empty)


def _arguments(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True

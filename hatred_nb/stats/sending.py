"""Sending bots to other processes, so that they play there as they would here."""

import functools
import pickle
from dataclasses import replace

from hatred_nb.bots import Bot
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, play
from hatred_nb.usercode.pickling import dumps_or_import


class PickledPlan:
    """A plan for workers. Its bots are pickled once, and opened within the task, where a failure can be told."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pickles = tuple(map(pickled_bot, plan.names, plan.bots))

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_plan": replace(self._plan, bots=())}

    def play(self, first: int, stop: int) -> Played:
        bots = self._plan.bots or _opened(self._plan.names, self._pickles)
        return play(replace(self._plan, bots=bots), first, stop)


@functools.lru_cache(maxsize=1)
def _opened(names: tuple[str, ...], pickles: tuple[bytes, ...]) -> tuple[Bot, ...]:
    return tuple(map(unpickled_bot, names, pickles))


def pickled_bot(name: str, bot: Bot) -> bytes:
    try:
        return dumps_or_import(bot)
    except Exception as error:
        raise HatredError(
            msg(
                "The bot {name} cannot be sent to another process: it must not use an open file, a lock or a widget. {cause}",
                name=name,
                cause=quoted(error, 200),
            )
        ) from error


def unpickled_bot(name: str, data: bytes) -> Bot:
    try:
        bot: Bot = pickle.loads(data)
    except Exception as error:
        cause = quoted(f"{type(error).__name__}: {error}", 200)
        raise HatredError(
            msg("The bot {name} could not be loaded in another process. {cause}", name=name, cause=cause)
        ) from error
    return bot

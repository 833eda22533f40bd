"""What can be measured of a game, as one number for each row."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.i18n import N_, HatredError, Phrase, either, msg, quoted
from hatred_nb.stats.plan import Plan

if TYPE_CHECKING:
    from pandas import DataFrame

# A name, a value for each game, or a function that makes those values from the frame.
Figure = str | Iterable[float] | Callable[["DataFrame"], Iterable[float]]

TITLES = {
    "turns": N_("Mean length, turns"),
    "moves": N_("Mean length, moves"),
    "cards_left": N_("Cards left to the losers, mean"),
    "blocked": N_("Games with a blocked table"),
    "stuck": N_("Games stopped with no pile empty"),
    "drawn": N_("Games drawn"),
    "starter_wins": N_("Games won by the starter"),
    "first_bot_wins": N_("Games won by {name}"),
}
# What may befall a game of each style, besides a plain win.
MISHAPS = {"hatred": ("blocked",), "classic": ("stuck", "drawn")}


class Series(NamedTuple):
    values: Array
    is_share: bool
    title: Phrase

    def by_deal(self, legs: int) -> Array:
        """The legs of a deal are not independent, so they count as one observation."""
        return self.values if legs == 1 else self.values.reshape(-1, legs).mean(axis=1)


def column(outcomes: Array, name: str) -> Array:
    values: Array = outcomes["winner"] == NOBODY if name == "drawn" else outcomes[name]
    return values


def scores(outcomes: Array, seats: Array | int, players: int) -> Array:
    """1 for each game that the seat won, and an equal part of it for a draw."""
    won, drawn = outcomes["winner"] == seats, column(outcomes, "drawn")
    result: Array = won + drawn / players if drawn.any() else won
    return result


def seats_of(plan: Plan, bot: int, games: int) -> Array:
    seats = [plan.seating(leg).index(bot) for leg in range(plan.legs)]
    return np.tile(np.array(seats, np.int8), games // plan.legs)


def check_name(figure: Figure) -> None:
    if isinstance(figure, str) and figure not in TITLES:
        raise HatredError(
            msg("There is no figure “{name}”. Choose {names}.", name=quoted(figure), names=either(TITLES))
        )


def named_series(name: str, plan: Plan, outcomes: Array) -> Series:
    check_name(name)
    title = msg(TITLES[name], name=plan.names[0])
    if name not in ("starter_wins", "first_bot_wins"):
        values = column(outcomes, name)
        return Series(values, values.dtype == bool, title)
    seats = outcomes["starter"] if name == "starter_wins" else seats_of(plan, 0, len(outcomes))
    return Series(scores(outcomes, seats, plan.rules.players), True, title)


def given_series(given: Any, games: int) -> Series:
    values = np.asarray(list(given) if isinstance(given, Iterable) and not hasattr(given, "dtype") else given)
    if values.shape != (games,) or values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise HatredError(
            msg(
                "A figure is one of {names}, or else a number or a truth value for each game, {count} in all.",
                names=", ".join(TITLES),
                count=games,
            )
        )
    is_share = bool(((values == 0) | (values == 1)).all())
    return Series(values, is_share, msg("Share of games") if is_share else msg("Mean"))

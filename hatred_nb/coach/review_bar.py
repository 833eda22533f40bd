"""The progress bar of a review."""

from collections.abc import Generator
from typing import TypeVar

from hatred_nb.bots.search import prepare
from hatred_nb.coach.wording import percent
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import msg
from hatred_nb.progress import Progress

T = TypeVar("T")


def run_with_bar(steps: Generator[float, None, T], rules: Rules, shown: bool) -> T:
    with Progress(100, shown) as bar:
        prepare(rules, bar.compiling)
        bar.restart_clock()
        try:
            while True:
                share = next(steps)
                bar.reach(round(100 * share), msg("Reviewing the game: {done}", done=percent(share)))
        except StopIteration as stop:
            result: T = stop.value
            return result

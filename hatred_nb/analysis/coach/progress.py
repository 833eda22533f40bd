"""The progress bar of a review."""

import time
from collections.abc import Generator
from html import escape
from typing import TypeVar

from hatred_nb.analysis.coach.wording import percent
from hatred_nb.analysis.progress import _REDRAW, DELAY, Progress, _Bar, _in_notebook
from hatred_nb.bots.search import prepare
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import msg, say

T = TypeVar("T")


class _ReviewProgress(Progress):
    def reach(self, share: float) -> None:
        now = time.monotonic()
        if not self._shown or now - self._began < DELAY or now - self._drawn < _REDRAW:
            return
        self._drawn = now
        text = say(msg("Reviewing the game: {done}", done=percent(share)))
        if _in_notebook():
            self._show(f'<progress value="{share:.3f}" max="1"></progress> {escape(text)}')
            return
        if self._bar is None:
            self._bar = _Bar(total=1, bar_format="{bar} {desc}", desc=text, leave=False, disable=None)
        self._bar.n = share
        self._bar.set_description_str(text)


def run_with_bar(steps: Generator[float, None, T], rules: Rules, shown: bool) -> T:
    bar = _ReviewProgress(1, shown)
    with bar:
        prepare(rules, bar.compiling)
        bar.restart_clock()
        try:
            while True:
                bar.reach(next(steps))
        except StopIteration as stop:
            result: T = stop.value
            return result

"""Shows a progress bar and the notice about compiling, in a terminal or a notebook. Both are removed at the end."""

import sys
import time
from html import escape
from typing import Any

from hatred_nb.i18n import Phrase, msg, say

COMPILING = msg("Compiling the simulator. It takes some seconds, and is kept for next time.")
DELAY = 0.7  # work that ends sooner shows no bar
_REDRAW = 0.2


class Progress:
    """A bar that counts games or other work. In a notebook it is plain HTML, so that no widget is left in the output."""

    def __init__(self, total: int, shown: bool = True) -> None:
        self._total, self._shown, self._done = total, shown, 0
        self._started = self._drawn = time.monotonic()
        self._display: Any = None
        self._bar: Any = None

    def __enter__(self) -> "Progress":
        return self

    def compiling(self) -> None:
        if not self._shown:
            return
        if _in_notebook():
            self._show(escape(say(COMPILING)))
        else:
            print(say(COMPILING), file=sys.stderr, flush=True)

    def restart_clock(self) -> None:
        self._started = time.monotonic()

    def advance(self, games: int) -> None:
        from tqdm import tqdm

        self._done += games
        spent = time.monotonic() - self._started
        left = tqdm.format_interval(spent * (self._total - self._done) / self._done) if self._done else "?"
        self.reach(
            self._done,
            msg("Games: {done} of {total}, time left {left}", done=self._done, total=self._total, left=left),
        )

    def reach(self, done: int, words: Phrase) -> None:
        self._done, now = done, time.monotonic()
        if not self._shown or now - self._started < DELAY or now - self._drawn < _REDRAW:
            return
        self._drawn, text = now, say(words)
        if _in_notebook():
            self._show(f'<progress value="{self._done}" max="{self._total}"></progress> {escape(text)}')
            return
        if sys.platform == "emscripten":  # a browser has no terminal, and no tqdm
            return
        if self._bar is None:
            self._bar = _terminal_bar(self._total, text)
        self._bar.n = self._done
        self._bar.set_description_str(text)

    def _show(self, html: str) -> None:
        if self._display is None:
            # The output starts empty and is only updated, so that a test that compares outputs ignores it.
            self._display = sys.modules["IPython.display"].display({}, raw=True, display_id=True)
        self._display.update({"text/html": html}, raw=True)

    def __exit__(self, *_: object) -> None:
        if self._display is not None:
            self._display.update({}, raw=True)
        if self._bar is not None:
            self._bar.close()


def _terminal_bar(total: int, text: str) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # no thread

    return Bar(total=total, bar_format="{bar} {desc}", desc=text, leave=False, disable=None)


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return hasattr(shell, "kernel")

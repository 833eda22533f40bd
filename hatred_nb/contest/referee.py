"""A match in a process of its own, so that a bot that hangs or crashes can be stopped and named.

The two sides share three counters in a mapped file: who is at work, a beat, and the games finished.
"""

import mmap
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from hatred_nb.bots import Bot
from hatred_nb.bots.registry import searches
from hatred_nb.bots.search import prepare
from hatred_nb.contest.bot_files import load_bot
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, play
from hatred_nb.stats.sending import unpickled_bot

Source = Path | bytes  # a bot's file, or a pickled bot

_WHO, _BEAT, _GAMES = range(3)
_LOADING_ALLOWANCE = 6  # times the limit for a move, since a file may import large libraries
_POLL = 0.02
# -P keeps the working folder, which may be the class's, from hiding the standard library.
_CHILD = (
    "import sys; sys.path += sys.argv[2:]; from hatred_nb.contest.referee import serve; serve(sys.argv[1])"
)


class Forfeit(NamedTuple):
    bot: int
    reason: Phrase


class Job(NamedTuple):
    plan: Plan  # with no bots in it
    sources: tuple[Source, ...]
    deals: int


def referee(
    job: Job, timeout: float, stop: threading.Event, advance: Callable[[int], None]
) -> Played | Forfeit | None:
    """Play the match, telling ``advance`` the games finished so far. None if ``stop`` was set."""
    with tempfile.TemporaryDirectory(prefix="hatred-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "job").write_bytes(pickle.dumps(job))
        (folder / "counters").write_bytes(bytes(24))
        with _counters(folder) as counters, _child(folder) as child:
            beat, since = 0, time.monotonic()
            while child.poll() is None:
                if stop.wait(_POLL):
                    return None
                advance(counters[_GAMES])
                if counters[_BEAT] != beat:
                    beat, since = counters[_BEAT], time.monotonic()
                loading = beat <= len(job.sources)
                limit = timeout * (_LOADING_ALLOWANCE if loading else 1)
                if counters[_WHO] and counters[_BEAT] == beat and time.monotonic() - since > limit:
                    return Forfeit(counters[_WHO] - 1, _too_slow(loading, limit))
            if (folder / "answer").exists():
                answer: Played | Forfeit = pickle.loads((folder / "answer").read_bytes())
                return answer
            if stop.wait(
                _POLL * 5
            ):  # the interrupt that is on its way to us may have reached the child first
                return None
            if counters[_WHO]:
                return Forfeit(
                    counters[_WHO] - 1, msg("The bot ended its process (code {code}).", code=child.returncode)
                )
        cause = quoted((folder / "errors").read_text(errors="replace")[-300:], 300)
        raise HatredError(msg("The process for a match failed. {cause}", cause=cause))


def _too_slow(loading: bool, limit: float) -> Phrase:
    seconds = Numeral(limit, 0 if limit == round(limit) else 2)
    if loading:
        return msg("The bot did not load within {seconds} s.", seconds=seconds)
    return msg("The bot did not move within {seconds} s.", seconds=seconds)


@contextmanager
def _counters(folder: Path) -> Iterator[memoryview]:
    with (
        (folder / "counters").open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as shared,
        memoryview(shared) as raw,
        raw.cast("q") as counters,
    ):
        yield counters


@contextmanager
def _child(folder: Path) -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-P", "-X", "utf8", "-c", _CHILD, str(folder), *map(str, sys.path)]
    # A fixed hash seed keeps a bot that walks a set playing the same way each time.
    env = os.environ | {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
    with (
        (folder / "errors").open("wb") as errors,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, env=env
        ) as child,
    ):
        try:
            yield child
        finally:
            child.kill()


def serve(name: str) -> None:
    """The child's side."""
    folder = Path(name)
    job: Job = pickle.loads((folder / "job").read_bytes())
    threading.Thread(target=_leave_with_parent, args=(os.dup(0),), daemon=True).start()
    with Path(os.devnull).open("r+") as nothing, _counters(folder) as counters:
        os.dup2(nothing.fileno(), 0)
        sys.stderr = sys.stdout
        answer = _play(job, counters)
    (folder / "draft").write_bytes(pickle.dumps(answer))
    (folder / "draft").replace(folder / "answer")
    os._exit(0)  # without waiting for any thread that a bot has left


def _leave_with_parent(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _play(job: Job, counters: memoryview) -> Played | Forfeit:
    def begin(index: int) -> None:
        counters[_BEAT] += 1
        counters[_WHO] = index + 1

    def watched(index: int, bot: Bot) -> Bot:
        def call(view: View, rng: Random) -> Move | str:
            begin(index)
            return bot(view, rng)

        call.__name__ = job.plan.names[index]
        return call

    bots, batches = [], []
    try:
        for index, source in enumerate(job.sources):
            begin(index)
            bot = (
                load_bot(source) if isinstance(source, Path) else unpickled_bot(job.plan.names[index], source)
            )
            bots.append(watched(index, bot))
            if searches(bot):
                counters[_WHO] = 0  # the compiler's time is not the bot's
                prepare(job.plan.rules)
        plan = replace(job.plan, bots=tuple(bots))
        for deal in range(job.deals):
            batches.append(play(plan, deal, deal + 1))
            counters[_GAMES] += plan.legs
    except HatredError as error:
        return Forfeit(counters[_WHO] - 1, error)
    counters[_WHO] = 0
    outcomes = np.concatenate([batch.outcomes for batch in batches])
    return Played(outcomes, [record for batch in batches for record in batch.records])

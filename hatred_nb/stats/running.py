"""Running a plan: in batches, on one core or many, until it is done or interrupted."""

import pickle
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any

import joblib
import numpy as np

from hatred_nb.bots import Bot
from hatred_nb.fast.layout import OUTCOME
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.progress import Progress
from hatred_nb.stats.interrupts import remembered_interrupts
from hatred_nb.stats.plan import Plan, work_of
from hatred_nb.stats.playing import Played, as_bytes, play

# The work in a compiled batch: a fraction of a second, so that an interrupt is heard.
_BATCH_WORK = 8_000_000


def checked_jobs(jobs: Any) -> int:
    """How many workers to use. None leaves it to ``joblib.parallel_config``, and more than the cores is no use."""
    if jobs is not None:
        if isinstance(jobs, bool) or not hasattr(jobs, "__index__") or not (jobs == -1 or jobs >= 1):
            raise HatredError(
                msg("jobs must be 1 or more, or -1 for every core, not {value}.", value=quoted(repr(jobs)))
            )
        jobs = min(int(jobs), max(2, joblib.cpu_count()))
    return 1 if jobs == 1 else int(joblib.effective_n_jobs(jobs))


def pickled_bot(name: str, bot: Bot) -> bytes:
    """A bot for another process, even if a notebook's cell defined it."""
    try:
        return pickle.dumps(joblib.wrap_non_picklable_objects(bot, keep_wrapper=False))
    except Exception as error:
        raise HatredError(
            msg(
                "The bot {name} cannot be sent to another process: it must not use an open file, a lock or a widget. {cause}",
                name=name,
                cause=quoted(error, 200),
            )
        ) from error


def run(plan: Plan, deals: int, jobs: int | None, progress: bool) -> Played:
    """The games of the plan. After an interrupt, those of the first deals, up to the first unfinished one."""
    workers = checked_jobs(jobs)
    if workers > 1 and plan.policies is None:
        for name, bot in zip(plan.names, plan.bots, strict=True):
            pickled_bot(name, bot)
    outcomes, records, done = np.empty(deals * plan.legs, OUTCOME), [], 0
    try:
        with Progress(len(outcomes), progress) as bar, remembered_interrupts() as check_interrupt:
            prepare(plan, bar.compiling)
            bar.restart_clock()
            with abandonable(_batches(plan, deals, workers)) as batches:
                for batch in batches:
                    as_bytes(outcomes)[done : done + len(batch.outcomes)] = as_bytes(batch.outcomes)
                    records += batch.records
                    done += len(batch.outcomes)
                    bar.advance(len(batch.outcomes))
                    check_interrupt()
    except KeyboardInterrupt:
        if not done:
            raise
        outcomes = outcomes[:done].copy()
    return Played(outcomes, records)


def prepare(plan: Plan, on_compile: Callable[[], None]) -> None:
    """Load the simulator, if it plays these games."""
    if (policies := plan.policies) is not None:
        from hatred_nb.fast import styles

        styles.prepare(plan.rules, policies, on_compile)


def _batches(plan: Plan, deals: int, workers: int) -> Generator[Played, None, None]:
    compiled = plan.policies is not None
    work = work_of(plan.rules) * plan.legs
    size = max(1, _BATCH_WORK // work // 256) * 256 if compiled else 1
    spans = ((first, min(first + size, deals)) for first in range(0, deals, size))
    if workers == 1 or deals <= size:
        yield from (play(plan, *span) for span in spans)
    else:
        # Compiled code needs no interpreter lock, so threads serve. Python bots go in batches that joblib sizes.
        options = {"prefer": "threads", "batch_size": 1} if compiled else {}
        parallel = joblib.Parallel(workers, return_as="generator", **options)
        yield from parallel(joblib.delayed(play)(plan, *span) for span in spans)


@contextmanager
def abandonable(results: Generator[Any, None, None]) -> Iterator[Iterator[Any]]:
    """Stops joblib's workers on the way out, without its warning that tasks were cancelled."""
    try:
        yield results
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            results.close()

"""Running a plan: in batches, on one core or many, until it is done or interrupted."""

import secrets
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import joblib
import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, searches
from hatred_nb.fast.layout import OUTCOME
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.progress import Progress
from hatred_nb.stats.interrupts import remembered_interrupts
from hatred_nb.stats.plan import Plan, work_of
from hatred_nb.stats.playing import Played, as_bytes, play
from hatred_nb.stats.sending import PickledPlan

# The work in a compiled batch: a fraction of a second, so that an interrupt is heard.
_BATCH_WORK = 8_000_000


def checked_jobs(jobs: Any) -> int:
    """How many workers to use. None leaves it to ``joblib.parallel_config``, and more than the cores is no use."""
    if (jobs := as_int(jobs)) is not None:
        if isinstance(jobs, bool) or not hasattr(jobs, "__index__") or not (jobs == -1 or jobs >= 1):
            raise HatredError(
                msg("jobs must be 1 or more, or -1 for every core, not {value}.", value=quoted(repr(jobs)))
            )
        jobs = min(int(jobs), max(2, joblib.cpu_count()))
    return 1 if jobs == 1 else int(joblib.effective_n_jobs(jobs))


def run(plan: Plan, deals: int, jobs: int | None, progress: bool) -> Played:
    """The games of the plan. After an interrupt, those of the first deals, up to the first unfinished one."""
    workers = checked_jobs(jobs)
    task = PickledPlan(plan).play if workers > 1 and plan.policies is None else partial(play, plan)
    outcomes, records, done = np.empty(deals * plan.legs, OUTCOME), [], 0
    try:
        with Progress(len(outcomes), progress) as bar, remembered_interrupts() as check_interrupt:
            prepare(plan, bar.compiling)
            bar.restart_clock()
            with abandonable(_batches(plan, task, deals, workers)) as batches:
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


def _batches(
    plan: Plan, task: Callable[[int, int], Played], deals: int, workers: int
) -> Generator[Played, None, None]:
    compiled = plan.policies is not None
    work = work_of(plan.rules) * plan.legs
    size = max(1, _BATCH_WORK // work // 256) * 256 if compiled else 1
    spans = ((first, min(first + size, deals)) for first in range(0, deals, size))
    if workers == 1 or deals <= size:
        yield from (task(*span) for span in spans)
    else:
        parallel = joblib.Parallel(workers, return_as="generator", **_options(plan))
        yield from parallel(joblib.delayed(task)(*span) for span in spans)


def _options(plan: Plan) -> dict[str, object]:
    if plan.policies is not None:
        return {"prefer": "threads", "batch_size": 1}  # compiled code needs no interpreter lock
    if all(searches(bot) or bot in BOTS.values() for bot in plan.bots):
        return {}
    # Workers of an earlier run hold the modules, the path and the working folder of that time. joblib
    # replaces them if it is asked for another initializer, so ours does nothing but differ.
    return {"initializer": len, "initargs": (secrets.token_hex(),)}


@contextmanager
def abandonable(results: Generator[Any, None, None]) -> Iterator[Iterator[Any]]:
    """Stops joblib's workers on the way out, without its warning that tasks were cancelled."""
    try:
        yield results
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            results.close()

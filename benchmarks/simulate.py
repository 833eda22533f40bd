"""The speed of hn.simulate: against the engine and a C baseline, with two jobs, and with ten times the games.

python -m benchmarks.simulate [--baseline FILE.c] [--seconds 10]

The baseline is a C program that plays as many games as its argument says, greedy against greedy under
the default rules. Contenders take turns, and each keeps its best time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import hatred_nb as hn

MILLION = 1_000_000
FRESH = """
import time, psutil, hatred_nb as hn
for bots in ("greedy", "random"):
    began = time.perf_counter()
    hn.simulate(bots=bots, games=1, progress=False)
    print(time.perf_counter() - began)
frame = hn.simulate(games=1_000_000, progress=False).to_frame()
print(psutil.Process().memory_info().rss / 1e6)
"""

simulate = partial(hn.simulate, seed=1, progress=False)


def python_greedy(view: hn.View, rng: Random) -> hn.Move:
    return view.legal_moves[0]


def cpu_time() -> float:
    return time.process_time() + sum(os.times()[2:4])


def best_times(
    work: dict[str, Callable[[], object]], rounds: int, clock: Callable[[], float]
) -> dict[str, float]:
    best = dict.fromkeys(work, float("inf"))
    for _ in range(rounds):
        for name, run in work.items():
            began = clock()
            run()
            best[name] = min(best[name], clock() - began)
    return best


def one_core(baseline: Path | None, folder: Path) -> dict[str, float]:
    cases = {
        "greedy, default rules": (MILLION, simulate),
        "the same, ten times the games": (10 * MILLION, simulate),
        "greedy, jokers=4": (200_000, partial(simulate, hn.Rules(jokers=4))),
        "greedy, easy": (200_000, partial(simulate, "easy")),
        "greedy against random": (200_000, partial(simulate, bots=["greedy", "random"])),
        "greedy, classic": (100_000, partial(simulate, "classic")),
        "greedy, skipbo": (100_000, partial(simulate, "skipbo")),
        "classic, against random": (50_000, partial(simulate, "classic", ["greedy", "random"])),
        "engine, Python bots": (50, partial(simulate, bots=python_greedy)),
    }
    if baseline:
        program = str(folder / "baseline")
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, baseline], check=True)
        cases["C baseline"] = (MILLION, lambda games: subprocess.check_output([program, str(games)]))
    times = best_times({name: partial(run, games=games) for name, (games, run) in cases.items()}, 3, cpu_time)
    rates = {name: cases[name][0] / seconds for name, seconds in times.items()}
    yardstick = "C baseline" if baseline else "engine, Python bots"
    for name, rate in rates.items():
        print(
            f"{name:32}{rate:12,.0f} games a CPU second, {rate / rates[yardstick]:.4g} times the {yardstick}"
        )
    return rates


def two_jobs(rates: dict[str, float], seconds: float) -> None:
    fastest = max(rates.values())
    for name, rate, bots in (
        ("compiled", fastest, "greedy"),
        ("engine", rates["engine, Python bots"], python_greedy),
    ):
        run = partial(simulate, bots=bots, games=int(rate * seconds * 1.15))
        one, two = best_times(
            {str(jobs): partial(run, jobs=jobs) for jobs in (1, 2)}, 2, time.perf_counter
        ).values()
        print(f"{name:32}one job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f} times as fast")


def fresh_processes(folder: Path) -> None:
    for name in ("empty cache", "full cache"):
        env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
        first, second, memory = map(
            float, subprocess.check_output([sys.executable, "-c", FRESH], env=env).split()
        )
        print(
            f"{name:32}first call {first:.1f} s, first with other bots {second:.1f} s; "
            f"{memory:.0f} MB with a million games in a frame"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="the C source of a baseline")
    parser.add_argument("--seconds", type=float, default=10, help="the length of the work for two jobs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measured = one_core(arguments.baseline, Path(scratch))
        two_jobs(measured, arguments.seconds)
        fresh_processes(Path(scratch))

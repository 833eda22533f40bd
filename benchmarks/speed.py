"""The speed of simulation and of search, as a ratio to the release's in the same run. The target is 0.9 or more.

python -m benchmarks.speed [--rounds 15]

One process runs each version. They take turns at each case, and each keeps its least processor time.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.release import CHECKOUT, RELEASE, released

CASES = {
    "simulate hatred, greedy": "simulate('hatred', 'greedy', 200_000)",
    "simulate hatred, jokers=4": "simulate(hn.Rules(jokers=4), 'greedy', 20_000)",
    "simulate hatred, random": "simulate('hatred', 'random', 10_000)",
    "simulate classic, greedy": "simulate('classic', 'greedy', 10_000)",
    "simulate classic, random": "simulate('classic', 'random', 2_000)",
    "search hatred, steady": "decide('hatred', 'steady')",
    "search hatred, expert": "decide('hatred', 'expert')",
    "search classic, steady": "decide('classic', 'steady')",
    "search classic, expert": "decide('classic', 'expert')",
}
WORKER = """
import functools, random, sys, time, hatred_nb as hn

def simulate(rules, bots, games):
    hn.simulate(rules, bots, games=games, seed=1, jobs=1, progress=False)

@functools.cache
def views(rules):
    game, found = hn.Game(rules, deal=1), []
    while not game.over:
        found.append(game.view(game.to_move))
        game.play(hn.bot("greedy")(found[-1], None))
    return found

def decide(rules, bot):
    for view in views(rules):
        hn.bot(bot)(view, random.Random(1))

print(hn.__file__)
for line in sys.stdin:
    began = time.process_time()
    eval(line)
    print(time.process_time() - began)
"""


class Worker:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def answer(self, case: str) -> str:
        print(case, file=self._process.stdin, flush=True)
        return self._process.stdout.readline()

    def seconds(self, case: str) -> float:
        return float(self.answer(case))


@contextmanager
def worker_in(folder: Path, source: str = WORKER) -> Iterator[Worker]:
    command, pipe = [sys.executable, "-uc", source], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:
        if not Path(process.stdout.readline().strip()).resolve().is_relative_to(folder.resolve()):
            raise SystemExit(f"Python did not import the package that is in {folder}.")
        yield Worker(process)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rounds", type=int, default=15, help="timings of each case, after one that compiles"
    )
    rounds = parser.parse_args().rounds
    with released() as folder, worker_in(folder) as old, worker_in(CHECKOUT) as new:
        for name, case in CASES.items():
            _, *times = [(old.seconds(case), new.seconds(case)) for _ in range(rounds + 1)]
            before, now = map(min, zip(*times, strict=True))
            print(
                f"{name:28}{now * 1000:6.0f} ms against {before * 1000:4.0f} ms: "
                f"{before / now:.2f} times the speed of {RELEASE}",
                flush=True,
            )


if __name__ == "__main__":
    main()

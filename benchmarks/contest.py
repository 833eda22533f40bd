"""The processor time and the memory of a class's contest, as a ratio to the same matches by ``hn.match`` in one process.

python -m benchmarks.contest [--bots 30] [--rules hatred] [--no-baseline]

The target is 12 minutes and 2 GB for thirty small bots at 100 deals, for the command and all its processes together.
With fewer bots it is scaled by the number of matches. That scales the costs of starting too, so it errs on the long side.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any

import psutil

import hatred_nb as hn
from hatred_nb.bots import Bot
from hatred_nb.engine.rules import read_rules

CLASS, DEALS = 30, 100
BOTS = [
    """
def bot(view, rng):
    if rng.random() < {n} / 100:
        return rng.choice(view.legal_moves)
    return view.legal_moves[0]
""",
    """
def score(move, view):
    if move.kind != "play" or move.rank is None:
        return 0
    follows = sum(card.rank == move.rank + 1 for card in view.hand)
    return 1 + follows + (move.rank == {n} % 13)

def bot(view, rng):
    return max(view.legal_moves, key=lambda move: score(move, view))
""",
    """
from collections import Counter

def bot(view, rng):
    ranks = Counter(card.rank for card in view.hand)
    plays = [move for move in view.legal_moves if move.kind == "play" and move.rank]
    safe = [move for move in plays if ranks[move.rank + 1] or move.rank != {n} % 13]
    return safe[0] if safe and len(plays) > 1 else view.legal_moves[0]
""",
]


def contest(folder: Path, *flags: str) -> tuple[float, int, list[list[str]]]:
    """Processor seconds, the most bytes in memory, and the table. Python keeps its bytecode, as when installed."""
    table = folder / "table.csv"
    variables = {
        "PYTHONPATH": str(Path(hn.__file__).parent.parent),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
    }
    command = [
        sys.executable,
        "-m",
        "hatred_nb",
        "tournament",
        "class",
        "--seed",
        "1",
        "--csv",
        str(table),
        *flags,
    ]
    before = os.times()
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | variables, stdout=subprocess.DEVNULL
    ) as child:
        most, top = 0, psutil.Process(child.pid)
        while child.poll() is None:
            with suppress(psutil.Error):
                most = max(most, sum(each.memory_info().rss for each in (top, *top.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
    after = os.times()
    with table.open(encoding="utf-8") as file:
        return sum(after[2:4]) - sum(before[2:4]), most, list(csv.reader(file))


def measure(bots: int, rules: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for n in range(bots):
            (folder / f"bot{n}.py").write_text(BOTS[n % len(BOTS)].format(n=n))
            if n == 1:
                contest(folder.parent, "--deals", "1")  # which leaves the bytecode
        seconds, memory, table = contest(folder.parent, "--rules", rules)
    if forfeits := [row[4] for row in table[1:] if row[4]]:
        raise SystemExit(f"A bot forfeited: {forfeits[0]}")
    minutes = seconds / 60 * comb(CLASS, 2) / comb(bots, 2)
    print(
        f"{seconds:.1f} s for {comb(bots, 2)} matches, so {minutes:.1f} minutes for {CLASS} bots; "
        f"{memory / 1e9:.2f} GB at most",
        flush=True,
    )
    return seconds


def in_one_process(bots: int, rules: str) -> float:
    """Returns the processor seconds of the same matches, played with the bots not kept apart."""
    loaded: list[Bot] = []
    for n in range(bots):
        names: dict[str, Any] = {}
        exec(BOTS[n % len(BOTS)].format(n=n), names)
        loaded.append(names["bot"])
    start = time.process_time()
    for pair in combinations(loaded, 2):
        hn.match(read_rules(rules), list(pair), deals=DEALS, seed=1, jobs=1, progress=False)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=CLASS)
    parser.add_argument("--rules", default="hatred")
    parser.add_argument("--no-baseline", action="store_true")
    arguments = parser.parse_args()
    seconds = measure(arguments.bots, arguments.rules)
    if not arguments.no_baseline:
        baseline = in_one_process(arguments.bots, arguments.rules)
        print(
            f"That is {seconds / baseline:.1f} times the {baseline:.1f} s of the same matches in one process."
        )


if __name__ == "__main__":
    main()

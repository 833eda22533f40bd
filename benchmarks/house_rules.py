"""The speed of games under a house rule, and how often the intervals of ``hn.compare`` cover the truth.

python -m benchmarks.house_rules [speed] [coverage]

For coverage, a large comparison stands for the truth, and small samples of its deals each get an interval.
"""

import sys
import time
from functools import partial

import numpy as np

import hatred_nb as hn
from hatred_nb.engine.house_rules import names_for
from hatred_nb.stats.estimates import difference_of

SAMPLES = 4000


def no_kings_first(view: hn.View, move: hn.Move) -> str | None:
    return "A king may not open your turn." if move.rank == 13 and not view.has_played else None


def seldom(view: hn.View, move: hn.Move) -> str | None:
    return "Not now." if view.turns == 5 and move.source == "pile" and view.hand[0].rank == 13 else None


def speed() -> None:
    baseline = None
    for house_rules in [[], *([name] for name in names_for("classic")), [no_kings_first]]:
        rules, start = hn.Rules.preset("classic", house_rules=house_rules), time.process_time()
        bot = partial(hn.bot("greedy"))  # wrapped, so that the plain rules run on the engine too
        hn.simulate(rules, bot, games=1000, seed=1, jobs=1, progress=False)
        seconds = time.process_time() - start
        baseline = baseline or seconds
        print(
            f"1,000 games of {rules}: {seconds:.1f} s, {seconds / baseline:.1f} times the first", flush=True
        )


def coverage() -> None:
    rng = np.random.default_rng(1)
    for first, second, games in (
        ("hatred", hn.Rules(jokers=4), 50_000),
        ("classic", "skipbo", 20_000),
        ("quick", hn.Rules.preset("quick", house_rules=["stock-first"]), 5000),
        ("quick", hn.Rules.preset("quick", house_rules=[seldom]), 5000),
    ):
        whole = hn.compare(first, second, games=games, seed=1, progress=False)
        for size in (30, 200, 1000):
            shares = []
            for name, truth in whole.to_frame().difference.items():
                one, other = whole._values(name)
                is_share = whole.difference(name)._is_share
                samples = rng.integers(games, size=(SAMPLES, size))
                found = (difference_of(one[rows], other[rows], is_share) for rows in samples)
                shares.append(f"{name} {np.mean([x.low <= truth <= x.high for x in found]):.1%}")
            print(f"{first} and {second}, {size} games:", ", ".join(shares), flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "coverage"]:
        {"speed": speed, "coverage": coverage}[part]()

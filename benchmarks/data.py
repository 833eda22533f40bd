"""The time of a table by turn or by move, and of a replay on the engine in the same run, which must give the same.

python -m benchmarks.data [--games 10000]

The target is 2 s for 10,000 games of compiled bots, by turn. Times are the least processor time of three, with the
code already compiled. The engine replays only the first games.
"""

import argparse
import subprocess
import sys
import time
from functools import partial

import hatred_nb as hn
from benchmarks.simulate import best_times, python_greedy
from hatred_nb.stats.results import Results
from tests.stats.engine_replay import check_against_the_engine

REPLAYED = 50
FRESH = """
import time
began = time.process_time()
import hatred_nb as hn
hn.simulate(games={games}, progress=False).to_frame("turn", progress=False)
print(time.process_time() - began)
"""


def on_the_engine(results: Results) -> None:
    """The baseline: builds a view of each turn, the least that a table by turn takes without ``to_frame``."""
    for row in range(REPLAYED):
        game = results.game(row)
        for turn in range(1, game.turns + 1):
            then = game.at(turn=turn)
            then.view(then.to_move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    for rules, bots, count in (
        ("hatred", "greedy", games),
        ("hatred", "random", games),
        ("classic", "greedy", games),
        ("classic", ["greedy", "random"], games),
        ("hatred", python_greedy, max(REPLAYED, games // 10)),
    ):
        simulate = partial(hn.simulate, rules, bots, seed=1, progress=False)
        check_against_the_engine(simulate(games=REPLAYED))
        results = simulate(games=count)
        work = {by: partial(results.to_frame, by, progress=False) for by in ("turn", "move")}
        turns, moves, engine = best_times(
            work | {"engine": partial(on_the_engine, results)}, 3, time.process_time
        ).values()
        frame = work["turn"]()
        print(
            f"{rules}, {' and '.join(results.bots)}, {count:,} games: by turn {turns:.2f} s "
            f"({len(frame):,} rows, {frame.memory_usage().sum() / 1e6:.0f} MB), "
            f"{engine / REPLAYED * count / turns:.0f} times the engine's speed; by move {moves:.2f} s",
            flush=True,
        )
    fresh = min(
        float(subprocess.check_output([sys.executable, "-c", FRESH.format(games=games)])) for _ in range(3)
    )
    print(f"A fresh process, with the imports and the simulation: {fresh:.1f} s")


if __name__ == "__main__":
    main()

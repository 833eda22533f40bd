"""Each level of bot against the one below it, under every preset. Each must win at least 55% of the games.

python -m benchmarks.ladder [--share 0.1] [--seed N] [--jobs N] [PRESET or BOT or PRESET:BOT ...]

Close pairs get more deals. All of them take about 40 minutes on one core, and ``--share`` plays only that part of each.
"""

import argparse
from itertools import pairwise

import hatred_nb as hn
from hatred_nb.bots import BOT_TITLES

TARGET = 0.55
DEALS = {  # for greedy, casual, steady and expert
    "hatred": (10_000, 2000, 4500, 300),
    "quick": (10_000, 20_000, 5000, 2500),
    "easy": (10_000, 2000, 150, 100),
    "classic": (10_000, 100, 100, 100),
    "skipbo": (10_000, 100, 100, 100),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--share", type=float, default=1)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    for preset, counts in DEALS.items():
        for (below, bot), count in zip(pairwise(BOT_TITLES), counts, strict=True):
            if options.only and not {preset, bot, f"{preset}:{bot}"} & set(options.only):
                continue
            deals = max(1, round(count * options.share))
            match = hn.match(
                preset, [bot, below], deals=deals, seed=options.seed, jobs=options.jobs, progress=False
            )
            low, high = match.interval
            verdict = "met" if low >= TARGET else "MISSED" if high < TARGET else "too close to tell"
            print(
                f"{preset}: {bot} against {below}, {deals} deals: {match.win_rate:.1%} ({low:.1%} to {high:.1%}), {verdict}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Each level of bot against those below it, with the processor time that its real decisions take.

python -m benchmarks.strength [--deals N] [--seed N] [--rules "skipbo pile_size=20"] [BOT:OPPONENT ...]

A name is a level, or one of the bots in benchmarks/rivals.py.
"""

import argparse
import time
from random import Random

import numpy as np

import hatred_nb as hn
from benchmarks.rivals import RIVALS
from hatred_nb.bots import Bot
from hatred_nb.bots.search import candidate_moves, prepare
from hatred_nb.engine.rules import read_rules

PAIRS = ["greedy:random", "casual:greedy", "steady:casual", "steady:greedy", "expert:steady", "expert:greedy"]


def measure(rules: hn.Rules, bots: dict[str, Bot], name: str, opponent: str, deals: int, seed: int) -> str:
    bot, seconds = bots[name], []

    def timed(view: hn.View, rng: Random) -> hn.Move | str:
        start = time.process_time()
        move = bot(view, rng)
        spent = time.process_time() - start
        if len(candidate_moves(view)) > 1:
            seconds.append(spent)
        return move

    players = [timed, *[bots[opponent]] * (rules.players - 1)]
    match = hn.match(rules, players, deals=deals, seed=seed, jobs=1, progress=False)
    (low, high), (median, slow, slowest) = match.interval, np.percentile(seconds, [50, 95, 100]) * 1000
    times = (
        f"; a decision takes {median:.1f} ms, {slow:.1f} ms at the 95th percentile, {slowest:.1f} ms at most"
    )
    return (
        f"{name} against {opponent}, {match.deals} deals: {match.win_rate:.2%} ({low:.2%} to {high:.2%}), "
        f"{match.draws} drawn{times}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=PAIRS)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--rules", default="hatred")
    options = parser.parse_args()
    rules, pairs = read_rules(options.rules), [pair.split(":") for pair in options.pairs]
    prepare(rules)
    bots = {name: RIVALS.get(name) or hn.bot(name) for pair in pairs for name in pair}
    for name, opponent in pairs:
        print(measure(rules, bots, name, opponent, options.deals, options.seed), flush=True)


if __name__ == "__main__":
    main()

"""The speed of games between bots in Python, as a ratio to a plain loop of ``game.view`` and ``game.play``.

python -m benchmarks.python_bots [--rounds 15]

The cases take turns, and each round is on new deals. The figures are medians of processor time, including the bots' own.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import hatred_nb as hn
from hatred_nb.bots import Bot

GAMES = 40  # in a round
Case = Callable[[str, int], Callable[[], int]]  # plays a round, and returns a function that counts its moves


def first_move(view: hn.View, rng: Random) -> hn.Move:
    return view.legal_moves[0]


def first_move_as_text(view: hn.View, rng: Random) -> str:
    return str(view.legal_moves[0])


def random_move(view: hn.View, rng: Random) -> hn.Move:
    return rng.choice(view.legal_moves)


def plain_loop(rules: str, seed: int) -> Callable[[], int]:
    moves = 0
    for deal in range(seed * GAMES, (seed + 1) * GAMES):
        game = hn.Game(rules, deal=deal)
        while not game.over:
            game.play(game.view(game.to_move).legal_moves[0])
            moves += 1
    return lambda: moves


def simulate(bot: Bot, rules: str, seed: int) -> Callable[[], int]:
    results = hn.simulate(rules, bot, games=GAMES, seed=seed, jobs=1, progress=False)
    return lambda: results.to_frame().moves.sum()


def match(rules: str, seed: int) -> Callable[[], int]:
    results = hn.match(rules, [first_move, "greedy"], deals=GAMES // 2, seed=seed, jobs=1, progress=False)
    return lambda: results.to_frame().moves.sum()


BASELINE = "game.view and game.play"
CASES: dict[str, Case] = {
    BASELINE: plain_loop,
    "simulate, the first legal move": partial(simulate, first_move),
    "simulate, a move as text": partial(simulate, first_move_as_text),
    "match against greedy": match,
    "simulate, rng.choice": partial(simulate, random_move),
}


def timed(case: Case, rules: str, seed: int) -> tuple[float, float]:
    """Returns the processor seconds for one game and for one move."""
    start = time.process_time()
    count_moves = case(rules, seed)
    seconds = time.process_time() - start
    return seconds / GAMES, seconds / count_moves()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help=f"of {GAMES} games, for each case")
    seeds = range(parser.parse_args().rounds)
    for rules in ("hatred", "classic"):
        rounds = [{name: timed(case, rules, seed) for name, case in CASES.items()} for seed in seeds]
        for name in CASES:
            game, move = map(median, zip(*(times[name] for times in rounds), strict=True))
            ratio = median(times[BASELINE][1] / times[name][1] for times in rounds)
            print(
                f"{rules:8}{name:32}{1 / game:6.0f} games a second; "
                f"a move takes {move * 1e6:4.1f} µs, {ratio:.1f} times the speed of the loop"
            )


if __name__ == "__main__":
    main()

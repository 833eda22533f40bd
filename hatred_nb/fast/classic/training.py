"""Finds the planner's weights, by temporal differences in games against itself under a mixture of rules.

python -m hatred_nb.fast.classic.training FAMILY [ROUNDS] [--to FILE]     rewrites weights_FAMILY.npz, or writes FILE
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.features import STOP_KIND
from hatred_nb.fast.classic.layout import LINE, ROOM, STOP, empty_table
from hatred_nb.fast.classic.networks import FAMILIES, LEAD, NETWORK, OUTPUT, file_of, named_parts
from hatred_nb.fast.layout import NEURONS, Array, aligned
from hatred_nb.fast.loading import Kernel
from hatred_nb.fast.weights import write_weights

_GAMES_A_ROUND = 16
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these
_MOST_PLANS = 3000

_LEARN_FROM_A_GAME = Kernel("hatred_nb.fast.classic.kernels.training", "learn_from_a_game")


def _some_rules(family: str, rng: Random) -> Rules:
    """Most often a preset, and otherwise one with other options."""
    while True:
        options: dict[str, Any] = {
            "pile_size": rng.choice([10, 20, 20, 30]),
            "any_start": family == "any_start" or (family == "any_higher" and rng.random() < 0.5),
            "any_higher": family == "any_higher",
        }
        if rng.random() < 0.3:
            players = rng.choice([2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8])
            options |= {"players": players, "decks": players + rng.randrange(-1, 3)}
            options |= {"pile_size": rng.randint(1, 60 // players)}
            for name, low, high in (("jokers", 0, 32), ("hand_size", 1, 13), ("centre_piles", 1, 12)):
                if rng.random() < 0.4:
                    options[name] = rng.randint(low, high)
        try:
            return Rules.preset(rng.choice(["classic", "skipbo"]), **options)
        except RulesError:
            continue


def train(family: str, rounds: int) -> Array:
    """Climb by Adam from weights that care for nothing but the sizes of the piles."""
    networks, rooms, lines, stops = (
        aligned(NETWORK),
        aligned(ROOM),
        np.zeros(1, LINE),
        np.zeros(_MOST_PLANS, STOP),
    )
    rows, rng, noise = networks["rows"][0], Random(0), np.random.default_rng(0)
    rows[:OUTPUT] = noise.normal(0, 0.03, (OUTPUT, NEURONS))
    rows[STOP_KIND.rows] += 0.3
    rows[OUTPUT:LEAD] = noise.normal(0, 0.1, NEURONS)
    mean, square = np.zeros_like(rows), np.zeros_like(rows)
    for done in range(rounds):
        gradient = np.zeros_like(rows)
        for game in range(_GAMES_A_ROUND):
            number = np.uint64(_FIRST_DEAL + done * _GAMES_A_ROUND + game)
            tables = empty_table(_some_rules(family, rng))
            _LEARN_FROM_A_GAME(tables, networks, rooms, lines, stops, number, gradient)
        mean += 0.1 * (gradient - mean)
        square += max(0.002, 1 / (done + 1)) * (gradient**2 - square)
        rows += 0.004 * (1 - done / rounds) * mean / (np.sqrt(square) + 1e-3)
    return np.array(rows, np.float16)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("rounds", type=int, nargs="?", default=15_000)
    parser.add_argument("--to", type=Path)
    options = parser.parse_args(arguments)
    write_weights(options.to or file_of(options.family), named_parts(train(options.family, options.rounds)))


if __name__ == "__main__":
    main()

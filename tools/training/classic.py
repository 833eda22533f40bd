"""Trains a network of the classic planner by temporal differences, in games against itself under varied rules.

python -m tools.training.classic FAMILY [ROUNDS] [--to FILE]

It rewrites that family's file of weights, or writes FILE.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numba
import numpy as np

from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.kernels import features
from hatred_nb.fast.classic.kernels.features import reach
from hatred_nb.fast.classic.kernels.packing import covered_by, one_of, top_of
from hatred_nb.fast.classic.kernels.planner import ANY, move_for, plan
from hatred_nb.fast.classic.kernels.simulator import greedy_move, random_move
from hatred_nb.fast.classic.kernels.turn import deal, make
from hatred_nb.fast.classic.layout import DISCARD, LINE, MAX_PLAYS, SIDES, TABLE, WORKSPACE, empty_table
from hatred_nb.fast.classic.networks import FAMILIES, LEAD, NETWORK, OUTPUT, STOP_KIND, file_of, named_parts
from hatred_nb.fast.kernels.bits import below, has, move_kind, move_place, move_rank
from hatred_nb.fast.kernels.compiling import array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NEURONS, NOBODY, Array, Record, aligned

# A plan that was carried out in training, with the rows of the features where it stopped.
STOP = np.dtype(
    [
        *((name, "i8") for name in ("seat", "kind", "count")),
        *((name, "f8") for name in ("score", "scale", "lead")),
        ("features", "i8", (160,)),
    ]
)
_WIDTH = 3
_TRACE = 0.7  # how much of a plan's target comes from beyond the same seat's next plan


@compiled
def _record_stop(table: Record, workspace: Record, line: Record, stop: Record) -> None:
    """List the features of the position at which the plan stops."""
    node, step, listed = workspace.best, workspace.last_step, stop.features
    kind, hand, centre = workspace.stop[node], workspace.hand[node], workspace.centre[node]
    context = features.context_of(table, centre, kind)
    found = features.setting_features(np.int64(0), listed, table, workspace.rival_sides)
    found = features.centre_features(
        found, listed, table, workspace.rival_sides, centre, context, kind, node == 0
    )
    tops = within_reach = 0
    for side in range(SIDES):
        cards = workspace.sides[node, side]
        if move_kind(step) == DISCARD and move_place(step) == side:
            cards, hand = covered_by(cards, move_rank(step)), hand - one_of(move_rank(step))
        found = features.side_features(found, listed, context, cards)
        tops |= 1 << top_of(cards)
        within_reach |= reach(cards, side, context[2], context[1])
    found = features.hand_features(found, listed, context, hand, kind)
    stop.count = features.joint_features(found, listed, context, hand, tops, within_reach, kind)
    stop.seat, stop.kind, stop.score = table.seat, kind, line.score
    stop.scale, stop.lead = workspace.scales[kind], workspace.leads[kind]


@compiled
def _add_gradient(stop: Record, error: float, rows: Array, gradient: Array, layer: Array) -> None:
    layer[:] = 0
    for index in range(stop.count):
        row = stop.features[index]
        for neuron in range(NEURONS):
            layer[neuron] += rows[row, neuron]
    for neuron in range(NEURONS):
        active = max(layer[neuron], 0)
        gradient[OUTPUT + stop.kind, neuron] += error * active * stop.scale
        gradient[LEAD, neuron] += error * active * stop.lead
        weight = stop.scale * rows[OUTPUT + stop.kind, neuron] + stop.lead * rows[LEAD, neuron]
        layer[neuron] = error * weight * (active > 0)
    for index in range(stop.count):
        row = stop.features[index]
        for neuron in range(NEURONS):
            gradient[row, neuron] += layer[neuron]


@entry_point(
    tables=array_of(TABLE),
    networks=array_of(NETWORK),
    workspaces=array_of(WORKSPACE),
    lines=array_of(LINE),
    stops=array_of(STOP),
    number=numba.uint64,
    gradient=array_of(np.float32, 2),
)
def learn_from_a_game(
    tables: Array,
    networks: Array,
    workspaces: Array,
    lines: Array,
    stops: Array,
    number: Any,
    gradient: Array,
) -> None:
    """Plays one game and adds its gradient. One in three opens with weak moves, so that the network sees their results."""
    table, workspace, line, decks = tables[0], workspaces[0], lines[0], np.empty((2, MAX_CARDS), np.uint8)
    fill_unshuffled(table, decks[0])
    deal(table, number, NOBODY, decks[0], decks[1])
    weak_until = below(number, MAX_CARDS + 1, 2 * table.pile_size * table.players) * (number % 3 == 0)
    weak_seats, planned = below(number, MAX_CARDS + 2, 1 << table.players), 0
    while not table.over and planned < len(stops):
        if table.turn <= weak_until and has(weak_seats, table.seat):
            is_random = below(number, MAX_CARDS + 3 + table.moves, 4) < number % 4
            make(table, random_move(table, number) if is_random else greedy_move(table))
            continue
        plan(table, networks[0], workspace, np.int64(ANY), np.int64(_WIDTH), np.int64(MAX_PLAYS), line)
        if table.turn > weak_until:
            _record_stop(table, workspace, line, stops[planned])
            planned += 1
        for index in range(line.length):
            make(table, move_for(table, line.steps[index]))
    targets, layer = (
        np.full(MAX_SEATS, 1 / table.players * (table.winner == NOBODY)),
        np.empty(NEURONS, np.float32),
    )
    if table.winner != NOBODY:
        targets[table.winner] = 1
    for index in range(planned - 1, -1, -1):
        stop = stops[index]
        chance = 1 / (1 + math.exp(-stop.score))
        _add_gradient(stop, targets[stop.seat] - chance, networks[0].rows, gradient, layer)
        targets[stop.seat] = chance + _TRACE * (targets[stop.seat] - chance)


_GAMES_A_ROUND = 16
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these
_MAX_PLANS = 3000


def _random_rules(family: str, rng: Random) -> Rules:
    """Returns a preset most of the time, and otherwise a preset with random options."""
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
    """Returns weights trained with Adam. At the start, the score depends only on the sizes of the piles."""
    networks, workspaces, lines, stops = (
        aligned(NETWORK),
        aligned(WORKSPACE),
        np.zeros(1, LINE),
        np.zeros(_MAX_PLANS, STOP),
    )
    rows, rng, noise = networks["rows"][0], Random(0), np.random.default_rng(0)
    rows[:OUTPUT] = noise.normal(0, 0.03, (OUTPUT, NEURONS))
    rows[STOP_KIND.rows] += 0.3
    rows[OUTPUT:LEAD] = noise.normal(0, 0.1, NEURONS)
    mean, square = np.zeros_like(rows), np.zeros_like(rows)
    kernel = learn_from_a_game.load(on_compile=lambda: None)
    for done in range(rounds):
        gradient = np.zeros_like(rows)
        for game in range(_GAMES_A_ROUND):
            number = np.uint64(_FIRST_DEAL + done * _GAMES_A_ROUND + game)
            tables = empty_table(_random_rules(family, rng))
            kernel(tables, networks, workspaces, lines, stops, number, gradient)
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
    np.savez_compressed(
        options.to or file_of(options.family), **named_parts(train(options.family, options.rounds))
    )


if __name__ == "__main__":
    main()

"""Finds the planner's weights, by temporal differences in games against itself under a mixture of rules.

python -m hatred_nb.fast.classic.training FAMILY [ROUNDS]     rewrites weights_FAMILY.npy
"""

import argparse
import math
from random import Random
from typing import Any

import numba
import numpy as np

from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.kernels import signs
from hatred_nb.fast.classic.kernels.planner import ANY, LINE, MOST_PLAYS, NETWORK, ROOM, move_for, plan
from hatred_nb.fast.classic.kernels.signs import LEAD, OUTPUT, STOP
from hatred_nb.fast.classic.kernels.turn import DISCARD, deal, make
from hatred_nb.fast.classic.kernels.units import UNITS
from hatred_nb.fast.classic.layout import SIDES, TABLE
from hatred_nb.fast.classic.networks import FAMILIES, file_of
from hatred_nb.fast.classic.simulator import greedy_move, random_move
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NOBODY, Array, Record, aligned, empty_table

_GAMES_A_ROUND = 16
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these
_WIDTH = 3
_TRACE = 0.7  # how much of a plan's target comes from beyond the same seat's next plan
_MOST_PLANS = 3000

# A plan that was carried out.
_STOP = np.dtype(
    [
        *((name, "i8") for name in ("seat", "kind", "count")),
        *((name, "f8") for name in ("score", "scale", "lead")),
        ("signs", "i8", (160,)),
    ]
)


@compiled
def note(table: Record, room: Record, line: Record, stop: Record) -> None:
    """List the signs of the position at which the plan stops."""
    node, step, listed = room.best, room.last_step, stop.signs
    kind, hand, centre = room.stop[node], room.hand[node], room.centre[node]
    scene = signs.scene_of(table, centre, kind)
    count = signs.setting_signs(np.int64(0), listed, table, room.rival_sides)
    count = signs.centre_signs(count, listed, table, room.rival_sides, centre, scene, kind, node == 0)
    tops = within_reach = 0
    for side in range(SIDES):
        cards = room.sides[node, side]
        if step >> 12 == DISCARD and step >> 4 & 15 == side:
            cards, hand = cards << 4 | step >> 8 & 15, hand - (1 << 4 * (step >> 8 & 15))
        count = signs.side_signs(count, listed, scene, cards)
        tops |= 1 << (cards & 15)
        within_reach |= signs.reach(cards, side, scene[2], scene[1])
    count = signs.hand_signs(count, listed, scene, hand, kind)
    stop.count = signs.joint_signs(count, listed, scene, hand, tops, within_reach, kind)
    stop.seat, stop.kind, stop.score = table.seat, kind, line.score
    stop.scale, stop.lead = room.scales[kind], room.leads[kind]


@compiled
def _add_slope(stop: Record, error: float, rows: Array, slope: Array, layer: Array) -> None:
    layer[:] = 0
    for index in range(stop.count):
        sign = stop.signs[index]
        for unit in range(UNITS):
            layer[unit] += rows[sign, unit]
    for unit in range(UNITS):
        active = max(layer[unit], 0)
        slope[OUTPUT + stop.kind, unit] += error * active * stop.scale
        slope[LEAD, unit] += error * active * stop.lead
        weight = stop.scale * rows[OUTPUT + stop.kind, unit] + stop.lead * rows[LEAD, unit]
        layer[unit] = error * weight * (active > 0)
    for index in range(stop.count):
        sign = stop.signs[index]
        for unit in range(UNITS):
            slope[sign, unit] += layer[unit]


@numba.njit(error_model="numpy")
def _learn_from_a_game(
    tables: Array, networks: Array, rooms: Array, lines: Array, stops: Array, number: Any, slope: Array
) -> None:
    """One game in three opens with greedy and random moves, so that the network also knows untidy positions."""
    table, room, line, decks = tables[0], rooms[0], lines[0], np.empty((2, MAX_CARDS), np.uint8)
    fill_unshuffled(table, decks[0])
    deal(table, number, NOBODY, decks[0], decks[1])
    untidy_until = below(number, MAX_CARDS + 1, 2 * table.pile_size * table.players) * (number % 3 == 0)
    untidy_seats, planned = below(number, MAX_CARDS + 2, 1 << table.players), 0
    while not table.over and planned < len(stops):
        if table.turn <= untidy_until and untidy_seats >> table.seat & 1:
            slips = below(number, MAX_CARDS + 3 + table.moves, 4) < number % 4
            make(table, random_move(table, number) if slips else greedy_move(table))
            continue
        plan(table, networks[0], room, np.int64(ANY), np.int64(_WIDTH), np.int64(MOST_PLAYS), line)
        if table.turn > untidy_until:
            note(table, room, line, stops[planned])
            planned += 1
        for index in range(line.length):
            make(table, move_for(table, line.steps[index]))
    targets, layer = (
        np.full(MAX_SEATS, 1 / table.players * (table.winner == NOBODY)),
        np.empty(UNITS, np.float32),
    )
    if table.winner != NOBODY:
        targets[table.winner] = 1
    for index in range(planned - 1, -1, -1):
        stop = stops[index]
        chance = 1 / (1 + math.exp(-stop.score))
        _add_slope(stop, targets[stop.seat] - chance, networks[0].rows, slope, layer)
        targets[stop.seat] = chance + _TRACE * (targets[stop.seat] - chance)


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
        np.zeros(_MOST_PLANS, _STOP),
    )
    rows, rng, noise = networks["rows"][0], Random(0), np.random.default_rng(0)
    rows[:OUTPUT] = noise.normal(0, 0.03, (OUTPUT, UNITS))
    rows[STOP : STOP + 3] += 0.3
    rows[OUTPUT:LEAD] = noise.normal(0, 0.1, UNITS)
    mean, square = np.zeros_like(rows), np.zeros_like(rows)
    for done in range(rounds):
        slope = np.zeros_like(rows)
        for game in range(_GAMES_A_ROUND):
            number = np.uint64(_FIRST_DEAL + done * _GAMES_A_ROUND + game)
            tables = empty_table(_some_rules(family, rng), TABLE)
            _learn_from_a_game(tables, networks, rooms, lines, stops, number, slope)
        mean += 0.1 * (slope - mean)
        square += max(0.002, 1 / (done + 1)) * (slope**2 - square)
        rows += 0.004 * (1 - done / rounds) * mean / (np.sqrt(square) + 1e-3)
    return np.array(rows, np.float16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("rounds", type=int, nargs="?", default=15_000)
    options = parser.parse_args()
    np.save(file_of(options.family), train(options.family, options.rounds))


if __name__ == "__main__":
    main()

"""The games that the planner's networks are trained on."""

import math
from typing import Any

import numba
import numpy as np

from hatred_nb.fast.classic.kernels import features
from hatred_nb.fast.classic.kernels.packing import covered_by, one_of, top_of
from hatred_nb.fast.classic.kernels.paths import reach
from hatred_nb.fast.classic.kernels.planner import ANY, move_for, plan
from hatred_nb.fast.classic.kernels.simulator import greedy_move, random_move
from hatred_nb.fast.classic.kernels.turn import deal, make
from hatred_nb.fast.classic.layout import DISCARD, LINE, MOST_PLAYS, ROOM, SIDES, STOP, TABLE
from hatred_nb.fast.classic.networks import LEAD, NETWORK, OUTPUT
from hatred_nb.fast.kernels.bits import below, has
from hatred_nb.fast.kernels.compiling import array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.kernels.moves import move_kind, move_place, move_rank
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NEURONS, NOBODY, Array, Record

_WIDTH = 3
_TRACE = 0.7  # how much of a plan's target comes from beyond the same seat's next plan


@compiled
def _note(table: Record, room: Record, line: Record, stop: Record) -> None:
    """List the features of the position at which the plan stops."""
    node, step, listed = room.best, room.last_step, stop.features
    kind, hand, centre = room.stop[node], room.hand[node], room.centre[node]
    scene = features.scene_of(table, centre, kind)
    found = features.setting_features(np.int64(0), listed, table, room.rival_sides)
    found = features.centre_features(found, listed, table, room.rival_sides, centre, scene, kind, node == 0)
    tops = within_reach = 0
    for side in range(SIDES):
        cards = room.sides[node, side]
        if move_kind(step) == DISCARD and move_place(step) == side:
            cards, hand = covered_by(cards, move_rank(step)), hand - one_of(move_rank(step))
        found = features.side_features(found, listed, scene, cards)
        tops |= 1 << top_of(cards)
        within_reach |= reach(cards, side, scene[2], scene[1])
    found = features.hand_features(found, listed, scene, hand, kind)
    stop.count = features.joint_features(found, listed, scene, hand, tops, within_reach, kind)
    stop.seat, stop.kind, stop.score = table.seat, kind, line.score
    stop.scale, stop.lead = room.scales[kind], room.leads[kind]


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
    rooms=array_of(ROOM),
    lines=array_of(LINE),
    stops=array_of(STOP),
    number=numba.uint64,
    gradient=array_of(np.float32, 2),
)
def learn_from_a_game(
    tables: Array, networks: Array, rooms: Array, lines: Array, stops: Array, number: Any, gradient: Array
) -> None:
    """One game in three opens with greedy and random moves, so that the network also knows untidy positions."""
    table, room, line, decks = tables[0], rooms[0], lines[0], np.empty((2, MAX_CARDS), np.uint8)
    fill_unshuffled(table, decks[0])
    deal(table, number, NOBODY, decks[0], decks[1])
    untidy_until = below(number, MAX_CARDS + 1, 2 * table.pile_size * table.players) * (number % 3 == 0)
    untidy_seats, planned = below(number, MAX_CARDS + 2, 1 << table.players), 0
    while not table.over and planned < len(stops):
        if table.turn <= untidy_until and has(untidy_seats, table.seat):
            slips = below(number, MAX_CARDS + 3 + table.moves, 4) < number % 4
            make(table, random_move(table, number) if slips else greedy_move(table))
            continue
        plan(table, networks[0], room, np.int64(ANY), np.int64(_WIDTH), np.int64(MOST_PLAYS), line)
        if table.turn > untidy_until:
            _note(table, room, line, stops[planned])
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

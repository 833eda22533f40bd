"""Planning a turn: a beam search over its plays, in which a small network weighs every place to stop.

A plan runs as far as the player can see: to the discard, the pile's top, or the last card of the hand.
Its steps are moves as ``turn.py`` takes them, but with a centre pile's top for its place and WILD for
any wild card, so that plays which come to the same thing are one. ``classic/training.py`` finds the weights.
"""

import math
from typing import Any

import numpy as np

from hatred_nb.engine.cards import QUEEN
from hatred_nb.fast.classic.kernels import features
from hatred_nb.fast.classic.kernels.features import lacking, reach, rival_of
from hatred_nb.fast.classic.kernels.packing import (
    MOST_OF_A_RANK,
    covered_by,
    how_many,
    mask_of,
    one_of,
    packed_side,
    plain,
    top_of,
    under_top,
)
from hatred_nb.fast.classic.kernels.turn import needs_after, pile_top
from hatred_nb.fast.classic.layout import (
    DISCARD,
    END_TURN,
    HAND,
    NODES,
    OTHER_SIDES,
    OUTPUTS,
    PILE,
    SETTING,
    SIDE,
    SIDES,
    WILD,
)
from hatred_nb.fast.classic.networks import ENDED, LEAD, OUTPUT, REFILLED, TURNED_UP
from hatred_nb.fast.kernels import accumulator
from hatred_nb.fast.kernels.accumulator import keep, output, plus_row
from hatred_nb.fast.kernels.bits import (
    count,
    highest,
    lowest,
    move_counts_as,
    move_kind,
    move_of,
    move_place,
    move_rank,
    without_lowest,
)
from hatred_nb.fast.kernels.compiling import compiled, compiled_apart
from hatred_nb.fast.layout import NEURONS, Record

ANY, NO_STEP = -1, -2
_WON = 30.0  # in log odds, as all scores are
_SCATTER = 0x2545F4914F6CDD1D  # mixes the parts of a node's key


@compiled
def _weigh_piles(table: Record, network: Record, room: Record, stop: Any) -> None:
    """A lead of one card counts for more as the piles shrink. The network corrects that guess."""
    own, least, odds = table.pile_sizes[table.seat] - (stop == TURNED_UP), 1 << 30, 0.0
    for seat in range(table.players):
        if seat != table.seat:
            least = min(least, table.pile_sizes[seat])
    scale = 1.5 / math.sqrt(own + least + 1)
    for seat in range(table.players):
        if seat != table.seat:
            odds += math.exp(scale * (own - table.pile_sizes[seat]))
    lead = -math.log(odds)
    room.scales[stop], room.leads[stop] = scale, lead if own else _WON
    for neuron in range(NEURONS):
        weight = scale * network.rows[OUTPUT + stop, neuron] + lead * network.rows[LEAD, neuron]
        room.parts[OUTPUTS + stop, neuron] = weight if own else 0


@compiled
def _begin(table: Record, network: Record, room: Record) -> None:
    hand = centre = 0
    for index in range(table.hand_sizes[table.seat]):
        rank = plain(table.hands[table.seat, index])
        hand += one_of(rank) * (how_many(hand, rank) < MOST_OF_A_RANK)
    for place in range(table.centre_piles):
        centre += one_of(table.tops[place])
    for side in range(SIDES):
        room.sides[0, side] = packed_side(table, table.seat, side)
        room.rival_sides[side] = packed_side(table, rival_of(table), side)
    room.hand[0], room.centre[0], room.stop[0] = hand, centre, ENDED
    room.key[0], room.promise[0], room.nodes = 0, 0, 1
    keep(
        features.setting_features(accumulator.zeros(), network.rows, table, room.rival_sides),
        room.parts,
        SETTING,
    )
    for stop in range(3):
        _weigh_piles(table, network, room, stop)


@compiled
def _weigh(table: Record, network: Record, room: Record, node: Any, only: Any) -> Any:
    """The best score of stopping at a node, and the step that ends the turn there, if one does."""
    rows, parts, hand, stop = network.rows, room.parts, room.hand[node], room.stop[node]
    scene = features.scene_of(table, room.centre[node], stop)
    _, target, path, _ = scene
    shared = plus_row(accumulator.zeros(), parts, SETTING)
    shared = features.centre_features(
        shared, rows, table, room.rival_sides, room.centre[node], scene, stop, node == 0
    )
    for side in range(SIDES):
        keep(
            features.side_features(accumulator.zeros(), rows, scene, room.sides[node, side]),
            parts,
            SIDE + side,
        )
        room.reaches[side] = reach(room.sides[node, side], side, path, target)
    for side in range(SIDES):
        others, tops, within_reach = shared, 0, 0
        for apart in range(1, SIDES):
            others = plus_row(others, parts, SIDE + (side ^ apart))
            tops |= 1 << top_of(room.sides[node, side ^ apart])
            within_reach |= room.reaches[side ^ apart]
        keep(others, parts, OTHER_SIDES + side)
        room.other_tops[side], room.other_reaches[side] = tops, within_reach
    # Rank 0 stands for no discard.
    ranks, places = (mask_of(hand), SIDES) if hand and stop == ENDED else (1, 1)
    best, best_step = -np.inf, NO_STEP
    while ranks:
        rank, ranks = lowest(ranks), without_lowest(ranks)
        kept = hand - (rank != 0) * one_of(rank)
        with_hand, last = features.hand_features(accumulator.zeros(), rows, scene, kept, stop), -1
        for side in range(places):
            step = move_of(DISCARD, rank, side, 0) if rank else END_TURN if stop == ENDED else NO_STEP
            cards = covered_by(room.sides[node, side], rank) if rank else room.sides[node, side]
            if cards == last or (only != ANY and only != step):
                continue
            last, tops = cards, room.other_tops[side] | 1 << top_of(cards)
            within_reach = room.other_reaches[side] | reach(cards, side, path, target)
            layer = features.side_features(plus_row(with_hand, parts, OTHER_SIDES + side), rows, scene, cards)
            layer = features.joint_features(layer, rows, scene, kept, tops, within_reach, stop)
            score = room.leads[stop] + output(layer, parts, OUTPUTS + stop)
            if score > best:
                best, best_step = score, step
    # The way to the pile's top may lead through positions in which nobody would stop, so it is followed first.
    lacks, wilds = lacking(path, room.reaches[0] | room.other_reaches[0], hand)
    room.promise[node] = best + (QUEEN - count(path)) * (lacks <= wilds) if stop == ENDED else -np.inf
    return best, best_step


@compiled
def _add_node(room: Record, parent: Any, step: Any, level: Any) -> None:
    """``level`` is the first node with as many plays, and so the first that can be the same position."""
    kind, rank, node = move_kind(step), move_rank(step), room.nodes
    if node == NODES:
        return
    hand = room.hand[parent] - (kind == HAND) * one_of(rank)
    centre = room.centre[parent] - one_of(move_place(step)) + one_of(move_counts_as(step) % QUEEN)
    key = hand * _SCATTER ^ centre
    for side in range(SIDES):
        cards = room.sides[parent, side]
        room.sides[node, side] = under_top(cards) if kind == side else cards
        key = (key ^ key >> 29) * _SCATTER ^ room.sides[node, side]
    for other in range(level, node):
        if room.key[other] == key:
            return
    room.key[node], room.hand[node], room.centre[node] = key, hand, centre
    room.stop[node] = TURNED_UP if kind == PILE else REFILLED if kind == HAND and not hand else ENDED
    room.parent[node], room.step[node] = parent, step
    room.nodes += 1


@compiled
def _add_plays(table: Record, room: Record, node: Any, kind: Any, rank: Any, level: Any) -> Any:
    """Whether the card fits. It is tried on the closest fit, and a wild one as the lowest and highest rank."""
    tops, fits = mask_of(room.centre[node]), False
    while tops:
        top = highest(tops)
        tops ^= 1 << top
        ranks = needs_after(table, top) & (-1 if rank == WILD else 1 << rank)
        if ranks and (rank == WILD or not fits or not top):
            ranks, fits = ranks & -ranks | 1 << highest(ranks), True
            while ranks:
                _add_node(room, node, move_of(kind, rank, top, lowest(ranks)), level)
                ranks = without_lowest(ranks)
    return fits


@compiled
def _expand(table: Record, room: Record, node: Any, level: Any) -> None:
    """Where the pile's top fits no other play is tried, since those can wait until the next card is seen."""
    ranks = mask_of(room.hand[node])
    for source in range(-1, SIDES + count(ranks)):
        if source < 0:
            kind, rank = PILE, plain(pile_top(table, table.seat))
        elif source < SIDES:
            kind, rank = source, top_of(room.sides[node, source])
        else:
            kind, rank, ranks = HAND, lowest(ranks), without_lowest(ranks)
        if rank and _add_plays(table, room, node, kind, rank, level) and kind == PILE:
            return


@compiled
def _most_promising(room: Record, first: Any, stop: Any) -> Any:
    best, promise = -1, -np.inf
    for node in range(first, stop):
        if room.promise[node] > promise:
            best, promise = node, room.promise[node]
    return best


@compiled_apart
def plan(
    table: Record, network: Record, room: Record, opening: Any, width: Any, plays: Any, line: Record
) -> None:
    """Write into ``line`` the best plan of so many ``plays`` at most that begins with this step, or with ANY."""
    _begin(table, network, room)
    first, only = 0, opening
    if opening != ANY and move_kind(opening) < DISCARD:
        first, only = 1, ANY
        _add_node(room, np.int64(0), opening, room.nodes)
    line.score = -np.inf
    for played in range(first, plays + 1):
        stop = room.nodes
        for node in range(first, stop):
            score, step = _weigh(table, network, room, node, only)
            if score > line.score:
                line.score, line.length, room.best, room.last_step = score, played, node, step
        for _ in range(width if only == ANY and played < plays else 0):
            node = _most_promising(room, first, stop)
            if node < 0:
                break
            room.promise[node] = -np.inf
            _expand(table, room, node, stop)
        first = stop
        if first == room.nodes:
            break
    node = room.best
    for index in range(line.length - 1, -1, -1):
        line.steps[index], node = room.step[node], room.parent[node]
    line.steps[line.length], line.end = room.last_step, room.key[room.best] ^ room.last_step
    line.length += room.last_step != NO_STEP


@compiled
def move_for(table: Record, step: Any) -> Any:
    """The move that carries out a step."""
    seat, kind, rank, place = table.seat, move_kind(step), move_rank(step), move_place(step)
    if kind < DISCARD:
        top, place = place, 0
        while table.tops[place] != top:
            place += 1
    if kind == PILE:
        rank = pile_top(table, seat)
    elif kind < SIDES:
        rank = np.int64(table.sides[seat, kind, table.side_sizes[seat, kind] - 1])
    elif rank == WILD:
        index = 0
        while plain(table.hands[seat, index]) != WILD:
            index += 1
        rank = np.int64(table.hands[seat, index])
    return move_of(kind, rank, place, move_counts_as(step))

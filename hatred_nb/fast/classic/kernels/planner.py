"""Plans a turn by a beam search over its plays, in which a small network scores every point to stop at.

A plan runs as far as the player can see: to the discard, the pile's top, or the last card of the hand. Its
steps are moves as in ``turn.py``, but with a centre pile's top in place of its index and WILD for any wild
card, so that equivalent plays are equal. ``tools/training/classic.py`` trains the weights.
"""

import math
from typing import Any

import numpy as np

from hatred_nb.engine.cards import QUEEN
from hatred_nb.fast.classic.kernels import features
from hatred_nb.fast.classic.kernels.features import lacking, reach, rival_of
from hatred_nb.fast.classic.kernels.packing import (
    MAX_OF_A_RANK,
    covered_by,
    how_many,
    mask_of,
    one_of,
    packed_side,
    plan_rank,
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
from hatred_nb.fast.kernels.accumulator import output, plus_row, store_row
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
from hatred_nb.fast.kernels.compiling import compiled, compiled_not_inlined
from hatred_nb.fast.layout import NEURONS, Record

ANY, NO_STEP = -1, -2
_WON = 30.0  # the score of a won game; all scores are in log odds
_HASH_FACTOR = 0x2545F4914F6CDD1D  # mixes the parts of a node's key


@compiled
def _score_pile_sizes(table: Record, network: Record, workspace: Record, stop: Any) -> None:
    """Computes a base score from the pile sizes, which the network corrects. A lead counts more as the piles shrink."""
    own, least, odds = table.pile_sizes[table.seat] - (stop == TURNED_UP), 1 << 30, 0.0
    for seat in range(table.players):
        if seat != table.seat:
            least = min(least, table.pile_sizes[seat])
    scale = 1.5 / math.sqrt(own + least + 1)
    for seat in range(table.players):
        if seat != table.seat:
            odds += math.exp(scale * (own - table.pile_sizes[seat]))
    lead = -math.log(odds)
    workspace.scales[stop], workspace.leads[stop] = scale, lead if own else _WON
    for neuron in range(NEURONS):
        weight = scale * network.rows[OUTPUT + stop, neuron] + lead * network.rows[LEAD, neuron]
        workspace.parts[OUTPUTS + stop, neuron] = weight if own else 0


@compiled
def _begin(table: Record, network: Record, workspace: Record) -> None:
    hand = centre = 0
    for index in range(table.hand_sizes[table.seat]):
        rank = plan_rank(table.hands[table.seat, index])
        hand += one_of(rank) * (how_many(hand, rank) < MAX_OF_A_RANK)
    for place in range(table.centre_piles):
        centre += one_of(table.tops[place])
    for side in range(SIDES):
        workspace.sides[0, side] = packed_side(table, table.seat, side)
        workspace.rival_sides[side] = packed_side(table, rival_of(table), side)
    workspace.hand[0], workspace.centre[0], workspace.stop[0] = hand, centre, ENDED
    workspace.key[0], workspace.promise[0], workspace.nodes = 0, 0, 1
    store_row(
        features.setting_features(accumulator.zeros(), network.rows, table, workspace.rival_sides),
        workspace.parts,
        SETTING,
    )
    for stop in range(3):
        _score_pile_sizes(table, network, workspace, stop)


@compiled
def _score_node(table: Record, network: Record, workspace: Record, node: Any, only: Any) -> Any:
    """Returns the best score of stopping at a node, and the step that ends the turn there, if any."""
    rows, parts, hand, stop = network.rows, workspace.parts, workspace.hand[node], workspace.stop[node]
    context = features.context_of(table, workspace.centre[node], stop)
    _, target, path, _ = context
    shared = plus_row(accumulator.zeros(), parts, SETTING)
    shared = features.centre_features(
        shared, rows, table, workspace.rival_sides, workspace.centre[node], context, stop, node == 0
    )
    for side in range(SIDES):
        store_row(
            features.side_features(accumulator.zeros(), rows, context, workspace.sides[node, side]),
            parts,
            SIDE + side,
        )
        workspace.reaches[side] = reach(workspace.sides[node, side], side, path, target)
    for side in range(SIDES):
        others, tops, within_reach = shared, 0, 0
        for apart in range(1, SIDES):
            others = plus_row(others, parts, SIDE + (side ^ apart))
            tops |= 1 << top_of(workspace.sides[node, side ^ apart])
            within_reach |= workspace.reaches[side ^ apart]
        store_row(others, parts, OTHER_SIDES + side)
        workspace.other_tops[side], workspace.other_reaches[side] = tops, within_reach
    # Rank 0 stands for no discard.
    ranks, places = (mask_of(hand), SIDES) if hand and stop == ENDED else (1, 1)
    best, best_step = -np.inf, NO_STEP
    while ranks:
        rank, ranks = lowest(ranks), without_lowest(ranks)
        kept = hand - (rank != 0) * one_of(rank)
        with_hand, last = features.hand_features(accumulator.zeros(), rows, context, kept, stop), -1
        for side in range(places):
            step = move_of(DISCARD, rank, side, 0) if rank else END_TURN if stop == ENDED else NO_STEP
            cards = covered_by(workspace.sides[node, side], rank) if rank else workspace.sides[node, side]
            if cards == last or (only != ANY and only != step):
                continue
            last, tops = cards, workspace.other_tops[side] | 1 << top_of(cards)
            within_reach = workspace.other_reaches[side] | reach(cards, side, path, target)
            layer = features.side_features(
                plus_row(with_hand, parts, OTHER_SIDES + side), rows, context, cards
            )
            layer = features.joint_features(layer, rows, context, kept, tops, within_reach, stop)
            score = workspace.leads[stop] + output(layer, parts, OUTPUTS + stop)
            if score > best:
                best, best_step = score, step
    # Nodes that can reach the pile's top get a bonus, since the way there may pass through nodes that score badly.
    lacks, wilds = lacking(path, workspace.reaches[0] | workspace.other_reaches[0], hand)
    workspace.promise[node] = best + (QUEEN - count(path)) * (lacks <= wilds) if stop == ENDED else -np.inf
    return best, best_step


@compiled
def _add_node(workspace: Record, parent: Any, step: Any, level: Any) -> None:
    """Adds a node unless it is a duplicate. Only nodes from ``level`` on have as many plays, and can be duplicates."""
    kind, rank, node = move_kind(step), move_rank(step), workspace.nodes
    if node == NODES:
        return
    hand = workspace.hand[parent] - (kind == HAND) * one_of(rank)
    centre = workspace.centre[parent] - one_of(move_place(step)) + one_of(move_counts_as(step) % QUEEN)
    key = hand * _HASH_FACTOR ^ centre
    for side in range(SIDES):
        cards = workspace.sides[parent, side]
        workspace.sides[node, side] = under_top(cards) if kind == side else cards
        key = (key ^ key >> 29) * _HASH_FACTOR ^ workspace.sides[node, side]
    for other in range(level, node):
        if workspace.key[other] == key:
            return
    workspace.key[node], workspace.hand[node], workspace.centre[node] = key, hand, centre
    workspace.stop[node] = TURNED_UP if kind == PILE else REFILLED if kind == HAND and not hand else ENDED
    workspace.parent[node], workspace.step[node] = parent, step
    workspace.nodes += 1


@compiled
def _add_plays(table: Record, workspace: Record, node: Any, kind: Any, rank: Any, level: Any) -> Any:
    """Adds a node for each play of a card, and returns whether the card fits. A natural card is tried on the
    closest top and on an empty pile. A wild card is tried on every top, as the lowest and the highest rank that
    fits.
    """
    tops, fits = mask_of(workspace.centre[node]), False
    while tops:
        top = highest(tops)
        tops ^= 1 << top
        ranks = needs_after(table, top) & (-1 if rank == WILD else 1 << rank)
        if ranks and (rank == WILD or not fits or not top):
            ranks, fits = ranks & -ranks | 1 << highest(ranks), True
            while ranks:
                _add_node(workspace, node, move_of(kind, rank, top, lowest(ranks)), level)
                ranks = without_lowest(ranks)
    return fits


@compiled
def _expand(table: Record, workspace: Record, node: Any, level: Any) -> None:
    """Adds a node's children. If the pile's top fits it is the only one, since other plays can wait for the next card."""
    ranks = mask_of(workspace.hand[node])
    for source in range(-1, SIDES + count(ranks)):
        if source < 0:
            kind, rank = PILE, plan_rank(pile_top(table, table.seat))
        elif source < SIDES:
            kind, rank = source, top_of(workspace.sides[node, source])
        else:
            kind, rank, ranks = HAND, lowest(ranks), without_lowest(ranks)
        if rank and _add_plays(table, workspace, node, kind, rank, level) and kind == PILE:
            return


@compiled
def _most_promising(workspace: Record, first: Any, stop: Any) -> Any:
    best, promise = -1, -np.inf
    for node in range(first, stop):
        if workspace.promise[node] > promise:
            best, promise = node, workspace.promise[node]
    return best


@compiled_not_inlined
def plan(
    table: Record, network: Record, workspace: Record, opening: Any, width: Any, plays: Any, line: Record
) -> None:
    """Writes into ``line`` the best plan of at most ``plays`` plays that begins with ``opening``, which may be ANY."""
    _begin(table, network, workspace)
    first, only = 0, opening
    if opening != ANY and move_kind(opening) < DISCARD:
        first, only = 1, ANY
        _add_node(workspace, np.int64(0), opening, workspace.nodes)
    line.score = -np.inf
    for played in range(first, plays + 1):
        stop = workspace.nodes
        for node in range(first, stop):
            score, step = _score_node(table, network, workspace, node, only)
            if score > line.score:
                line.score, line.length, workspace.best, workspace.last_step = score, played, node, step
        for _ in range(width if only == ANY and played < plays else 0):
            node = _most_promising(workspace, first, stop)
            if node < 0:
                break
            workspace.promise[node] = -np.inf
            _expand(table, workspace, node, stop)
        first = stop
        if first == workspace.nodes:
            break
    node = workspace.best
    for index in range(line.length - 1, -1, -1):
        line.steps[index], node = workspace.step[node], workspace.parent[node]
    line.steps[line.length], line.end = (
        workspace.last_step,
        workspace.key[workspace.best] ^ workspace.last_step,
    )
    line.length += workspace.last_step != NO_STEP


@compiled
def move_for(table: Record, step: Any) -> Any:
    """Returns the move that carries out a plan's step."""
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
        while plan_rank(table.hands[seat, index]) != WILD:
            index += 1
        rank = np.int64(table.hands[seat, index])
    return move_of(kind, rank, place, move_counts_as(step))

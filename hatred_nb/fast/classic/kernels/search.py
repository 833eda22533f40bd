"""The kernel of the classic search: deals the unseen cards, plans, and runs short playouts. It allocates nothing."""

import math
from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast.classic.kernels.planner import ANY, move_for, plan
from hatred_nb.fast.classic.kernels.turn import make
from hatred_nb.fast.classic.layout import LINE, PILE, TABLE, TALLY, UNSEEN, WORKSPACE
from hatred_nb.fast.classic.networks import NETWORK
from hatred_nb.fast.kernels.bits import below, mix, move_kind
from hatred_nb.fast.kernels.compiling import (
    INTEGER,
    INTEGERS,
    SEEDS,
    array_of,
    compiled,
    compiled_not_inlined,
    entry_point,
)
from hatred_nb.fast.layout import NOBODY, Array, Record


@compiled_not_inlined
def _pick(cards: Array, first: Any, count: Any, stop: Any, key: Any) -> None:
    """Moves ``count`` random cards of ``cards[first:stop]`` to the front of that range."""
    for index in range(first, min(first + count, stop)):
        other = index + below(key, index + 1, stop - index)
        cards[index], cards[other] = cards[other], cards[index]


@compiled
def deal_unseen(table: Record, unseen: Record, key: Any) -> None:
    """Deals the unseen cards at random, consistently with what the seat knows (a determinization).

    A card is "drawable" if it may be in the stock, and "loose" if it must be in the stock or a hand. The cards
    start in four groups: both, only drawable, only loose, and neither. They are reordered so that the stock's come
    first, then the hands', then the piles'.
    """
    cards, none = unseen.cards, np.int64(0)
    count = sure = drawable = older = in_hands = none
    for group in range(4):
        for rank in range(KING + 1):
            loose, may_be_drawn = unseen.loose[rank], unseen.drawable[rank]
            both = min(loose, may_be_drawn)
            sizes = both, may_be_drawn - both, loose - both, unseen.counts[rank] - max(loose, may_be_drawn)
            for _ in range(sizes[group]):
                cards[count] = rank
                count += 1
            sure += sizes[group] * (group == 0)
            drawable += sizes[group] * (group <= 1)
            older += sizes[group] * (group == 2)
    for seat in range(table.players):
        in_hands += unseen.in_hands[seat]
    _pick(cards, sure, unseen.more_loose, drawable, mix(key))
    loose = sure + unseen.more_loose
    _pick(cards, none, table.stock_size, loose, mix(key + np.uint64(1 << 62)))
    for index in range(drawable, drawable + older):
        cards[loose], cards[index] = cards[index], cards[loose]
        loose += 1
    _pick(cards, loose, count, count, mix(key + np.uint64(2 << 62)))
    dealt = table.stock_size
    _pick(cards, dealt, count, dealt + in_hands, mix(key + np.uint64(3 << 62)))
    for index in range(dealt):
        table.stock[index] = cards[index]
    for seat in range(table.players):
        for index in range(unseen.in_hands[seat]):
            table.hands[seat, index] = cards[dealt + index]
        dealt += unseen.in_hands[seat]
    for seat in range(table.players):
        for index in range(unseen.in_piles[seat]):
            table.piles[seat, index] = cards[dealt + index]
        dealt += unseen.in_piles[seat]
    table.generator = mix(~key)


_WIDTH, _PLAYOUT_WIDTH = 24, 3  # the beam's width for a real decision, and in a playout
_MAX_PLANS = 200  # the most plans that one playout follows


@compiled
def _result(table: Record, seat: Any) -> Any:
    return 1 / table.players if table.winner == NOBODY else 1.0 * (table.winner == seat)


@compiled
def _fill_tally(tally: Record, start: Record, table: Record, seat: Any, next_plan: Record) -> None:
    for other in range(table.players):
        tally.rival_pile += (start.pile_sizes[other] - table.pile_sizes[other]) * (other != seat)
    tally.own_pile = start.pile_sizes[seat] - table.pile_sizes[seat]
    if not table.over:
        tally.own_pile += move_kind(next_plan.steps[next_plan.length - 1]) == PILE


@entry_point(
    tables=array_of(TABLE),
    networks=array_of(NETWORK),
    workspaces=array_of(WORKSPACE),
    unseens=array_of(UNSEEN),
    plays=INTEGER,
    openings=INTEGERS,
    lines=array_of(LINE),
    seat=INTEGER,
    keys=SEEDS,
    chances=array_of(np.float64, 2),
    tallies=array_of(TALLY, 2),
)
def plan_and_play(
    tables: Array,
    networks: Array,
    workspaces: Array,
    unseens: Array,
    plays: int,
    openings: Array,
    lines: Array,
    seat: int,
    keys: Array,
    chances: Array,
    tallies: Array,
) -> None:
    """Plans a line for each opening, and then plays out all lines but the last, which is scratch space.

    Table 0 holds what is known, table 1 a sample, and table 2 a playout. ``tallies`` may be empty.
    """
    table, spare = tables[2], lines[len(lines) - 1]
    for index in range(len(openings)):
        plan(tables[0], networks[0], workspaces[0], openings[index], np.int64(_WIDTH), plays, lines[index])
    for sample in range(len(keys)):
        tables[1] = tables[0]
        deal_unseen(tables[1], unseens[0], keys[sample])
        for index in range(len(lines) - 1):
            tables[2], line = tables[1], lines[index]
            for _ in range(_MAX_PLANS):
                for step in range(line.length):
                    make(table, move_for(table, line.steps[step]))
                if table.over:
                    chances[index, sample] = _result(table, seat)
                    break
                line = spare
                plan(table, networks[0], workspaces[0], np.int64(ANY), np.int64(_PLAYOUT_WIDTH), plays, line)
                if table.seat == seat:
                    chances[index, sample] = 1 / (1 + math.exp(-line.score))
                    if table.turn > tables[0].turn:
                        break
            if len(tallies):
                _fill_tally(tallies[sample, index], tables[0], table, seat, line)

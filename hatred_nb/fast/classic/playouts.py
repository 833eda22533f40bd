"""A decision in the classic style: a plan for each candidate move, and short playouts that follow it."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numba
import numpy as np

from hatred_nb.engine.cards import KING, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.fast.classic.kernels.planner import ANY, LINE, MOST_PLAYS, NETWORK, ROOM, move_for, plan
from hatred_nb.fast.classic.kernels.sampling import HIDDEN, add_known, deal_unseen, seen_table
from hatred_nb.fast.classic.kernels.signs import WILD
from hatred_nb.fast.classic.kernels.turn import DISCARD, END, HAND, PILE, make
from hatred_nb.fast.classic.knowledge import knowledge
from hatred_nb.fast.classic.layout import TABLE
from hatred_nb.fast.classic.networks import family_of, network
from hatred_nb.fast.kernels.compiling import Kernel, array_of, compiled
from hatred_nb.fast.layout import NOBODY, Array, Record, aligned

_WIDTH, _PLAYOUT_WIDTH = 24, 3  # of the beam
_CLOSE, _DECIDED = 0.1, 4  # in log odds
_MOST_CONTENDERS = 3
_SHORT_PLAN = 4  # plays; with fewer, the bot overlooks ways to its pile's top that any person would see
_MOST_PLANS = 200  # in a playout
_BATCH = 2000  # playouts between chances to hear an interrupt


@compiled
def _result(table: Record, seat: Any) -> Any:
    return 1 / table.players if table.winner == NOBODY else 1.0 * (table.winner == seat)


def _plan_and_play(
    tables: Array,
    networks: Array,
    rooms: Array,
    hiddens: Array,
    plays: int,
    openings: Array,
    lines: Array,
    seat: int,
    keys: Array,
    chances: Array,
) -> None:
    """Plan a line for each of the openings, and then play out all lines but the last, which is spare.

    Table 0 holds what is known, table 1 a sample, and table 2 a playout.
    """
    table, spare = tables[2], lines[len(lines) - 1]
    for index in range(len(openings)):
        plan(tables[0], networks[0], rooms[0], openings[index], np.int64(_WIDTH), plays, lines[index])
    for sample in range(len(keys)):
        tables[1] = tables[0]
        deal_unseen(tables[1], hiddens[0], keys[sample])
        for index in range(len(lines) - 1):
            tables[2], line = tables[1], lines[index]
            for _ in range(_MOST_PLANS):
                for step in range(line.length):
                    make(table, move_for(table, line.steps[step]))
                if table.over:
                    chances[index, sample] = _result(table, seat)
                    break
                line = spare
                plan(table, networks[0], rooms[0], np.int64(ANY), np.int64(_PLAYOUT_WIDTH), plays, line)
                if table.seat == seat:
                    chances[index, sample] = 1 / (1 + math.exp(-line.score))
                    if table.turn > tables[0].turn:
                        break


_PLAN_AND_PLAY = Kernel(
    _plan_and_play,
    *(array_of(TABLE), array_of(NETWORK), array_of(ROOM), array_of(HIDDEN), numba.int64),
    *(array_of(np.int64), array_of(LINE), numba.int64, array_of(np.uint64), numba.float64[:, ::1]),
)


def compile_search(on_compile: Callable[[], None]) -> None:
    _PLAN_AND_PLAY.load(on_compile)


class Decision:
    """A playout runs until the seat's next turn, where the planner's network gives its chances.

    If ``careful``, plans run through the whole turn. Otherwise they hold only a few plays.
    """

    def __init__(
        self, view: View, moves: Sequence[Move], careful: bool, hands: Sequence[Cards] | None
    ) -> None:
        rules = view.rules
        self._view, self._hands = view, hands
        self._plays = MOST_PLAYS if careful else _SHORT_PLAN
        self._network, self._room = network(family_of(rules)), aligned(ROOM)
        self.tables = np.empty(3, TABLE)
        self.tables[:1] = seen_table(view)
        self._lines = dict(zip(moves, self._plan(moves), strict=True))
        work = (rules.players + 1) * (rules.hand_size + 5) * (rules.centre_piles + 4)
        self.cost = work * 6 // 5
        self.contenders = self._contenders()
        self.usual = self.contenders[0]

    def _contenders(self) -> tuple[Move, ...]:
        """The best few that lead to different plans, or the best alone in a game as good as decided."""
        # No other play goes before the pile's top.
        scores = {move: float(line["score"]) for move, line in self._lines.items()}
        if any(move.source == "pile" for move in scores):
            scores = {move: x for move, x in scores.items() if move.source == "pile" or move.kind != "play"}
        least, plans = max(scores.values()) - _CLOSE, dict[int, Move]()
        for move in sorted(scores, key=lambda move: (-scores[move], int(self._lines[move]["length"]))):
            if scores[move] >= least:
                plans.setdefault(int(self._lines[move]["end"]), move)
        return tuple(plans.values())[: _MOST_CONTENDERS if abs(least) < _DECIDED else 1]

    @cached_property
    def _hiddens(self) -> Array:
        return add_known(self.tables[0], self._view, knowledge(self._view, self._hands))

    def _plan(self, moves: Sequence[Move]) -> Array:
        openings, lines = np.array([self._step(move) for move in moves], np.int64), np.zeros(len(moves), LINE)
        _PLAN_AND_PLAY(
            *(self.tables, self._network, self._room, np.empty(0, HIDDEN), self._plays),
            *(openings, lines, 0, np.empty(0, np.uint64), np.empty((0, 0))),
        )
        return lines

    def outcomes(self, moves: Sequence[Move], samples: int, seed: int, seat: int) -> list[list[float]]:
        lines, batches = np.zeros(len(moves) + 1, LINE), []
        for index, move in enumerate(moves):
            lines[index] = self._lines[move] if move in self._lines else self._plan([move])[0]
        keys, size = np.arange(seed, seed + samples, dtype=np.uint64), _BATCH // len(lines) + 1
        for first in range(0, samples, size):
            some = keys[first : first + size]
            batches.append(np.zeros((len(moves), len(some))))
            _PLAN_AND_PLAY(
                *(self.tables, self._network, self._room, self._hiddens, self._plays),
                *(np.empty(0, np.int64), lines, seat, some, batches[-1]),
            )
        by_move: list[list[float]] = np.hstack(batches).tolist()
        return by_move

    def _step(self, move: Move) -> int:
        view, seat = self._view, self._view.seat or 0
        if move.to is None:
            return END << 12
        if move.source == "hand":
            kind, rank = HAND, move.rank
        elif move.side:
            kind, rank = move.side - 1, view.side_piles[seat][move.side - 1][-1].rank
        else:
            kind, rank = PILE, getattr(view.pile_tops[seat], "rank", None)
        rank = rank or WILD
        if move.kind == "discard":
            return DISCARD << 12 | rank << 8 | move.to - 1 << 4
        top = view.centre_ranks[move.to - 1]
        return kind << 12 | rank << 8 | top << 4 | (move.as_rank or top + 1 if rank == KING else rank)

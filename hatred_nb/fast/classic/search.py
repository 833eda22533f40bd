"""The Python side of the classic search: a plan for each candidate move, and short playouts that follow it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from hatred_nb.engine.cards import Card, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.fast.classic.knowledge import ClassicKnowledge, knowledge
from hatred_nb.fast.classic.layout import (
    DISCARD,
    END_TURN,
    HAND,
    LINE,
    MAX_PLAYS,
    PILE,
    TABLE,
    TALLY,
    UNSEEN,
    WILD,
    WORKSPACE,
    empty_table,
)
from hatred_nb.fast.classic.networks import family_of, file_of, network
from hatred_nb.fast.layout import NOBODY, Array, Record, aligned, move_of
from hatred_nb.fast.loading import Kernel, OnCompile

_CLOSE, _DECIDED = (
    0.1,
    4,
)  # in log odds: the gap within which a move contends, and the score of a decided game
_MAX_CONTENDERS = 3
_SHORT_PLAN = 4  # the plays in a short plan; with fewer, the bot overlooks obvious ways to its pile's top
_BATCH = 2000  # playouts in one kernel call; Ctrl+C works only between calls
_NO_TALLIES = np.empty((0, 0), TALLY)


_PLAN_AND_PLAY = Kernel("hatred_nb.fast.classic.kernels.search", "plan_and_play")


def compile_search(on_compile: OnCompile) -> None:
    _PLAN_AND_PLAY.load(on_compile)


class ClassicDecision:
    """The search of one view. A playout runs until the seat's next turn, where the network estimates its
    chances.

    If ``heavy``, plans cover the whole turn, and otherwise only a few plays. All seats plan the same way,
    whatever ``players`` says, since the network was trained only on games between equals.
    """

    def __init__(
        self,
        view: View,
        moves: Sequence[Move],
        heavy: bool,
        hands: Sequence[Cards] | None,
        players: Sequence[str] = (),
    ) -> None:
        rules = view.rules
        self._view, self._hands = view, hands
        self._plays = MAX_PLAYS if heavy else _SHORT_PLAN
        self.tables = np.empty(3, TABLE)
        self.tables[:1] = seen_table(view)
        self._network, self._room = network(file_of(family_of(rules))), aligned(WORKSPACE)
        self._lines = dict(zip(moves, self._plan(moves), strict=True))
        work = (rules.players + 1) * (rules.hand_size + 5) * (rules.centre_piles + 4)
        self.cost = work * 6 // 5
        self.contenders = self._contenders()
        self.usual = self.contenders[0]

    def _contenders(self) -> tuple[Move, ...]:
        """Returns the best few moves that lead to different plans, or only the best if the game is nearly decided."""
        # If the pile's top can be played, no other play is considered.
        scores = {move: float(line["score"]) for move, line in self._lines.items()}
        if any(move.source == "pile" for move in scores):
            scores = {move: x for move, x in scores.items() if move.source == "pile" or move.kind != "play"}
        least, plans = max(scores.values()) - _CLOSE, dict[int, Move]()
        for move in sorted(scores, key=lambda move: (-scores[move], int(self._lines[move]["length"]))):
            if scores[move] >= least:
                plans.setdefault(int(self._lines[move]["end"]), move)
        return tuple(plans.values())[: _MAX_CONTENDERS if abs(least) < _DECIDED else 1]

    @cached_property
    def _unseens(self) -> Array:
        return add_known(self.tables[0], self._view, knowledge(self._view, self._hands))

    def _plan(self, moves: Sequence[Move]) -> Array:
        openings, lines = np.array([self._step(move) for move in moves], np.int64), np.zeros(len(moves), LINE)
        _PLAN_AND_PLAY(
            *(self.tables, self._network, self._room, np.empty(0, UNSEEN), self._plays),
            *(openings, lines, 0, np.empty(0, np.uint64), np.empty((0, 0)), _NO_TALLIES),
        )
        return lines

    def outcomes(self, moves: Sequence[Move], samples: int, seed: int, seat: int) -> list[list[float]]:
        return self._play(moves, samples, seed, seat, _NO_TALLIES)

    def tallies(self, moves: Sequence[Move], samples: int, seed: int) -> Array:
        tallies = np.zeros((samples, len(moves)), TALLY)
        self._play(moves, samples, seed, self._view.seat or 0, tallies)
        return tallies.T

    def _play(
        self, moves: Sequence[Move], samples: int, seed: int, seat: int, tallies: Array
    ) -> list[list[float]]:
        lines, batches = np.zeros(len(moves) + 1, LINE), []
        for index, move in enumerate(moves):
            lines[index] = self._lines[move] if move in self._lines else self._plan([move])[0]
        keys, size = np.arange(seed, seed + samples, dtype=np.uint64), _BATCH // len(lines) + 1
        for first in range(0, samples, size):
            some = keys[first : first + size]
            batches.append(np.zeros((len(moves), len(some))))
            _PLAN_AND_PLAY(
                *(self.tables, self._network, self._room, self._unseens, self._plays),
                *(np.empty(0, np.int64), lines, seat, some, batches[-1], tallies[first : first + size]),
            )
        by_move: list[list[float]] = np.hstack(batches).tolist()
        return by_move

    def _step(self, move: Move) -> int:
        view, seat = self._view, self._view.seat or 0
        if move.to is None:
            return END_TURN
        if move.source == "hand":
            kind, rank = HAND, move.rank
        elif move.side:
            kind, rank = move.side - 1, view.side_piles[seat][move.side - 1][-1].rank
        else:
            kind, rank = PILE, getattr(view.pile_tops[seat], "rank", None)
        rank = rank or WILD
        if move.kind == "discard":
            return move_of(DISCARD, rank, move.to - 1, 0)
        top = view.centre_ranks[move.to - 1]
        return move_of(kind, rank, top, (move.as_rank or top + 1) if rank == WILD else rank)


def _ranks(cards: Iterable[Card]) -> list[int]:
    return [card.rank for card in cards]


def seen_table(view: View) -> Array:
    """Returns an array of one table, with the cards that the seat to move can see now."""
    tables = empty_table(view.rules)
    table, players = tables[0], view.rules.players
    table["seat"], table["turn"], table["winner"] = view.to_move, view.turns, NOBODY
    table["passes"], table["has_played"] = view.passes, view.has_played
    table["stock_size"], table["aside_size"] = view.stock_size, len(view.set_aside)
    table["hand_sizes"][:players], table["pile_sizes"][:players] = view.hand_sizes, view.pile_sizes
    table["tops"][: len(view.centre)] = view.centre_ranks
    table["hands"][view.seat, : len(view.hand)] = _ranks(view.hand)
    piles, sides, sizes = table["piles"], table["sides"], table["side_sizes"]
    for seat, top in enumerate(view.pile_tops):
        if top:
            piles[seat, view.pile_sizes[seat] - 1] = top.rank
        for side, cards in enumerate(view.side_piles[seat]):
            sizes[seat, side], sides[seat, side, : len(cards)] = len(cards), _ranks(cards)
    return tables


def add_known(table: Record, view: View, known: ClassicKnowledge) -> Array:
    """Adds the deduced cards to a ``seen_table``. Returns an array of one UNSEEN, which describes the rest."""
    unseens = np.zeros(1, UNSEEN)
    unseen = unseens[0]
    unseen["counts"] = known.unseen
    for name in ("drawable", "loose", "more_loose"):
        unseen[name] = getattr(known, name)
    for seat, (hand, pile) in enumerate(zip(known.hands, known.piles, strict=True)):
        unseen["in_hands"][seat] = in_hand = view.hand_sizes[seat] - len(hand)
        unseen["in_piles"][seat] = in_pile = view.pile_sizes[seat] - len(pile)
        table["hands"][seat, in_hand : in_hand + len(hand)] = _ranks(hand)
        table["piles"][seat, in_pile : in_pile + len(pile)] = _ranks(reversed(pile))
    for place, run in enumerate(view.centre):
        table["centre_sizes"][place], table["centre"][place, : len(run)] = len(run), _ranks(run)
    table["aside"][: len(view.set_aside)] = _ranks(view.set_aside)
    return unseens

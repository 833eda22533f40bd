"""Dealing the unseen cards and playing each candidate move out, in the hatred style."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numba
import numpy as np

from hatred_nb.engine.cards import JOKER, KING, Card, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, fitting_ranks
from hatred_nb.engine.view import View
from hatred_nb.fast.hatred.kernels import careful
from hatred_nb.fast.hatred.kernels import turn as hatred
from hatred_nb.fast.hatred.kernels.careful import PUBLIC, ROWS, SIGNS
from hatred_nb.fast.hatred.knowledge import Knowledge, knowledge, with_open_hands
from hatred_nb.fast.hatred.weights import WEIGHTS
from hatred_nb.fast.kernels.bits import below, mix
from hatred_nb.fast.kernels.compiling import Kernel, array_of, compiled
from hatred_nb.fast.kernels.deal import give
from hatred_nb.fast.layout import NOBODY, TABLE, Array, Record, packed

_WEIGHTS = np.array(WEIGHTS.split(), np.float32).reshape(ROWS, SIGNS)
_TRIES = 20
_BATCH = 1000  # samples between chances to hear an interrupt

# The cards that are not known. Those in hands come first, each with a mask of the ranks that it cannot be.
_GAP = np.dtype([("seat", "i8"), ("barred", "i8"), ("place", "i8"), ("rank", "i8")])


@compiled
def _draw_for_hands(gaps: Array, unseen: Array, pool: Array, key: int, must_finish: bool) -> bool:
    """Fails if one hand has had all that another may hold, unless it must finish: then any card will do."""
    for rank in range(KING + 1):
        pool[rank] = unseen[rank]
    for index in range(len(gaps)):
        gap, allowed, cards = gaps[index], 0, 0
        if gap.seat == NOBODY:
            break
        for rank in range(KING + 1):
            allowed += pool[rank] * (~gap.barred >> rank & 1)
            cards += pool[rank]
        if not (allowed or must_finish):
            return False
        barred, nth, rank = gap.barred * (allowed > 0), below(key, index + 1, allowed or cards), -1
        while nth >= 0:
            rank += 1
            nth -= pool[rank] * (~barred >> rank & 1)
        gap.rank = rank
        pool[rank] -= 1
    return True


@compiled
def _deal_unseen(table: Record, gaps: Array, unseen: Array, pool: Array, key: int) -> None:
    for attempt in range(_TRIES):
        key = mix(key)
        if _draw_for_hands(gaps, unseen, pool, key, attempt == _TRIES - 1):
            break
    first, rank = 0, 0
    for index in range(len(gaps)):
        gap = gaps[index]
        if gap.seat != NOBODY:
            give(table, gap.seat, gap.rank)
            first += 1
            continue
        while not pool[rank]:
            rank += 1
        pool[rank] -= 1
        other = gaps[first + below(key, index + 1, index - first + 1)].place
        table.cards[gap.place] = table.cards[other]
        table.cards[other] = rank


def _play_samples(
    tables: Array,
    publics: Array,
    gaps: Array,
    unseen: Array,
    pool: Array,
    weights: Array,
    careful_seats: int,
    moves: Array,
    keys: Array,
    winners: Array,
    usual: Array,
) -> None:
    """Table 0 holds what is known, table 1 a sample, and table 2 a playout.

    ``usual`` gets the move that the playouts' own play would make now.
    """
    table, public = tables[2], publics[1]
    for sample in range(len(keys)):
        tables[1] = tables[0]
        _deal_unseen(tables[1], gaps, unseen, pool, keys[sample])
        for index in range(len(moves)):
            tables[2], publics[1] = tables[1], publics[0]
            while table.winner == NOBODY:
                move = careful.next_move(table, public, weights, careful_seats >> table.seat & 1 != 0)
                if not table.moves:
                    usual[0], move = move, moves[index]
                careful.make(table, public, move)
            winners[sample, index] = table.winner


_WHOLE = array_of(np.int64)
_PLAY_SAMPLES = Kernel(
    _play_samples,
    *(array_of(TABLE), array_of(PUBLIC), array_of(_GAP), _WHOLE, _WHOLE, numba.float32[:, ::1]),
    *(numba.int64, _WHOLE, array_of(np.uint64), numba.int8[:, ::1], _WHOLE),
)


def compile_search(on_compile: Callable[[], None] = lambda: None) -> None:
    """Compile the search if the cache on disk lacks it, calling ``on_compile`` before that wait."""
    _PLAY_SAMPLES.load(on_compile)


class Playouts:
    """What a seat knows, laid out for compiled code. Careful seats play so where the rules suit it."""

    def __init__(self, view: View, known: Knowledge, careful_seats: Iterable[int] = ()) -> None:
        self._view = view
        self._careful_seats = sum(1 << seat for seat in careful_seats) if careful.covers(view.rules) else 0
        self.tables = np.zeros(3, TABLE)
        self.tables[:1] = packed(_with_blanks(view, known))
        table = self.tables[0]
        gaps = [(seat, barred, 0, 0) for seat, masks in enumerate(known.barred) for barred in masks]
        gaps.sort(key=lambda gap: -gap[1].bit_count())
        spans = [
            range(int(table["pile"][seat]) + len(pile), int(table["pile_end"][seat]))
            for seat, pile in enumerate(known.piles)
        ]
        gaps += [(NOBODY, 0, place, 0) for place in chain(*spans, range(table["stock"], table["stock_end"]))]
        self._gaps, self._unseen = np.array(gaps, _GAP), np.array(known.unseen, np.int64)
        self._publics = np.zeros(2, PUBLIC)
        left, shown, shows = list(known.unseen), self._publics["shown"][0], self._publics["shows"][0]
        for card in chain(*known.hands, *known.piles):
            left[card.rank] += 1
        self._publics["left"][0] = left
        for seat, cards in enumerate(known.shown):
            for card in cards:
                shown[seat, card.rank] += 1
                shows[seat] |= 1 << card.rank

    def winners(self, moves: Sequence[Move], samples: int, seed: int) -> list[list[int]]:
        """For each move, the seat that won in each sample."""
        by_move: list[list[int]] = self._play(moves, samples, seed)[0].T.tolist()
        return by_move

    def usual_move(self) -> Move:
        """The move that this seat would make here in a playout."""
        code = self._play(self._view.legal_moves[:1], 1, 0)[1]
        return next(move for move in self._view.legal_moves if self._code(move) == code)

    def _play(self, moves: Sequence[Move], samples: int, seed: int) -> tuple[Array, int]:
        codes, usual = np.array([self._code(move) for move in moves], np.int64), np.empty(1, np.int64)
        keys = np.arange(seed, seed + samples, dtype=np.uint64)
        winners, pool = np.empty((samples, len(moves)), np.int8), np.empty(KING + 1, np.int64)
        for first in range(0, samples, _BATCH):
            rows = slice(first, first + _BATCH)
            _PLAY_SAMPLES(
                *(self.tables, self._publics, self._gaps, self._unseen, pool, _WEIGHTS),
                *(self._careful_seats, codes, keys[rows], winners[rows], usual),
            )
        return winners, int(usual[0])

    def _code(self, move: Move) -> int:
        if move.kind == "take":
            return hatred.TAKE_PILE if move.source == "pile" else hatred.TAKE_STOCK
        if move.rank is None or move.to is None:
            return hatred.END
        view, place = self._view, move.to - 1
        lowest = fitting_ranks(view.rules, view.blocked, view.centre_ranks[place])[0]
        return move.rank << 8 | place << 4 | (move.rank or move.as_rank or lowest)


class Decision:
    """A playout runs to the end of the game.

    If ``careful``, it has careful play for this seat and for any seen to hold a card back, under the rules
    that it suits, and greedy play for the rest. Otherwise all play as greedy does.
    """

    def __init__(
        self, view: View, moves: Sequence[Move], careful: bool, hands: Sequence[Cards] | None
    ) -> None:
        known = knowledge(view, trusting=careful)
        seats = [seat for seat, holds in enumerate(known.holds_back) if holds or hands or seat == view.seat]
        known = with_open_hands(known, hands) if hands else known
        self._playouts = Playouts(view, known, seats if careful else ())
        self.usual = self._playouts.usual_move() if careful else moves[0]
        self.contenders = (self.usual, *(move for move in moves if move != self.usual))
        self.cost = sum(view.hand_sizes) + sum(view.pile_sizes) + view.stock_size

    def outcomes(self, moves: Sequence[Move], samples: int, seed: int, seat: int) -> list[list[float]]:
        winners = self._playouts.winners(moves, samples, seed)
        return [[float(winner == seat) for winner in some] for some in winners]


def _with_blanks(view: View, known: Knowledge) -> Position:
    """The position with only the known cards in the hands, and a blank for any other that is not known."""
    blank = (Card(JOKER, ""),)
    return Position(
        view.rules,
        hands=tuple(map(tuple, known.hands)),
        piles=tuple(
            (*pile, *blank * (size - len(pile)))
            for pile, size in zip(known.piles, view.pile_sizes, strict=True)
        ),
        stock=blank * view.stock_size,
        centre=view.centre,
        centre_ranks=view.centre_ranks,
        seat=view.to_move or 0,
        has_played=view.has_played,
        has_taken=view.has_taken,
        passes=view.passes,
        blocked=view.blocked,
    )

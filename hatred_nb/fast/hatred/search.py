"""The Python side of the hatred search, which plays each candidate move out on samples of the unseen cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil

import numpy as np

from hatred_nb.engine.cards import JOKER, KING, Card, Cards
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, fitting_ranks
from hatred_nb.engine.view import View
from hatred_nb.fast.hatred.knowledge import HatredKnowledge, knowledge, with_open_hands
from hatred_nb.fast.hatred.layout import (
    END,
    PLAY,
    PUBLIC,
    TABLE,
    TAKE_PILE,
    TAKE_STOCK,
    TALLY,
    UNKNOWN_CARD,
    packed,
)
from hatred_nb.fast.hatred.networks import has_network, network_for
from hatred_nb.fast.layout import NOBODY, Array, Record, move_of
from hatred_nb.fast.loading import Kernel, OnCompile

_BATCH = 1000  # samples in one kernel call; Ctrl+C works only between calls
_NO_TALLIES = np.empty((0, 0), TALLY)
# The share of playouts in which each weaker bot follows the policy. In the rest it plays as greedy does.
_SKILL = {"random": 0.0, "greedy": 0.0, "casual": 0.3, "steady": 0.5}
_LOW_STOCK = 12  # with a larger stock, the two ways of taking differ by less than playouts can show

_PLAY_SAMPLES = Kernel("hatred_nb.fast.hatred.kernels.search", "play_samples")


def compile_search(on_compile: OnCompile) -> None:
    """Loads the search kernel. Calls ``on_compile`` first if it must be compiled."""
    _PLAY_SAMPLES.load(on_compile)


class Playouts:
    """Runs playouts from one view. Heavy seats follow the trained policy, if the rules have a network."""

    def __init__(
        self,
        view: View,
        known: HatredKnowledge,
        heavy_seats: Iterable[int] = (),
        random_seats: Iterable[int] = (),
        wary_seats: Iterable[int] = (),
    ) -> None:
        self._view, self._random_seats = view, sum(1 << seat for seat in random_seats)
        self._heavy_seats = sum(1 << seat for seat in heavy_seats) if has_network(view.rules) else 0
        self.tables = np.zeros(3, TABLE)
        self.tables[:1] = known_table(view, known)
        self._unknowns, self.publics = unknown_cards(self.tables[0], known), publics_of(known)
        self.publics["wary_seats"] = wary = sum(1 << seat for seat in wary_seats)
        self.publics["greedy_seats"] = (1 << view.rules.players) - 1 & ~(
            self._heavy_seats | self._random_seats | wary
        )
        self._weights = network_for(view.rules)
        self._unseen = np.array(known.unseen, np.int64)

    def winners(self, moves: Sequence[Move], samples: int, seed: int) -> list[list[int]]:
        """Returns, for each move, the seat that won in each sample."""
        by_move: list[list[int]] = self._play(moves, samples, seed)[0].T.tolist()
        return by_move

    def tallies(self, moves: Sequence[Move], samples: int, seed: int) -> Array:
        """Returns a TALLY for each move and sample."""
        tallies = np.zeros((samples, len(moves)), TALLY)
        self._play(moves, samples, seed, tallies)
        return tallies.T

    def usual_move(self) -> Move:
        """Returns the move that this seat would make here in a playout."""
        code = self._play(self._view.legal_moves[:1], 1, 0)[1]
        return next(move for move in self._view.legal_moves if self._code(move) == code)

    def _play(
        self, moves: Sequence[Move], samples: int, seed: int, tallies: Array = _NO_TALLIES
    ) -> tuple[Array, int]:
        codes, usual = np.array([self._code(move) for move in moves], np.int64), np.empty(1, np.int64)
        keys = np.arange(seed, seed + samples, dtype=np.uint64)
        winners, pool = np.empty((samples, len(moves)), np.int8), np.empty(KING + 1, np.int64)
        for first in range(0, samples, _BATCH):
            rows = slice(first, first + _BATCH)
            _PLAY_SAMPLES(
                *(self.tables, self.publics, self._unknowns, self._unseen, pool, self._weights),
                *(
                    self._heavy_seats,
                    self._random_seats,
                    codes,
                    keys[rows],
                    winners[rows],
                    tallies[rows],
                    usual,
                ),
            )
        return winners, int(usual[0])

    def _code(self, move: Move) -> int:
        if move.kind == "take":
            return TAKE_PILE if move.source == "pile" else TAKE_STOCK
        if move.rank is None or move.to is None:
            return END
        view, place = self._view, move.to - 1
        lowest = fitting_ranks(view.rules, view.blocked, view.centre_ranks[place])[0]
        return move_of(PLAY, move.rank, place, move.rank or move.as_rank or lowest)


class HatredDecision:
    """The search of one view. Each playout runs to the end of the game.

    If ``heavy``, this seat and any seat that was seen to hold a card back follow the trained policy, where the
    rules have a network, and the rest play like greedy. A rival who holds back may be no expert, so in half of the
    playouts it is only *wary* (see ``policy.plain_move``). In light playouts every seat is wary, or greedy where the
    rules have no network. If ``players`` names built-in bots, each is imitated as closely as a playout can, and
    any other seat follows the policy.
    """

    def __init__(
        self,
        view: View,
        moves: Sequence[Move],
        heavy: bool,
        hands: Sequence[Cards] | None,
        players: Sequence[str] = (),
    ) -> None:
        others = {name for seat, name in enumerate(players) if seat != view.seat}
        known = knowledge(view, trusting=heavy and others <= {"greedy"})
        seats = [seat for seat, holds in enumerate(known.holds_back) if holds or hands or seat == view.seat]
        known = with_open_hands(known, hands) if hands else known
        skills = [_SKILL.get(name, 1.0) for name in players]
        if players:
            seats = [seat for seat, skill in enumerate(skills) if skill]
        random_seats = [seat for seat, name in enumerate(players) if name == "random"]
        wary_seats = () if heavy or not has_network(view.rules) else range(view.rules.players)
        self._playouts = self._weaker_playouts = Playouts(
            view, known, seats if heavy else (), random_seats, wary_seats
        )
        self._skill = min(filter(None, skills), default=1.0)
        if self._skill < 1:
            self._weaker_playouts = Playouts(
                view, known, [seat for seat in seats if skills[seat] == 1], random_seats
            )
        is_learned = heavy and has_network(view.rules)
        if is_learned and not (players or hands) and (wary := set(seats) - {view.seat}):
            self._skill, self._weaker_playouts = (
                0.5,
                Playouts(view, known, set(seats) - wary, wary_seats=wary),
            )
        self.usual = self._playouts.usual_move()
        self.contenders = (self.usual, *(move for move in moves if move != self.usual))
        if is_learned and self.usual.kind == "take" and view.stock_size > _LOW_STOCK:
            self.contenders = (self.usual,)
        self.cost = sum(view.hand_sizes) + sum(view.pile_sizes) + view.stock_size
        if is_learned and view.rules.any_higher:  # with this option the policy has many more plays to score
            self.cost *= 4

    def outcomes(self, moves: Sequence[Move], samples: int, seed: int, seat: int) -> list[list[float]]:
        parts = [playouts.winners(moves, *share) for playouts, share in self._shares(samples, seed)]
        return [[float(winner == seat) for winner in chain(*some)] for some in zip(*parts, strict=True)]

    def tallies(self, moves: Sequence[Move], samples: int, seed: int) -> Array:
        return np.hstack([playouts.tallies(moves, *share) for playouts, share in self._shares(samples, seed)])

    def _shares(self, samples: int, seed: int) -> Iterator[tuple[Playouts, tuple[int, int]]]:
        """Yields each set of playouts, with its number of samples and its seed."""
        skilled = ceil(self._skill * samples)
        yield self._playouts, (skilled, seed)
        if skilled < samples:
            yield self._weaker_playouts, (samples - skilled, seed + skilled)


def known_table(view: View, known: HatredKnowledge) -> Array:
    """Returns an array of one table, with the cards that are known."""
    return packed(_with_blanks(view, known))


def unknown_cards(table: Record, known: HatredKnowledge) -> Array:
    """Returns an UNKNOWN_CARD for each other card. Those in hands come first, the most constrained first."""
    unknowns = [(seat, barred, 0, 0) for seat, masks in enumerate(known.barred) for barred in masks]
    unknowns.sort(key=lambda unknown: -unknown[1].bit_count())
    spans = [
        range(int(table["pile"][seat]) + len(pile), int(table["pile_end"][seat]))
        for seat, pile in enumerate(known.piles)
    ]
    unknowns += [(NOBODY, 0, place, 0) for place in chain(*spans, range(table["stock"], table["stock_end"]))]
    return np.array(unknowns, UNKNOWN_CARD)


def publics_of(known: HatredKnowledge) -> Array:
    """Returns an array of two PUBLIC records: the present one, and space for a playout's copy."""
    publics = np.zeros(2, PUBLIC)
    left, shown, shows = list(known.unseen), publics["shown"][0], publics["shows"][0]
    for card in chain(*known.hands, *known.piles):
        left[card.rank] += 1
    publics["left"][0] = left
    for seat, cards in enumerate(known.shown):
        for card in cards:
            shown[seat, card.rank] += 1
            shows[seat] |= 1 << card.rank
    for seat, masks in enumerate(known.hidden):
        may_be = [sum(not mask >> rank & 1 for mask in masks) for rank in range(KING + 1)]
        publics["hidden"][0, seat], publics["may_be"][0, seat, : KING + 1] = len(masks), may_be
        publics["lacks"][0, seat] = sum(1 << rank for rank, cards in enumerate(may_be) if not cards)
        publics["single_plays"][0, seat] = known.single_plays[seat]
    return publics


def _with_blanks(view: View, known: HatredKnowledge) -> Position:
    """Returns the position with only the known cards in the hands, and placeholders in the piles and the stock."""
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

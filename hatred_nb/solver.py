"""An exact solver for two-player endgames in the hatred style, for the puzzles. It makes moves with the engine."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from typing import TypeVar

from hatred_nb.engine import hatred
from hatred_nb.engine.cards import Card
from hatred_nb.engine.game import moments
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.rules import all_cards, variant_options
from hatred_nb.engine.view import View
from hatred_nb.fast.hatred.knowledge import knowledge
from hatred_nb.i18n import HatredError, each_of, msg, plural

_SUPPORTED_VARIANTS = ("jokers", "any_start", "any_higher")  # under which the deduction and the solver hold


class Unsolvable(HatredError):
    """A position that the solver does not take."""


def deduced(view: View) -> Position:
    """Returns the position behind a view, exact in every rank, or raises Unsolvable with the cause.

    With the stock gone, an unseen card is in the other hand or under the top of a pile. Counting tells the two
    apart only if a single rank can lie in the piles. Any other rank is ruled out there when the other hand
    cannot be made up without it, since whoever had to take or pass held no card that fitted.
    """
    if view.rules.style != "hatred" or view.rules.players != 2 or view.seat is None:
        raise Unsolvable(msg("The solver needs a player’s view of a game for two in the hatred style."))
    if unknown := variant_options(view.rules, apart_from=_SUPPORTED_VARIANTS):
        raise Unsolvable(msg("The solver cannot play with {options}.", options=each_of(unknown)))
    if view.stock_size:
        raise Unsolvable(
            plural(
                "The stock still holds {n} card, and the solver needs it empty.",
                "The stock still holds {n} cards, and the solver needs it empty.",
                view.stock_size,
            )
        )
    other, known = 1 - view.seat, knowledge(view, trusting=False)
    seen = Counter(chain(*known.hands, *known.piles, *view.centre, view.set_aside))
    unseen = list((Counter(all_cards(view.rules)) - seen).elements())
    buried = _ranks_left_over(unseen, known.barred[other])
    if len(buried) > 1:
        raise Unsolvable(msg("There is no telling which of the unseen cards lie under the top of a pile."))
    unseen.sort(key=lambda card: card.rank in buried)
    piles = tuple(
        (*top, *(unseen.pop() for _ in range(size - len(top))))
        for top, size in zip(known.piles, view.pile_sizes, strict=True)
    )
    outline = moments(view.sample(random.Random(0)))[-1].position  # for all that is public
    return outline._replace(hands=replaced(outline.hands, other, (*known.hands[other], *unseen)), piles=piles)


def _ranks_left_over(unseen: list[Card], barred: list[int]) -> set[int]:
    """Returns the ranks of which a card can be left out of the hand. Each mask of barred ranks contains the next."""
    choices = [sum(not mask >> card.rank & 1 for card in unseen) for mask in barred]
    return {
        rank
        for rank in {card.rank for card in unseen}
        if all(choices[index] - (not mask >> rank & 1) > index for index, mask in enumerate(barred))
    }


MAX_CARDS = 40  # in both hands and both piles
MAX_POSITIONS = 30_000  # that one answer may have to work out

T = TypeVar("T")


class Solver:
    """Solves the endgame for the seat whose view it is given, or raises Unsolvable. It caches solved positions."""

    def __init__(self) -> None:
        self._winners: dict[Hashable, int] = {}
        self._lengths_and_chances: dict[Hashable, tuple[int, float]] = {}
        self._budget = 0

    def winner(self, view: View) -> int:
        """Returns the seat that wins with best play by both."""
        return self._winner(self._start_solving(view))

    def winning_moves(self, view: View) -> tuple[Move, ...]:
        """Returns every legal move after which the seat can still force a win."""
        at = self._start_solving(view)
        return tuple(move for move in view.legal_moves if self._winner(_after(at, move)) == at.seat)

    def best_move(self, view: View) -> Move:
        """Returns the quickest win. With none, returns the slowest loss, and of those the one where the winner
        most easily errs.
        """
        at = self._start_solving(view)
        if not view.legal_moves:
            raise Unsolvable(msg("This seat has no move to make."))
        return self._choose(at, list(_options(at)))[0]

    def blind_chance(self, view: View) -> float:
        """Returns how often the winner would still win against ``best_move`` by choosing every move at random."""
        return self._length_and_chance(self._start_solving(view))[1]

    def _start_solving(self, view: View) -> Position:
        if (cards := sum(view.hand_sizes) + sum(view.pile_sizes)) > MAX_CARDS:
            raise Unsolvable(
                msg(
                    "Cards still to be played: {cards}. The solver takes {most} at most.",
                    cards=cards,
                    most=MAX_CARDS,
                )
            )
        self._budget = MAX_POSITIONS
        return deduced(view)

    def _cached(self, cache: dict[Hashable, T], at: Position, compute: Callable[[Position], T]) -> T:
        key = _key(at)
        if key not in cache:
            self._budget -= 1
            if self._budget < 0:
                raise Unsolvable(
                    msg("This endgame has too many lines to solve. Try again a few cards later.")
                )
            cache[key] = compute(at)
        return cache[key]

    def _winner(self, at: Position) -> int:
        return self._cached(self._winners, at, self._find_winner) if at.winner is None else at.winner

    def _find_winner(self, at: Position) -> int:
        for _, after in _options(at):
            if self._winner(after) == at.seat:
                return at.seat
        return 1 - at.seat

    def _length_and_chance(self, at: Position) -> tuple[int, float]:
        """Returns how many more turns the game lasts with best play, and the winner's ``blind_chance``."""
        return (
            (0, 1.0) if at.over else self._cached(self._lengths_and_chances, at, self._find_length_and_chance)
        )

    def _find_length_and_chance(self, at: Position) -> tuple[int, float]:
        options = list(_options(at))
        _, chosen = self._choose(at, options)
        turns, chance = self._length_and_chance(chosen)
        if self._winner(at) == at.seat:
            chances = [
                self._length_and_chance(after)[1] for _, after in options if self._winner(after) == at.seat
            ]
            chance = sum(chances) / len(options)
        return turns + chosen.turn - at.turn, chance

    def _choose(self, at: Position, options: list[tuple[Move, Position]]) -> tuple[Move, Position]:
        def game_length(option: tuple[Move, Position]) -> tuple[int, float]:
            turns, chance = self._length_and_chance(option[1])
            return option[1].turn + turns, -chance

        winning = [option for option in options if self._winner(option[1]) == at.seat]
        return min(winning, key=game_length) if winning else max(options, key=game_length)


def _after(at: Position, move: Move) -> Position:
    after = at.copy()
    hatred.make(after, move)
    return after


def _options(at: Position) -> Iterator[tuple[Move, Position]]:
    """Yields each move with the position after it. Of centre piles with equal tops, only the first is played on."""
    tops = at.centre_ranks
    for move in hatred.legal_moves(at):
        if move.to is None or tops.index(tops[move.to - 1]) == move.to - 1:
            yield move, _after(at, move)


def _key(at: Position) -> Hashable:
    """Returns a cache key, which ignores suits, the order in a hand and the order of the centre piles."""
    ranks = [
        *[bytes(sorted([card.rank for card in hand])) for hand in at.hands],
        *[bytes([card.rank for card in pile]) for pile in at.piles],
        bytes(sorted(at.centre_ranks)),
        bytes([at.seat, at.has_played, at.has_taken, at.passes, at.blocked]),
    ]
    return at.rules, b"\xff".join(ranks)

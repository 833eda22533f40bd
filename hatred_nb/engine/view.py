"""``View``: all that one seat may know."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hatred_nb.draw.still import picture_html
from hatred_nb.engine.cards import Card, Cards, write_cards
from hatred_nb.engine.history import History, Log, history_of
from hatred_nb.engine.listing import LegalMoves as LegalMoves  # pickled views look for it here
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position, cards_left
from hatred_nb.engine.rules import Rules

if TYPE_CHECKING:
    from hatred_nb.engine.game import Game


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The game as one seat sees it, or an onlooker if ``seat`` is None. Get one from ``game.view``.

    >>> view = hn.position(hand="3H 9S", centre="2 - - -").view(0)
    >>> [card.rank for card in view.hand], view.centre_ranks, view.hand_sizes
    ([3, 9], (2, 0, 0, 0), (2, 5))
    """

    seat: int | None
    rules: Rules
    legal_moves: tuple[Move, ...]
    history: History
    hand: Cards
    hand_sizes: tuple[int, ...]
    pile_tops: tuple[Card | None, ...]
    pile_sizes: tuple[int, ...]
    stock_size: int
    centre: tuple[Cards, ...]
    centre_ranks: tuple[int, ...]
    set_aside: Cards
    to_move: int | None
    turns: int
    has_played: bool
    has_taken: bool
    passes: int
    blocked: bool
    over: bool
    winner: int | None
    side_piles: tuple[tuple[Cards, ...], ...]  # by seat, each bottom first

    @property
    def cards_left(self) -> tuple[int, ...]:
        """How many cards each seat must still be rid of: its pile, and in the hatred style its hand too."""
        return cards_left(self.rules, self.pile_sizes, self.hand_sizes)

    def sample(self, rng: random.Random) -> Game:
        """A game that looks like this from this seat, with the unseen cards dealt at random."""
        from hatred_nb.engine.sampling import sample

        return sample(self, rng)

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: hand {write_cards(self.hand) or '-'}; "
            f"centre {' '.join(str(rank or '-') for rank in self.centre_ranks)}; "
            f"piles {self.pile_sizes}; stock {self.stock_size}>"
        )

    def _repr_svg_(self) -> str:
        from hatred_nb.engine.picture import view_svg

        return view_svg(self)

    def _repr_html_(self) -> str:
        return picture_html(self._repr_svg_())


class _MutableView:
    """Has View's slots, but is not frozen. A frozen dataclass takes ten times as long to set each field."""

    __slots__ = View.__slots__


def view_of(at: Position, legal_moves: tuple[Move, ...], log: Log, seat: int | None) -> View:
    view: Any = _MutableView()
    view.seat = seat
    view.rules = at.rules
    view.legal_moves = legal_moves if seat == at.seat else ()
    view.history = history_of(log, seat)
    hands, piles = at.hands, at.piles
    view.hand = () if seat is None else hands[seat]
    if len(hands) == 2:  # the usual game, spelt out because that halves the time of a view
        first, second = piles
        view.hand_sizes = len(hands[0]), len(hands[1])
        view.pile_sizes = len(first), len(second)
        view.pile_tops = first[0] if first else None, second[0] if second else None
        view.side_piles = at.sides or ((), ())
    else:
        view.hand_sizes = tuple(map(len, hands))
        view.pile_sizes = tuple(map(len, piles))
        view.pile_tops = tuple([pile[0] if pile else None for pile in piles])
        view.side_piles = at.sides or ((),) * len(hands)
    view.stock_size = len(at.stock)
    view.centre = at.centre
    view.centre_ranks = at.centre_ranks
    view.set_aside = at.set_aside
    view.to_move = None if at.over else at.seat
    view.turns = at.turn
    view.has_played = at.has_played
    view.has_taken = at.has_taken
    view.passes = at.passes
    view.blocked = at.blocked
    view.over = at.over
    view.winner = at.winner
    view.__class__ = View
    return view  # type: ignore[no-any-return]

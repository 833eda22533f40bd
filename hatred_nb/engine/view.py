"""All that one seat may know."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hatred_nb.engine.cards import Card, Cards, write_cards
from hatred_nb.engine.history import History
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import cards_left
from hatred_nb.engine.rules import Rules

if TYPE_CHECKING:
    from hatred_nb.engine.game import Game


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The game as one seat sees it, or an onlooker if ``seat`` is None. Get one from ``game.view``."""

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

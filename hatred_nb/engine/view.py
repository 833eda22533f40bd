"""All that one seat may know."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hatred_nb.draw.still import picture_html
from hatred_nb.engine.cards import Card, Cards, write_cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.history import History
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.position import Position, cards_left, fitting_ranks
from hatred_nb.engine.rules import Rules, shape

if TYPE_CHECKING:
    from hatred_nb.engine.game import Game


class LegalMoves(tuple[Move, ...]):
    """A tuple that lists each move once, and finds it by any spelling that ``Game.play`` takes."""

    # What it takes to tell that "7H to 2" or "X as 9 to 2" is a listed move. The mover sees all of it.
    _seen: tuple[Rules, bool, tuple[int, ...], Cards, Cards, tuple[tuple[Cards, ...], ...], int] | None = None

    def __contains__(self, move: object) -> bool:
        return tuple.__contains__(self, self._as_listed(move))

    def index(self, move: object, /, *span: Any) -> int:
        return tuple.index(self, self._as_listed(move), *span)

    def count(self, move: object, /) -> int:
        return tuple.count(self, self._as_listed(move))

    def _as_listed(self, move: object) -> object:
        """The move without a suit that the hand holds, and without an ``as`` that goes without saying."""
        if isinstance(move, str):
            try:
                move = as_move(move)
            except IllegalMove:
                return None
        if not isinstance(move, Move) or self._seen is None or (move.suit is None and move.as_rank is None):
            return move
        rules, blocked, tops, hand, pile_top, sides, seat = self._seen
        if any((card.rank, card.suit) == (move.rank, move.suit) for card in hand):
            move = replace(move, suit=None)
        bare = replace(move, as_rank=None)
        if move.kind != "play" or move.to is None or not tuple.__contains__(self, bare):
            return move
        source = sides[seat][move.side - 1] if move.side else pile_top
        rank = move.rank if move.source == "hand" else source[-1].rank
        is_implied = rank in shape(rules).wild and move.as_rank in fitting_ranks(
            rules, blocked, tops[move.to - 1]
        )
        return bare if is_implied else move


def listing(moves: tuple[Move, ...], at: Position) -> LegalMoves:
    """The legal moves of a position, holding nothing that is hidden from the player to move."""
    listed = LegalMoves(moves)
    if moves[0].to:  # moves of a card are listed first, and no other move has a second spelling
        seat = at.seat
        listed._seen = (
            at.rules,
            at.blocked,
            at.centre_ranks,
            at.hands[seat],
            at.piles[seat][:1],
            at.sides,
            seat,
        )
    return listed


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

    def _repr_html_(self) -> str:
        return picture_html(self._repr_svg_())

"""Lines: how a turn goes on after a move, as far as the player can tell without seeing another card."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from operator import sub
from random import Random
from typing import NamedTuple

from hatred_nb.bots.search import Search, candidate_moves, winning_line
from hatred_nb.coach.decisions import Players
from hatred_nb.coach.wording import describe, in_order
from hatred_nb.engine.cards import Card, Cards
from hatred_nb.engine.events import Discarded, Played, Refilled, Took
from hatred_nb.engine.game import Moment, moments
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.naming import card_name
from hatred_nb.engine.position import fitting_ranks
from hatred_nb.engine.rules import traits_of
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg

_STOP_SAMPLES = 100
_MAX_TO_STOP = 6  # the most candidates for ``better_stop``; with more, trying a stop after each is too slow


class Line(NamedTuple):
    """A move and the rest of its turn as the playouts play it, which is what the move's chances assume."""

    view: View  # the view before the first move
    moves: tuple[Move, ...]
    plays: tuple[Played, ...]
    discard: Discarded | None
    hand: Cards  # the cards left in the hand, before any refill
    tops: tuple[int, ...]  # the centre's ranks after the line
    sides: tuple[Cards, ...]
    wins: bool

    @property
    def played(self) -> Cards:
        return tuple(play.card for play in self.plays)

    @property
    def label(self) -> Phrase:
        """The move and the player's later choices, since a claim about the line may depend on those."""
        view, label = self.view, describe(self.moves[0], self.view)
        if rest := self.played[1:]:
            label = msg("{move}, then {cards}", move=label, cards=in_order(rest, view))
        if self.plays and self.discard:
            card = card_name(self.discard.card, view.rules)
            return msg("{move}, then {card} on side pile {to}", move=label, card=card, to=self.discard.to)
        if self.plays and self.moves[-1] == END and self.fitting(self.hand):
            return msg("{move}, then end the turn", move=label)
        return label

    def fitting(self, cards: Iterable[Card]) -> list[Card]:
        """Returns those of the cards that fit the centre after the line."""
        return fitting(self.view, self.tops, cards)


def fitting(view: View, tops: Iterable[int], cards: Iterable[Card]) -> list[Card]:
    ranks = {rank for top in tops for rank in fitting_ranks(view.rules, view.blocked, top)}
    return [card for card in cards if card.rank in ranks or card.rank in traits_of(view.rules).wild]


def turns_a_card(moment: Moment) -> bool:
    """Returns whether the move that led here brought a face-down card into play."""
    return any(
        isinstance(event, Took | Refilled) or (isinstance(event, Played) and event.source == "pile")
        for event in moment.events
    )


def view_after(view: View, move: Move) -> View | None:
    """Returns the view at the seat's next choice in this turn, if the move leads straight to one and turns up no card."""
    if move.kind != "play":
        return None
    game = view.sample(Random(0))
    game.play(move)
    onward = game.view(view.seat)
    return onward if len(onward.legal_moves) > 1 and not turns_a_card(moments(game)[-1]) else None


@lru_cache(maxsize=32)
def better_stop(view: View, players: Players, move: Move) -> View | None:
    """Returns the view after this move, if ending the turn there is clearly better than the playouts' next
    move.

    It is tried only once the stock is gone, when one card too many can turn a sure win into a sure loss.
    """
    onward = None if view.stock_size or len(candidate_moves(view)) > _MAX_TO_STOP else view_after(view, move)
    if not onward or END not in onward.legal_moves:
        return None
    search = Search(onward, heavy=True, players=players)
    if search.usual == END:
        return None
    stop, usual = search.play_out([END, search.usual], _STOP_SAMPLES, Random(0))
    gaps = list(map(sub, stop.outcomes, usual.outcomes))
    return onward if sum(gaps) > 3 * sum(gap * gap for gap in gaps) ** 0.5 else None


def line_after(view: View, players: Players, move: Move, then: Move | None = None) -> Line:
    """Returns the line of a move. It stops when the turn ends or a card turns up, so it does not depend on the sample."""
    game, seat = view.sample(Random(0)), view.seat or 0
    then = then or (END if better_stop(view, players, move) else None)
    planned = list(winning_line(view, move) or filter(None, (move, then)))
    while planned and planned[0] != END:
        game.play(planned.pop(0))
        if not planned and game.to_move == seat and not turns_a_card(moments(game)[-1]):
            planned = [usual_move(game.view(seat), players)]
    events = [event for moment in moments(game)[1:] for event in moment.events]
    plays = tuple(event for event in events if isinstance(event, Played))
    discard = next((event for event in events if isinstance(event, Discarded)), None)
    hand, after = list(view.hand), game.view(seat)
    for card in [play.card for play in plays if play.source == "hand"] + ([discard.card] if discard else []):
        hand.remove(card)
    moves = (*game.moves, *planned[:1])
    return Line(
        view,
        moves,
        plays,
        discard,
        tuple(hand),
        after.centre_ranks,
        after.side_piles[seat],
        after.winner == seat,
    )


def usual_move(view: View, players: Players) -> Move:
    """Returns the move that the playouts would make."""
    moves = candidate_moves(view)
    return moves[0] if len(moves) == 1 else Search(view, heavy=True, players=players).usual

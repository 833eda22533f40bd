"""Working out every card of a two-player endgame from one seat's view."""

import random
from collections import Counter
from itertools import chain

from hatred_nb.engine.cards import Card
from hatred_nb.engine.game import moments
from hatred_nb.engine.position import Position, replaced
from hatred_nb.engine.rules import all_cards, twists
from hatred_nb.engine.view import View
from hatred_nb.fast.hatred.knowledge import knowledge
from hatred_nb.i18n import HatredError, each_of, msg, plural

_TWISTS = ("jokers", "any_start", "any_higher")  # under which the deduction and the solver hold


class Unsolvable(HatredError):
    """A position that the solver does not take."""


def deduced(view: View) -> Position:
    """The position behind a view, exact in every rank; or Unsolvable, with the cause.

    With the stock gone, an unseen card is in the other hand or under the top of a pile. Counting tells
    the two apart only if one rank alone can lie in the piles. Any other rank is ruled out there when the
    other hand cannot be made up without it, since whoever had to take or pass held no card that fitted.
    """
    if view.rules.style != "hatred" or view.rules.players != 2 or view.seat is None:
        raise Unsolvable(msg("The solver needs a player’s view of a game for two in the hatred style."))
    if unknown := twists(view.rules, apart_from=_TWISTS):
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
    """The ranks that the hand can do without a card of. Each mask of barred ranks holds the next."""
    choices = [sum(not mask >> card.rank & 1 for card in unseen) for mask in barred]
    return {
        rank
        for rank in {card.rank for card in unseen}
        if all(choices[index] - (not mask >> rank & 1) > index for index, mask in enumerate(barred))
    }

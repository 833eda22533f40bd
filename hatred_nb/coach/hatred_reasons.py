"""The reasons why a move in the hatred style is forced, or better than another.

A kind of reason is kept only if it favours the better move in four cases of five where it applies, as
``benchmarks/coach.py`` measures. Most reasons that seem obvious, such as avoiding a refill, fail that test.
Each fact compares a ``good`` line with a ``bad`` one.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from hatred_nb.coach.claims import Claim, ClaimTemplate, Fact, Trend, fact
from hatred_nb.coach.lines import Line, fitting
from hatred_nb.coach.wording import percent, tenths
from hatred_nb.engine.cards import KING, QUEEN, Cards
from hatred_nb.engine.moves import TAKE_PILE, TAKE_STOCK
from hatred_nb.engine.rules import variant_options
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_

if TYPE_CHECKING:
    from hatred_nb.fast.layout import Array


def why_forced(line: Line) -> Claim:
    view, move = line.view, line.moves[0]
    cards = tuple(fitting(view, view.centre_ranks, view.hand))
    if len(cards) == 1:
        kind, text = "must-play", N_("When a card in your hand fits, you must play. Only {card} does.")
    elif cards:
        kind, text = (
            "must-play-any",
            N_("When a card in your hand fits, you must play. {cards} fit, and any of them will do."),
        )
    elif move == TAKE_PILE:
        kind, text = (
            "only-pile",
            N_("Nothing in your hand fits, so you must take a card, and the stock is empty."),
        )
    elif move == TAKE_STOCK:
        kind, text = "only-stock", N_("Nothing fits, so you must take a card, and your pile is empty.")
    elif view.has_played:
        kind, text = "played-out", N_("Nothing else in your hand fits, so your turn is over.")
    elif view.has_taken:
        kind, text = "misfit", N_("The card that you took does not fit, so your turn is over.")
    else:
        kind, text = "pass", N_("Nothing fits and there is no card to take, so you must pass.")
    return Claim(ClaimTemplate(kind, text), line, cards=cards)


@fact("offers-queen", N_("“{rival}” would leave a queen on top, where an opponent could get rid of a king."))
def _offers_queen(good: Line, bad: Line) -> Cards | None:
    view = good.view
    elsewhere = 4 * view.rules.decks - _kings(_own_cards(view) + view.set_aside)
    return (
        () if _kings_are_hard(view) and elsewhere and QUEEN in bad.tops and QUEEN not in good.tops else None
    )


@fact(
    "sheds-king",
    N_("“{line}” gets rid of {card:acc} while it can go: a king fits only on a queen."),
    "keep-playing",
)
def _sheds_king(good: Line, bad: Line) -> Cards | None:
    """Returns a king that ``good`` plays and ``bad`` misses, or None.

    It applies only if ``bad`` leaves a queen on top. A king that needs more cards first loses nothing by waiting.
    """
    is_missed = _kings(good.played) > _kings(bad.played) and QUEEN in bad.tops and QUEEN not in good.tops
    return (
        tuple(card for card in good.played if card.rank == KING)[-1:]
        if is_missed and _kings_are_hard(good.view)
        else None
    )


@fact(
    "pile-fits", N_("The top of your pile, {card}, fits: take it, and you can play it at once."), "pile-first"
)
def _pile_fits(good: Line, bad: Line) -> Cards | None:
    view = good.view
    top = view.pile_tops[view.seat or 0]
    return (top,) if top and _takes_pile(good) and fitting(view, view.centre_ranks, [top]) else None


@fact(
    "pile-must-go",
    N_("Your pile has to go anyway, while a card from the stock would be one more to get rid of."),
    "pile-first",
)
def _pile_must_go(good: Line, bad: Line) -> Cards | None:
    return () if _takes_pile(good) else None


@fact(
    "no-refill",
    N_(
        "The stock is empty, so nothing replaces a card that you play. “{line}” gets rid of more than “{rival}”."
    ),
    "keep-playing",
)
def _no_refill(good: Line, bad: Line) -> Cards | None:
    return () if not good.view.stock_size and len(good.played) > len(bad.played) else None


FACTS: Sequence[Fact] = (_sheds_king, _offers_queen, _pile_fits, _pile_must_go, _no_refill)
AIMS = {"sheds-king"}


def _king_trends(none_left: str, fewest: str) -> tuple[Trend, ...]:
    def lead(tally: "Array") -> "Array":
        return cast("Array", tally["rival_kings"] - tally["own_kings"])

    return tuple(
        Trend(wording, measure, lead, least=0.015, errors=2)
        for wording, measure in (
            (ClaimTemplate("no-kings", none_left, figure=percent), lambda tally: tally["own_kings"] == 0),
            (ClaimTemplate("fewer-kings", fewest, figure=percent), lambda tally: lead(tally) > 0),
        )
    )


_KINGS_HELD = _king_trends(
    N_(
        "Kings are the hardest cards to place. After “{line}” you have none left when the stock "
        "runs out in {first} of trial games, and after “{rival}” in {second}."
    ),
    N_(
        "Kings are the hardest cards to place. After “{line}” you have the fewest when the stock "
        "runs out in {first} of trial games, and after “{rival}” in {second}."
    ),
)
_KINGS_TO_DRAW = _king_trends(
    N_(
        "You hold no king, and “{line}” draws fewer cards that might be one. You have none when the stock "
        "runs out in {first} of trial games, against {second} after “{rival}”."
    ),
    N_(
        "You hold no king, and “{line}” draws fewer cards that might be one. You have the fewest kings when the "
        "stock runs out in {first} of trial games, against {second} after “{rival}”."
    ),
)
_PILE_SOONER = Trend(
    ClaimTemplate(
        "pile-sooner",
        N_(
            "Your pile shrinks faster after “{move}”. In trial games it loses {first} cards on average "
            "within five turns, against {second} after “{other}”."
        ),
        figure=tenths,
    ),
    lambda tally: tally["own_pile"],
    lambda tally: tally["own_pile"] - tally["rival_pile"],
    least=0.2,
)


def trends(good: Line, bad: Line) -> Sequence[Trend]:
    """Returns the trends to test. Those about kings apply only if the player has one, or ``bad`` draws more cards."""
    view = good.view
    if not _kings_are_hard(view):
        return (_PILE_SOONER,)
    if _kings(_own_cards(view)):
        return _KINGS_HELD
    return _KINGS_TO_DRAW if _draws_fewer(good, bad) else ()


def _draws_fewer(good: Line, bad: Line) -> bool:
    """Returns whether ``good`` draws fewer cards from the stock in this turn."""
    view = good.view
    if good.moves[0].kind == "take":  # a card that fits is played, and a refill may follow
        return good.moves[0] == TAKE_PILE and not fitting(view, view.centre_ranks, _own_cards(view))
    ours, other = (
        min(view.stock_size, max(0, view.rules.hand_size - len(line.hand))) for line in (good, bad)
    )
    return ours < other


def lesson_for(good: Line, bad: Line) -> str | None:
    """Returns the lesson whose rule of thumb would have chosen ``good``."""
    view = good.view
    if good.moves[0].kind == "take":
        return "pile-first" if good.moves[0] == TAKE_PILE else None
    if view.rules.any_higher and good.plays and bad.plays and good.plays[0].rank < bad.plays[0].rank:
        return "lowest-first"
    if len(good.played) > len(bad.played):
        return "keep-playing"
    holds_back = len(good.played) < len(bad.played) and view.stock_size and not _kings(view.hand)
    return "hold-back" if holds_back and _kings_are_hard(view) else None


def _takes_pile(line: Line) -> bool:
    """Returns whether the line takes the pile's top under ``any_higher``. With strict runs, the stock is as
    often better.
    """
    return line.moves[0] == TAKE_PILE and line.view.rules.any_higher


def _own_cards(view: View) -> Cards:
    """Returns the hand and the top of the pile."""
    top = view.pile_tops[view.seat or 0]
    return (*view.hand, top) if top else view.hand


def _kings(cards: Cards) -> int:
    return sum(card.rank == KING for card in cards)


def _kings_are_hard(view: View) -> bool:
    return not (variant_options(view.rules, apart_from=["jokers"]) or view.blocked)

"""Phrases for moves, cards and chances."""

from collections.abc import Iterable
from dataclasses import dataclass

from hatred_nb.engine.cards import Card
from hatred_nb.engine.moves import Move
from hatred_nb.engine.naming import card_name, rank_name
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, each_of, msg, one_after_another, plural, say
from hatred_nb.i18n.numerals import Numeral


@dataclass(frozen=True, slots=True)
class Capitalised:
    phrase: Phrase

    def _words(self, lang: str, form: str) -> str:
        text = say(self.phrase, lang, form)
        return text[:1].upper() + text[1:]


def in_order(cards: Iterable[Card], view: View) -> Phrase:
    return each_of(card_name(card, view.rules) for card in cards)


def percent(chance: float) -> Phrase:
    return Numeral(chance, 0, percent=True)


def estimate(chance: float, low: float, high: float) -> Phrase:
    """Returns a percentage that is never rounded to 0% or 100% unless the chance is certain."""
    if low < 1 and chance >= 0.995:
        return one_after_another([">", percent(0.99)], "")
    if high > 0 and chance <= 0.005:
        return one_after_another(["<", percent(0.01)], "")
    return percent(chance)


def tenths(value: float) -> Phrase:
    return Numeral(value, 1)


def points(change: float) -> Phrase:
    """Returns a change in winning chances as a number of points, without its sign."""
    return plural("{n} point", "{n} points", round(abs(change) * 100))


def assumption(rules: Rules) -> Phrase | None:
    """Returns what the chances assume under house rules, or None if there are none."""
    if not rules.house_rules:
        return None
    return msg("The chances assume that the rest of the game is played without house rules.")


def lesson_call(name: str) -> str:
    """Returns the code that opens a lesson in a notebook."""
    return f'hn.learn("{name}")'


def card_of(move: Move, view: View) -> Card:
    """Returns the card that a play or a discard moves."""
    seat = view.seat or 0
    if move.side:
        return view.side_piles[seat][move.side - 1][-1]
    cards = [view.pile_tops[seat]] if move.source == "pile" else view.hand
    return next(
        card for card in cards if card and move.rank in (None, card.rank) and move.suit in (None, card.suit)
    )


def describe(move: Move, view: View) -> Phrase:
    """Returns a short label for a move of the view's seat, such as "7♥ on centre pile 2"."""
    if move.kind == "end":
        return msg("End the turn")
    if move.kind == "take":
        return msg("Take from your pile") if move.source == "pile" else msg("Take from the stock")
    card = card_name(card_of(move, view), view.rules)
    if move.kind == "discard":
        return Capitalised(msg("{card} on side pile {to}", card=card, to=move.to))
    if move.source == "pile":
        card = msg("{card} from your pile", card=card)
    elif move.source == "side":
        card = msg("{card} from side pile {side}", card=card, side=move.side)
    if move.as_rank is not None:
        card = msg("{card} as {rank}", card=card, rank=rank_name(move.as_rank, view.rules))
    return Capitalised(msg("{card} on centre pile {to}", card=card, to=move.to))

"""Checks a sentence of the coach against the cards on the screen. It shares no code with the coach."""

import re

from hatred_nb.engine.naming import card_name
from hatred_nb.i18n import say

KING = 13


def is_wild(card, view):
    return card.rank == 0 or (card.rank == KING and view.rules.style == "classic")


def fits(card, view):
    rules = view.rules
    return is_wild(card, view) or any(
        card.rank == top + 1
        or (card.rank > top and (rules.any_higher if top else rules.any_start or view.blocked))
        for top in view.centre_ranks
    )


def name(card, view, form=""):
    return say(card_name(card, view.rules), "en", form)


def pile_top(view):
    return list(filter(None, [view.pile_tops[view.seat]]))


def side_tops(view):
    return [side[-1] for side in view.side_piles[view.seat] if side]


def fitting(view, cards):
    return [card for card in cards if fits(card, view)]


def kings(view):
    return [card for card in (*view.hand, *pile_top(view)) if card.rank == KING]


def has_no_other(view, covered):
    """Suits do not count, and neither does it matter which card a wild one is."""
    cards = (*view.hand, *side_tops(view))
    card = next(card for card in side_tops(view) if name(card, view, "acc") == covered)
    return sum(is_wild(x, view) if is_wild(card, view) else x.rank == card.rank for x in cards) == 1


# What a sentence says of the position before the move, and whether the cards bear it out.
STATEMENTS = {
    r"[Nn]othing fits": lambda view: not fitting(view, (*view.hand, *pile_top(view), *side_tops(view))),
    r"Nothing (?:else )?in your hand fits": lambda view: not fitting(view, view.hand),
    r"Only (\S+) (?:does|fits)\.": lambda view, only: (
        [name(card, view) for card in fitting(view, view.hand)] == [only]
    ),
    r"A card in your hand fits|Another card fits|The card that you took fits": lambda view: fitting(
        view, view.hand
    ),
    r"top of your pile(?: does| fits|, \S+, fits)|its top, [^,]+, fits": lambda view: fitting(
        view, pile_top(view)
    ),
    r"neither does the top of your pile": lambda view: not fitting(view, pile_top(view)),
    r"[Tt]he stock is empty|stock has run out": lambda view: not view.stock_size,
    r"[Yy]our pile is empty": lambda view: not pile_top(view),
    r"Your hand is empty": lambda view: not view.hand,
    r"Kings are the hardest": kings,
    r"[Yy]ou hold no king": lambda view: not kings(view) and view.stock_size,
    r"would cover (.+), and you have no other": has_no_other,
    r"Take it from there|Take from your pile:|does\. Take it": lambda view: "take pile" in view.legal_moves,
    r"Play the nine again": lambda view: any(move.rank == 9 for move in view.legal_moves),
}


def check_sentence(text, view):
    """Returns the statements that it made."""
    in_sight = [
        *view.hand,
        *filter(None, view.pile_tops),
        *(card for sides in view.side_piles for side in sides for card in side),
    ]
    assert set(re.findall(r"\w+[♠♥♦♣]", text)) <= {name(card, view) for card in in_sight}, (text, view)
    assert view.rules.faces == "cards" or not re.search(r"\b(ace|jack|queen|joker|[Kk]ing)\b", text), text
    made = {pattern: found for pattern in STATEMENTS if (found := re.search(pattern, text))}
    for pattern, found in made.items():
        assert STATEMENTS[pattern](view, *found.groups()), (text, view)
    return set(made)

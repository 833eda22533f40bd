"""A view as the plain values that the page draws.

Each place on the table is a zone: ``stock``, ``aside``, ``centre:2``, ``pile:0``, ``hand:0``, and
``hand:0:7`` for the sevens of a hand that lies open.
"""

from collections.abc import Mapping
from functools import cache
from itertools import groupby

from hatred_nb.engine.cards import KING, Card, Cards
from hatred_nb.engine.picture import cards_left, centre_picture
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg, plural, say
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.narration import Cast


@cache
def spoken(card: Card, lang: str) -> str:
    return say(card, lang, "spoken")


def scene(
    view: View, cast: Cast, near: int, lang: str, open_hands: Mapping[int, Cards] | None = None
) -> Json:
    """The table with seat ``near`` at the bottom."""
    hands = dict(open_hands or {}) | ({} if view.seat is None else {view.seat: view.hand})
    players = view.rules.players
    seats = [(near + step) % players for step in range(players)]
    return {
        "seats": [_seat(view, seat, cast, hands.get(seat), lang) for seat in seats],
        "centre": _centre(view, lang),
        "stock": _face_down("stock", view.stock_size, msg("Stock"), lang),
        "aside": _face_down("aside", len(view.set_aside), msg("Set aside"), lang),
    }


def _cards(count: int, lang: str) -> str:
    return say(plural("{n} card", "{n} cards", count), lang)


def _face_down(zone: str, size: int, title: Phrase, lang: str) -> Json:
    label = say(title, lang)
    top = "back" if size else None
    return {
        "zone": zone,
        "top": top,
        "size": size,
        "label": label,
        "spoken": f"{label}, {_cards(size, lang)}",
    }


def _centre(view: View, lang: str) -> list[Json]:
    places = []
    for number, (place, run) in enumerate(zip(centre_picture(view, lang), view.centre, strict=True), 1):
        title = say(msg("Centre pile {number}", number=number), lang)
        top = spoken(run[-1], lang) if run else say(msg("empty"), lang)
        places.append(
            {
                "zone": f"centre:{number}",
                "number": say(msg("#{number}", number=number), lang),
                "top": place.top,
                "standsFor": place.stands_for,
                "size": place.size,
                "label": place.wants,
                "spoken": f"{title}, {top}, {place.wants}",
            }
        )
    return places


def _seat(view: View, seat: int, cast: Cast, hand: Cards | None, lang: str) -> Json:
    top, size = view.pile_tops[seat], view.pile_sizes[seat]
    label = say(msg("Your pile") if seat == cast.you else msg("Pile"), lang)
    return {
        "name": say(cast.names[seat], lang),
        "active": seat == view.to_move,
        "left": cards_left(view, seat, lang),
        "pile": {
            "zone": f"pile:{seat}",
            "top": top and str(top),
            "size": size,
            "label": label,
            "spoken": ", ".join([label, *([spoken(top, lang)] if top else []), _cards(size, lang)]),
        },
        "hand": {
            "zone": f"hand:{seat}",
            "size": view.hand_sizes[seat],
            "label": say(msg("Your hand") if seat == cast.you else msg("Hand"), lang),
            "groups": None if hand is None else _groups(hand, seat, lang),
        },
    }


def _groups(hand: Cards, seat: int, lang: str) -> list[Json]:
    """The hand by rank. Each group shows the card that a click would play: the one held longest."""
    groups = []
    for rank, cards in groupby(sorted(hand, key=lambda card: card.rank or KING + 1), lambda card: card.rank):
        same = list(cards)
        groups.append(
            {
                "zone": f"hand:{seat}:{rank}",
                "rank": rank,
                "cards": [str(card) for card in same[:3]],
                "size": len(same),
                "spoken": spoken(same[0], lang) + (f" ×{len(same)}" if len(same) > 1 else ""),
            }
        )
    return groups

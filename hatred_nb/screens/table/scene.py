"""Turning a view into what the page draws (a scene) and what may be clicked there (offers)."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from hatred_nb.draw.table import CentrePicture
from hatred_nb.engine.cards import KING, Card, Cards
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.naming import card_name, face, rank_label, shown_rank
from hatred_nb.engine.picture import cards_left, centre_picture
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, Phrase, msg, plural, say
from hatred_nb.screens.protocol import CardRow, Dialog
from hatred_nb.screens.table.frames import PlayerNames
from hatred_nb.screens.table.state import Heap, Offer, Option, Pointer, RankGroup, Scene, SeatScene, SidePile

_SIDE_CARDS_SHOWN = 4


@lru_cache(maxsize=1024)
def spoken(card: Card, rules: Rules, lang: str) -> str:
    return say(card_name(card, rules), lang, "spoken")


def card_row(title: Phrase, cards: Cards, rules: Rules, lang: str) -> CardRow:
    """Returns a titled row of face-up cards."""
    return {
        "title": title,
        "cards": [(face(card, rules), spoken(card, rules, lang)) for card in cards],
    }


def side_piles_dialog(view: View, player_names: PlayerNames, near: int, lang: str) -> Dialog:
    """Returns the dialog that shows every card of every side pile."""
    rows = [
        card_row(
            msg("{name}: side pile {number}", name=player_names.names[seat], number=number),
            cards,
            view.rules,
            lang,
        )
        for seat in _seats_from(near, view)
        for number, cards in enumerate(view.side_piles[seat], 1)
        if cards
    ]
    text = msg("The top card of each is on the right.") if rows else msg("All the side piles are empty.")
    return {"title": msg("Side piles"), "text": text, "spread": rows}


# Parts of a scene are cached, since most stay the same between frames. So nothing may change a scene once it is
# drawn.
_cached = lru_cache(maxsize=2048)


def _seats_from(near: int, view: View) -> list[int]:
    return [(near + step) % view.rules.players for step in range(view.rules.players)]


def scene(
    view: View, player_names: PlayerNames, near: int, lang: str, open_hands: Mapping[int, Cards] | None = None
) -> Scene:
    """Returns the table with seat ``near`` at the bottom."""
    hands = dict(open_hands or {}) | ({} if view.seat is None else {view.seat: view.hand})
    return {
        "seats": [_seat(view, seat, player_names, hands.get(seat), lang) for seat in _seats_from(near, view)],
        "centre": _centre(view, lang),
        "stock": _face_down("stock", view.stock_size, msg("Stock"), lang),
        "aside": _face_down("aside", len(view.set_aside), msg("Set aside"), lang),
    }


@_cached
def _cards(count: int, lang: str) -> str:
    return say(plural("{n} card", "{n} cards", count), lang)


@_cached
def _face_down(zone: str, size: int, title: Phrase, lang: str) -> Heap:
    label = say(title, lang)
    top = "back" if size else None
    return {
        "zone": zone,
        "top": top,
        "size": size,
        "label": label,
        "spoken": f"{label}, {_cards(size, lang)}",
    }


def _centre(view: View, lang: str) -> list[Heap]:
    return [
        _centre_pile(number, picture, run[-1] if run else None, view.rules, lang)
        for number, (picture, run) in enumerate(zip(centre_picture(view, lang), view.centre, strict=True), 1)
    ]


@_cached
def _centre_pile(number: int, picture: CentrePicture, top: Card | None, rules: Rules, lang: str) -> Heap:
    title = say(msg("Centre pile {number}", number=number), lang)
    spoken_top = spoken(top, rules, lang) if top else say(msg("empty"), lang)
    return {
        "zone": f"centre:{number}",
        "number": say(msg("#{number}", number=number), lang),
        "top": picture.top,
        "standsFor": picture.stands_for,
        "size": picture.size,
        "label": picture.wants,
        "spoken": f"{title}, {spoken_top}, {picture.wants}",
    }


def _seat(view: View, seat: int, player_names: PlayerNames, hand: Cards | None, lang: str) -> SeatScene:
    top, size = view.pile_tops[seat], view.pile_sizes[seat]
    label = say(msg("Your pile") if seat == player_names.you else msg("Pile"), lang)
    return {
        "name": say(player_names.names[seat], lang),
        "active": seat == view.to_move,
        "left": cards_left(view, seat, lang),
        "pile": {
            "zone": f"pile:{seat}",
            "top": face(top, view.rules) if top else None,
            "size": size,
            "label": label,
            "spoken": ", ".join(
                [label, *([spoken(top, view.rules, lang)] if top else []), _cards(size, lang)]
            ),
        },
        "hand": {
            "zone": f"hand:{seat}",
            "size": view.hand_sizes[seat],
            "label": say(msg("Your hand") if seat == player_names.you else msg("Hand"), lang),
            "groups": None if hand is None else _groups(hand, seat, view.rules, lang),
        },
        "sides": [
            _side(cards, seat, number, view.rules, lang)
            for number, cards in enumerate(view.side_piles[seat], 1)
        ],
    }


@_cached
def _side(cards: Cards, seat: int, number: int, rules: Rules, lang: str) -> SidePile:
    shown = cards[-_SIDE_CARDS_SHOWN:]
    top = spoken(cards[-1], rules, lang) if cards else say(msg("empty"), lang)
    count = [_cards(len(cards), lang)] if len(cards) > 1 else []
    return {
        "zone": f"side:{seat}:{number}",
        "label": say(msg("side {number}", number=number), lang),
        "cards": [face(card, rules) for card in shown],
        "more": len(cards) - len(shown),
        "spoken": ", ".join([say(msg("Side pile {number}", number=number), lang), top, *count]),
    }


@_cached
def _groups(hand: Cards, seat: int, rules: Rules, lang: str) -> list[RankGroup]:
    """Groups the hand by rank. Each group shows the card that a click would play, which is the one held longest."""

    def rank_of(card: Card) -> int:
        return shown_rank(card.rank, rules)

    groups: list[RankGroup] = []
    for rank, cards in groupby(sorted(hand, key=lambda card: rank_of(card) or KING + 1), rank_of):
        same = list(cards)
        groups.append(
            {
                "zone": f"hand:{seat}:{rank}",
                "rank": rank,
                "cards": [face(card, rules) for card in same[:3]],
                "size": len(same),
                "spoken": spoken(same[0], rules, lang) + (f" ×{len(same)}" if len(same) > 1 else ""),
            }
        )
    return groups


def source_zone(move: Move, seat: int, rules: Rules) -> str:
    if move.source == "hand":
        return f"hand:{seat}:{shown_rank(move.rank or 0, rules)}"
    if move.source == "side":
        return f"side:{seat}:{move.side}"
    return f"pile:{seat}" if move.source == "pile" else move.source or "end"


def target_zone(move: Move, seat: int) -> str:
    return {"play": f"centre:{move.to}", "discard": f"side:{seat}:{move.to}"}.get(move.kind, f"hand:{seat}")


def pointer(move: Move, view: View, both: bool) -> Pointer:
    seat = view.seat or 0
    return {"source": source_zone(move, seat, view.rules), "target": target_zone(move, seat), "both": both}


def offers(view: View, lang: str) -> dict[str, Offer]:
    """Returns the legal moves, grouped by the zone that is clicked first."""
    by_source: dict[str, list[Move]] = {}
    for move in view.legal_moves:
        by_source.setdefault(source_zone(move, view.seat or 0, view.rules), []).append(move)
    return {zone: _offer(moves, view, lang) for zone, moves in by_source.items()}


def _offer(moves: list[Move], view: View, lang: str) -> Offer:
    playable_sides = {move.side for move in view.legal_moves}
    targets: dict[str, list[Option]] = {}
    for move in moves:
        if move.rank != moves[0].rank:
            continue  # skip a wild card that looks and plays like the first
        option: Option = {
            "move": str(move),
            "label": rank_label(move.as_rank, view.rules, lang) if move.as_rank else "",
        }
        if move.kind == "discard" and move.to in playable_sides:
            # Ask first, since the click may have been meant for the side pile's top card.
            option["question"] = msg("Put the card on side pile {to} and end your turn?", to=move.to)
        targets.setdefault(target_zone(move, view.seat or 0), []).append(option)
    kinds, choices = {move.kind for move in moves}, distinct_moves(view, moves)
    return {
        "click": str(choices[0]) if len(choices) == 1 and "discard" not in kinds else None,
        "targets": targets,
        "ask": _question(kinds),
        "spare": kinds == {"discard"},
        "quiet": kinds == {"discard"} and view.legal_moves[0].kind == "play",
    }


def _question(kinds: Collection[str]) -> Message:
    if "discard" not in kinds:
        return msg("Choose a centre pile for it.")
    if "play" in kinds:
        return msg("Choose a centre pile for it, or a side pile to end your turn.")
    return msg("Choose a side pile for it. That ends your turn.")


def attempted_move(zone: str, onto: str, view: View) -> Move | None:
    """Returns the move that a click on a zone, or a drag from it, was meant to make. A clicked card has no ``to``."""
    seat = view.seat or 0
    target = re.fullmatch(rf"(centre|side:{seat}):([0-9]{{1,2}})", onto)
    move = Move(
        kind="discard" if target and target[1] != "centre" else "play", to=int(target[2]) if target else None
    )
    if card := re.fullmatch(rf"hand:{seat}:(1[0-3]|[0-9])", zone):
        return replace(move, source="hand", rank=int(card[1]))
    if side := re.fullmatch(rf"side:{seat}:([0-9])", zone):
        return replace(move, source="side", side=int(side[1]))
    if zone == f"pile:{seat}" and (target or view.side_piles[seat]):
        return replace(move, source="pile")
    return {f"pile:{seat}": TAKE_PILE, "stock": TAKE_STOCK, "end": END}.get(zone)

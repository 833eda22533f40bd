"""Card faces, as SVG definitions that the live table and the still pictures share.

A card is named by its text (``7H``, ``X``), as a number card (``n7``) or ``back``, and is 100 wide and 140 high.
"""

from collections.abc import Iterable
from functools import cache
from html import escape

from hatred_nb.draw import art
from hatred_nb.draw.art import NUMBER_FACES, number_art
from hatred_nb.i18n.ranks import rank_letter

WIDTH, HEIGHT = 100, 140
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ALL_FACES = (*(rank + suit for rank in _RANKS for suit in "SHDC"), "X", *NUMBER_FACES, "back")
_TURNED = "rotate(180 50 70)"


def face_id(card: str, lang: str) -> str:
    return f"hn-{lang}-{card}"


def definitions(cards: Iterable[str], lang: str) -> str:
    """Returns a ``<defs>`` element that holds these cards' faces, each under its ``face_id``."""
    parts: dict[str, str] = {}
    for card in cards:
        parts |= _parts(card, lang)
    return "<defs>" + "".join(f'<g id="{name}">{shape}</g>' for name, shape in parts.items()) + "</defs>"


def svg_document(width: float, height: float, title: str, body: str, scale: float = 1) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" width="{width * scale:g}" '
        f'height="{height * scale:g}" style="max-width:100%;height:auto" role="img" '
        f'font-family="system-ui,sans-serif"><title>{escape(title)}</title>{body}</svg>'
    )


def row_svg(cards: list[str], lang: str, title: str = "") -> str:
    step = WIDTH + 8
    row = "".join(
        f'<use href="#{face_id(card, lang)}" x="{index * step}"/>' for index, card in enumerate(cards)
    )
    width = WIDTH + step * max(0, len(cards) - 1)
    return svg_document(width, HEIGHT, title or " ".join(cards), definitions(cards, lang) + row, 0.8)


@cache
def _parts(card: str, lang: str) -> dict[str, str]:
    """Returns the card's face and the shapes that it refers to, by id."""
    parts: dict[str, str] = {}

    def use(name: str, shape: str, transform: str = "") -> str:
        parts[face_id(name, lang)] = shape
        return f'<use href="#{face_id(name, lang)}"' + (f' transform="{transform}"/>' if transform else "/>")

    def pip(suit: str, x: float, y: float, scale: float) -> str:
        place = f"translate({x:g} {y:g}) scale({-scale if y > HEIGHT / 2 else scale:g})"
        return use(f"suit-{suit}", f'<path d="{art.SUITS[suit]}" fill="currentColor"/>', place)

    if card == "back":
        return {face_id(card, lang): art.BACK}
    if card in NUMBER_FACES:
        face = use("blank", art.BLANK) + number_art(NUMBER_FACES[card])
        return parts | {face_id(card, lang): face}
    if card == "X":
        colour, corner, middle = art.PURPLE, pip("X", 17, 19, 1.15), art.JESTER
    else:
        rank, suit = card[:-1], card[-1]
        colour = art.RED if suit in "HD" else art.BLACK
        letter = (
            f'<path d="{art.LETTERS[rank_letter(_RANKS.index(rank) + 1, lang)]}" fill="none" stroke="currentColor" '
            'stroke-width="4.8" stroke-linecap="round" stroke-linejoin="round" transform="translate(8 9) scale(.88)"/>'
        )
        corner = use(f"rank-{rank}", letter) + pip(suit, 16, 47, 0.74)
        if rank in art.COURTS:
            halves = (f"{turn} translate(50 70) scale(.96)" for turn in ("", _TURNED))
            middle = "".join(use(f"court-{rank}", art.COURTS[rank], half) for half in halves)
            middle += f'<path d="M28.9 70H71.1" stroke="{art.GOLD}" stroke-width="2.4"/>'
        elif rank == "A":
            middle = pip(suit, 50, 70, 2.3)
        else:
            size = 1.2 if int(rank) < 4 else 1 if int(rank) < 7 else 0.76
            middle = "".join(pip(suit, x, y, size) for x, y in art.PIPS[rank])
    face = f'<g color="{colour}">{use("blank", art.BLANK)}{middle}{corner}<g transform="{_TURNED}">{corner}</g></g>'
    return parts | {face_id(card, lang): face}


@cache
def all_definitions(lang: str) -> str:
    """Returns the definitions of every face, for a page to draw its cards from."""
    return definitions(ALL_FACES, lang)

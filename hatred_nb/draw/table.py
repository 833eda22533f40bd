"""Draws a still picture of the table. A card is given as its text, or as None if it lies face down."""

from html import escape
from textwrap import wrap
from typing import NamedTuple

from hatred_nb.draw.faces import HEIGHT, WIDTH, definitions, face_id, svg_document
from hatred_nb.i18n import msg, say

_FELT, _INK, _PALE, _GOLD = "#17603f", "#ffffff", "#cfe6d8", "#ffd666"
_STEP, _MARGIN, _SEAT_WIDTH, _SEAT_HEIGHT, _SCALE = 118, 28, 330, 196, 0.62
_SIDES_X, _CASCADE, _MAX_IN_CASCADE = 560, 38, 6


class SeatPicture(NamedTuple):
    name: str
    left: str
    to_move: bool
    pile_top: str | None  # None for an empty pile
    pile_size: int
    hand: tuple[str | None, ...]
    sides: tuple[tuple[str, ...], ...] = ()  # each bottom first


class CentrePicture(NamedTuple):
    top: str | None  # None for an empty place
    stands_for: str  # the rank of a wild card on top
    size: int
    wants: str


class TablePicture(NamedTuple):
    seats: tuple[SeatPicture, ...]
    near: int  # the seat drawn at the bottom
    centre: tuple[CentrePicture, ...]
    stock_size: int
    caption: str


def table_svg(table: TablePicture, lang: str) -> str:
    canvas = _Canvas(lang)
    others = table.seats[table.near + 1 :] + table.seats[: table.near]
    per_row = min(len(table.centre), 6)
    has_sides = bool(table.seats[0].sides)
    columns = min(len(others), 1 if has_sides else 3)
    inner = max(
        _SIDES_X + 4 * _STEP if has_sides else 730, (per_row + 1) * _STEP + 30, columns * (_SEAT_WIDTH + 20)
    )

    y = _MARGIN
    for first in range(0, len(others), columns):
        for column, seat in enumerate(others[first : first + columns]):
            canvas.seat(seat, _MARGIN + column * inner / columns, y, inner / columns - 24)
        y += _seat_height(others[first]) + 24
    y += 8

    stock = say(msg("Stock: {n}", n=table.stock_size), lang)
    canvas.heap("back" if table.stock_size else None, _MARGIN, y, stock)
    for index, place in enumerate(table.centre):
        row, column = divmod(index, per_row)
        canvas.centre_pile(place, index + 1, _MARGIN + 150 + column * _STEP, y + row * (HEIGHT + 46))
    y += -(-len(table.centre) // per_row) * (HEIGHT + 46) + 8

    canvas.seat(table.seats[table.near], _MARGIN, y, inner)
    y += _seat_height(table.seats[table.near]) + 46
    for index, line in enumerate(lines := wrap(table.caption, int(inner / 13))):
        canvas.text(line, _MARGIN, y + 29 * index, _INK, 22)
    y += 29 * (len(lines) - 1)
    width, height = inner + 2 * _MARGIN, y + _MARGIN
    felt = f'<rect width="{width}" height="{height}" rx="22" fill="{_FELT}"/>'
    return svg_document(
        width, height, table.caption, definitions(canvas.cards, lang) + felt + canvas.body, _SCALE
    )


def _seat_height(seat: SeatPicture) -> int:
    return _SEAT_HEIGHT + _CASCADE * (min(_MAX_IN_CASCADE, max([1, *map(len, seat.sides)])) - 1)


class _Canvas:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.cards: list[str] = []
        self.body = ""

    def text(
        self, words: str, x: float, y: float, colour: str, size: int = 19, anchor: str = "start"
    ) -> None:
        place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
        self.body += f'<text {place} fill="{colour}" font-size="{size}">{escape(words)}</text>'

    def card(self, card: str, x: float, y: float) -> None:
        self.cards.append(card)
        self.body += f'<use href="#{face_id(card, self.lang)}" x="{x:g}" y="{y:g}"/>'

    def heap(self, top: str | None, x: float, y: float, label: str) -> None:
        if top:
            self.card(top, x, y)
        else:
            self.body += (
                f'<rect x="{x + 1:g}" y="{y + 1:g}" width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="9" fill="#000" '
                f'fill-opacity=".14" stroke="{_PALE}" stroke-opacity=".5" stroke-width="2"/>'
            )
        self.text(label, x + WIDTH / 2, y + HEIGHT + 24, _PALE, anchor="middle")

    def centre_pile(self, place: CentrePicture, number: int, x: float, y: float) -> None:
        self.heap(place.top, x, y, place.wants)
        if place.top is None:
            self.text(
                say(msg("#{number}", number=number), self.lang),
                x + WIDTH / 2,
                y + HEIGHT - 14,
                "#8fbca4",
                19,
                "middle",
            )
        if place.stands_for:
            self.body += f'<circle cx="{x + 78:g}" cy="{y + 22:g}" r="19" fill="#6a3294"/>'
            self.text(place.stands_for, x + 78, y + 30, _INK, 23, "middle")

    def seat(self, seat: SeatPicture, x: float, y: float, width: float) -> None:
        title = f"{'▶ ' if seat.to_move else ''}{seat.name} · {seat.left}"
        self.text(title, x, y + 16, _GOLD if seat.to_move else _INK, 21)
        self.heap(seat.pile_top, x, y + 30, say(msg("Pile: {n}", n=seat.pile_size), self.lang))
        for place, side in enumerate(seat.sides):
            left, cards = x + _SIDES_X + place * _STEP, side[-_MAX_IN_CASCADE:]
            for depth, card in enumerate(cards[:-1]):
                self.card(card, left, y + 30 + depth * _CASCADE)
            label = say(msg("Side {number}", number=place + 1), self.lang)
            label += f" (+{len(side) - len(cards)})" if side != cards else ""
            self.heap(cards[-1] if cards else None, left, y + 30 + len(cards[:-1]) * _CASCADE, label)
        room = (_SIDES_X - 40 if seat.sides else width) - 150 - WIDTH
        step = min(WIDTH + 8 if any(seat.hand) else 26, room / max(1, len(seat.hand) - 1))
        for index, held in enumerate(seat.hand):
            self.card(held or "back", x + 150 + index * step, y + 30)
        self.text(say(msg("Hand: {n}", n=len(seat.hand)), self.lang), x + 150, y + HEIGHT + 54, _PALE)

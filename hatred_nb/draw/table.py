"""A still picture of the table. A card is its text, or None if it lies face down."""

from html import escape
from textwrap import wrap
from typing import NamedTuple

from hatred_nb.draw.faces import HEIGHT, WIDTH, definitions, face_id, svg_document
from hatred_nb.i18n import msg, say

_FELT, _INK, _PALE, _GOLD = "#17603f", "#ffffff", "#cfe6d8", "#ffd666"
_STEP, _MARGIN, _SEAT_WIDTH, _SEAT_HEIGHT, _SCALE = 118, 28, 330, 196, 0.62


class SeatPicture(NamedTuple):
    name: str
    left: str
    to_move: bool
    pile_top: str | None  # None for an empty pile
    pile_size: int
    hand: tuple[str | None, ...]


class CentrePicture(NamedTuple):
    top: str | None  # None for an empty place
    stands_for: str  # the rank of a joker on top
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
    inner = max(730, (per_row + 1) * _STEP + 30, min(len(others), 3) * (_SEAT_WIDTH + 20))
    columns = min(len(others), 3)

    for index, seat in enumerate(others):
        row, column = divmod(index, columns)
        canvas.seat(
            seat,
            _MARGIN + column * inner / columns,
            _MARGIN + row * (_SEAT_HEIGHT + 24),
            inner / columns - 24,
        )
    y = _MARGIN + -(-len(others) // columns) * (_SEAT_HEIGHT + 24) + 8

    stock = say(msg("Stock: {n}", n=table.stock_size), lang)
    canvas.heap("back" if table.stock_size else None, _MARGIN, y, stock)
    for index, place in enumerate(table.centre):
        row, column = divmod(index, per_row)
        canvas.centre_pile(place, index + 1, _MARGIN + 150 + column * _STEP, y + row * (HEIGHT + 46))
    y += -(-len(table.centre) // per_row) * (HEIGHT + 46) + 8

    canvas.seat(table.seats[table.near], _MARGIN, y, inner)
    y += _SEAT_HEIGHT + 46
    for index, line in enumerate(lines := wrap(table.caption, int(inner / 13))):
        canvas.text(line, _MARGIN, y + 29 * index, _INK, 22)
    y += 29 * (len(lines) - 1)
    width, height = inner + 2 * _MARGIN, y + _MARGIN
    felt = f'<rect width="{width}" height="{height}" rx="22" fill="{_FELT}"/>'
    return svg_document(
        width, height, table.caption, definitions(canvas.cards, lang) + felt + canvas.body, _SCALE
    )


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
        room = width - 150 - WIDTH
        step = min(WIDTH + 8 if any(seat.hand) else 26, room / max(1, len(seat.hand) - 1))
        for index, card in enumerate(seat.hand):
            self.card(card or "back", x + 150 + index * step, y + 30)
        self.text(say(msg("Hand: {n}", n=len(seat.hand)), self.lang), x + 150, y + HEIGHT + 54, _PALE)

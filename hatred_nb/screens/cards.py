"""A row of cards, of which one may be chosen."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from hatred_nb.engine.cards import Card, Cards
from hatred_nb.i18n import say
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Request, Route, on
from hatred_nb.signals import Signal


class ChooseCard(Request, do="choose"):
    index: int


class CardsState(TypedDict):
    kind: Literal["cards"]
    description: str
    cards: list[tuple[str, str]]  # each card's face and spoken name
    chosen: int | None


class CardsScreen:
    """The screen behind ``hn.Cards``."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.clicked = Signal()
        self._cards: Cards = ()
        self._description = ""
        self._chosen: int | None = None  # an index, since a row may have two equal cards

    @property
    def card(self) -> Card | None:
        return None if self._chosen is None else self._cards[self._chosen]

    def lay_out(self, cards: Cards, card: Card | None, description: str) -> None:
        if (cards, card) != (self._cards, self.card):
            self._chosen = cards.index(card) if card in cards else None
        self._cards, self._description = cards, description
        self.redraw()

    def routes(self) -> Iterator[Route]:
        yield on(ChooseCard, self._choose)

    def _choose(self, request: ChooseCard) -> None:
        if 0 <= request.index < len(self._cards):
            self._chosen = None if request.index == self._chosen else request.index
            self.redraw()
            self.clicked.emit()

    def redraw(self) -> None:
        cards = [(str(card), say(card, self._context.settings.lang, "spoken")) for card in self._cards]
        self._context.show(
            CardsState(kind="cards", description=self._description, cards=cards, chosen=self._chosen)
        )

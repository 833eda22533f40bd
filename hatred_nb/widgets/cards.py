"""``hn.Cards``."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import ipywidgets
import traitlets

from hatred_nb.draw.faces import row_svg
from hatred_nb.engine.cards import Card, read_cards, write_cards
from hatred_nb.i18n import HatredError, msg
from hatred_nb.screens.cards import CardsScreen
from hatred_nb.screens.context import Settings
from hatred_nb.widgets.host import ScreenWidget


class Cards(ScreenWidget, ipywidgets.ValueWidget):
    """A row of cards. ``value`` is the Card that was clicked, or None; a second click deselects it.

    >>> cards = hn.Cards("AS 7H X")
    >>> cards.value = "7H"  # as a click would
    >>> cards.value.rank
    7
    """

    cards = traitlets.Any(())
    value = traitlets.Any(None)
    description = traitlets.Unicode()

    def __init__(
        self,
        cards: str | Iterable[Card | str],
        *,
        value: Card | str | None = None,
        description: str = "",
        lang: str | None = None,
    ) -> None:
        row = read_cards(cards)
        super().__init__(Settings(lang))
        self._screen = CardsScreen(self._connection.context)
        self.cards, self.description = row, description
        self.value = value
        self._lay_out()
        self.observe(self._lay_out, ["cards", "value", "description"])
        self._screen.clicked.connect(lambda: self.set_trait("value", self._screen.card))
        self._connection.open(self._screen)

    @traitlets.validate("cards")
    def _read_cards(self, proposal: dict[str, Any]) -> tuple[Card, ...]:
        return read_cards(proposal["value"])

    @traitlets.validate("value")
    def _read_value(self, proposal: dict[str, Any]) -> Card | None:
        card = None if proposal["value"] is None else Card.from_text(proposal["value"])
        if card is not None and card not in self.cards:
            raise HatredError(msg("{card} is not in this row of cards.", card=card))
        return card

    def _lay_out(self, _: object = None) -> None:
        if self.value not in self.cards:
            self.value = None
        self._screen.lay_out(self.cards, self.value, self.description)

    def _picture(self) -> str:
        return row_svg([str(card) for card in self.cards], self.lang)

    def __repr__(self) -> str:
        return f"Cards({write_cards(self.cards)!r})"

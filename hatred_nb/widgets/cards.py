"""A row of cards to click."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets
import traitlets

from hatred_nb.draw.faces import row_svg
from hatred_nb.engine.cards import Card, read_cards, write_cards
from hatred_nb.i18n import HatredError, msg, say
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Component, Json
from hatred_nb.widgets.still import with_still


class Cards(Component, ipywidgets.ValueWidget):
    """A row of cards. ``value`` is the Card that was clicked, or None; a second click puts it back."""

    _esm = assets.script("cards.js")
    _css = assets.styles("theme.css", "base.css")
    _faces = traitlets.Unicode().tag(sync=True)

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
        super().__init__(lang)
        self._index = 0  # tells twins apart
        self.cards, self.description = row, description
        self.value = value
        self.observe(lambda _: self._redraw(), ["cards", "value", "description", "lang"])
        self._redraw()

    @traitlets.validate("cards")
    def _read_cards(self, proposal: Json) -> tuple[Card, ...]:
        return read_cards(proposal["value"])

    @traitlets.validate("value")
    def _read_value(self, proposal: Json) -> Card | None:
        card = None if proposal["value"] is None else Card.from_text(proposal["value"])
        if card is not None and card not in self.cards:
            raise HatredError(msg("{card} is not in this row of cards.", card=card))
        return card

    def _chosen(self) -> int | None:
        if self.value is None:
            return None
        return (
            self._index
            if self.value in self.cards[self._index : self._index + 1]
            else self.cards.index(self.value)
        )

    def _redraw(self) -> None:
        if self.value not in self.cards:
            self.value = None
        with self.hold_sync():
            self._faces = assets.faces(self.lang)
            self._state = {
                "lang": self.lang,
                "description": self.description,
                "cards": [
                    {"card": str(card), "spoken": say(card, self.lang, "spoken")} for card in self.cards
                ],
                "chosen": self._chosen(),
            }

    def _actions(self) -> Mapping[str, Action]:
        return {"choose": self._on_choose}

    def _on_choose(self, request: Json) -> None:
        index = request.get("index")
        if isinstance(index, int) and 0 <= index < len(self.cards):
            again, self._index = index == self._chosen(), index
            self.value = None if again else self.cards[index]
            self._redraw()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return with_still(data, row_svg([str(card) for card in self.cards], self.lang), self.lang), metadata

    def __repr__(self) -> str:
        return f"Cards({write_cards(self.cards)!r})"

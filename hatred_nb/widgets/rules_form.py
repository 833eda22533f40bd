"""``hn.RulesForm``."""

from typing import Any

import ipywidgets
import traitlets

from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.i18n import language_or_default
from hatred_nb.screens.forms import Form, RulesFields, field_route, form_of
from hatred_nb.screens.protocol import Value, dispatch
from hatred_nb.widgets.form import StockForm
from hatred_nb.widgets.host import Language
from hatred_nb.widgets.still import with_still


class RulesForm(ipywidgets.VBox, ipywidgets.ValueWidget):
    """A preset and each option. ``value`` is the latest Rules that could be played."""

    lang = Language()
    value = traitlets.Any()
    description = traitlets.Unicode()

    def __init__(self, value: Rules | str = "hatred", *, lang: str | None = None) -> None:
        self._choice = RulesFields(as_rules(value))
        super().__init__(value=self._choice.rules, lang=language_or_default(lang))
        self._stock = stock = StockForm(
            self._form(), lambda sent: dispatch(sent, [field_route(self._form, self._change)])
        )
        self.children = [stock.style, *stock.groups, *stock.more, stock.note, stock.problem]
        self.add_class("hn-form")
        self.observe(self._draw, ["value", "lang"])
        self._draw()

    @traitlets.validate("value")
    def _read_value(self, proposal: dict[str, Any]) -> Rules:
        return as_rules(proposal["value"])

    def _form(self) -> Form:
        choice = self._choice
        return form_of([[choice.preset_field()]], [choice.option_fields()], choice.note(), choice.problem)

    def _change(self, name: str, value: Value) -> None:
        self._choice.change(name, value)
        self.value = self._choice.rules
        self._draw()

    def _draw(self, _: object = None) -> None:
        if self.value != self._choice.rules:
            self._choice = RulesFields(self.value)
        self._stock.draw(self._form(), self.lang)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return with_still(super()._repr_mimebundle_(**kwargs), "", self.lang)

    def __repr__(self) -> str:
        return f"RulesForm({self.value!r})"

"""Forms drawn with stock ipywidgets, and ``hn.RulesForm``."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets
import traitlets

from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.frontend import built
from hatred_nb.i18n import language_or_default, say
from hatred_nb.screens.forms import Form, FormField, RulesFields, SetField, field_route, fields_of, form_of
from hatred_nb.screens.protocol import Answer, Request, Text, Value, dispatch
from hatred_nb.widgets.host import Language, with_still


class StockForm:
    """The controls of a form with a fixed set of groups and buttons. Each change is passed to ``handle`` as a request."""

    def __init__(self, form: Form, handle: Callable[[object], Answer]) -> None:
        self._handle = handle
        self._lang = "en"
        self._is_drawing = False
        self.controls: dict[str, Any] = {}
        self.buttons = [self._button(button["request"]) for button in form["buttons"]]
        self.groups, self.more = (
            [ipywidgets.Box().add_class("hn-fields") for _ in groups]
            for groups in (form["groups"], form["more"])
        )
        self._place_controls(form)
        self.note, self.problem = ipywidgets.HTML(), ipywidgets.HTML().add_class("hn-problem")
        self.style = ipywidgets.HTML(f"<style>{built('stock.css')}</style>", layout={"display": "none"})

    def _control(self, field: FormField) -> Any:
        control = ipywidgets.Checkbox(indent=False) if field["kind"] == "switch" else ipywidgets.Dropdown()
        control.observe(lambda change: self._ask(SetField(field["name"], change.new)), "value")
        return control.add_class("hn-wordy") if field.get("wide") else control

    def _button(self, request: Request) -> Any:
        button = ipywidgets.Button()
        button.on_click(lambda _: self._ask(request))
        return button

    def _place_controls(self, form: Form) -> None:
        """Gives each field a control in its group's row, and closes those whose fields have gone."""
        before = self.controls
        self.controls = {
            field["name"]: before.pop(field["name"], None) or self._control(field)
            for field in fields_of(form)
        }
        for row, group in zip([*self.groups, *self.more], [*form["groups"], *form["more"]], strict=True):
            row.children = [self.controls[field["name"]] for field in group]
        for control in before.values():
            close_all(control)

    def _ask(self, request: Request) -> None:
        if not self._is_drawing and (notice := self._handle({"do": request.do, **vars(request)}).notice):
            show_text(self.problem, notice, self._lang, "alert")

    def draw(self, form: Form, lang: str) -> None:
        self._lang, self._is_drawing = lang, True
        try:
            self._place_controls(form)
            for field in fields_of(form):
                self._draw_field(field)
        finally:
            self._is_drawing = False
        for control, button in zip(self.buttons, form["buttons"], strict=True):
            control.description, control.disabled = say(button["label"], lang), button.get("disabled", False)
        show_text(self.note, form["note"], lang)
        show_text(self.problem, form["problem"], lang, "alert")

    def _draw_field(self, field: FormField) -> None:
        control = self.controls[field["name"]]
        with control.hold_sync():
            control.description = say(field["label"], self._lang)
            options = tuple((say(label, self._lang), value) for value, label in field.get("options", ()))
            if options and options != control.options:
                control.options = options
            control.value = field["value"]


def show_text(html: Any, text: Text | None, lang: str, role: str = "note") -> None:
    html.value = f'<p role="{role}">{escape(say(text, lang))}</p>' if text else ""
    html.layout.display = None if text else "none"


def close_all(widget: Any) -> None:
    """Closes a widget with everything in it. ipywidgets would leave children, layouts and styles open."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in ("layout", "style"):
        if hasattr(getattr(widget, part, None), "close"):
            getattr(widget, part).close()
    widget.close()


class RulesForm(ipywidgets.VBox, ipywidgets.ValueWidget):
    """A form for choosing a preset and each option. ``value`` is the latest valid Rules.

    >>> form = hn.RulesForm("quick")
    >>> form.value.pile_size
    10
    """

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
        return form_of([[choice.preset_field()]], choice.folded_groups(), choice.note(), choice.problem)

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

"""A form drawn with stock ipywidgets."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets

from hatred_nb.frontend import built
from hatred_nb.i18n import say
from hatred_nb.screens.forms import Form, FormField, SetField, fields_of
from hatred_nb.screens.protocol import Answer, Request, Text


class StockForm:
    """The controls for a form whose fields stay the same. What a person changes is asked of ``handle``."""

    def __init__(self, form: Form, handle: Callable[[object], Answer]) -> None:
        self._handle = handle
        self._lang = "en"
        self._is_drawing = False
        self.controls = {field["name"]: self._control(field) for field in fields_of(form)}
        self.buttons = [self._button(button["request"]) for button in form["buttons"]]
        self.groups, self.more = (
            [self._row(group) for group in groups] for groups in (form["groups"], form["more"])
        )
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

    def _row(self, group: Sequence[FormField]) -> Any:
        return ipywidgets.Box([self.controls[field["name"]] for field in group]).add_class("hn-fields")

    def _ask(self, request: Request) -> None:
        if not self._is_drawing and (notice := self._handle({"do": request.do, **vars(request)}).notice):
            show_text(self.problem, notice, self._lang, "alert")

    def draw(self, form: Form, lang: str) -> None:
        self._lang, self._is_drawing = lang, True
        try:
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
    """Close a widget with everything in it. ipywidgets would leave children, layouts and styles open."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in ("layout", "style"):
        if hasattr(getattr(widget, part, None), "close"):
            getattr(widget, part).close()
    widget.close()

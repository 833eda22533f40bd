"""What the forms share: stock ipywidgets whose words follow a language."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets

from hatred_nb.i18n import HatredError, Phrase, language_or_default, say
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Language, failure

Options = Iterable[tuple[Phrase | str, Any]]


class Form(ipywidgets.VBox):
    """Controls made through these methods are reworded when ``lang`` changes."""

    lang = Language()

    def __init__(self, lang: str | None) -> None:
        code = language_or_default(lang)
        super().__init__()
        self.lang = code
        self.add_class("hn-form")
        self._writing = False  # the form is setting its own controls
        self._wordings: dict[object, Callable[[], None]] = {}
        self._style = ipywidgets.HTML(f"<style>{assets.styles('theme.css', 'form.css')}</style>")
        self._style.layout.display = "none"
        self._problem = ipywidgets.HTML()
        self._problem.add_class("hn-problem")
        self._complain(None)
        self.observe(self._reword, "lang")

    def _worded(self, key: object, apply: Callable[[], None]) -> None:
        self._wordings[key] = apply
        self._quietly(apply)

    def _reword(self, _: object) -> None:
        for apply in self._wordings.values():
            self._quietly(apply)

    def _quietly(self, change: Callable[[], None]) -> None:
        was, self._writing = self._writing, True
        try:
            change()
        finally:
            self._writing = was

    def _guarded(self, handle: Callable[..., None]) -> Callable[[Any], None]:
        """A callback for a person's change to a control, whose errors show on the form."""

        def callback(change: Any) -> None:
            if self._writing:
                return
            try:
                self._complain(None)
                handle(change)
            except HatredError as error:
                self._complain(error)
            except Exception as error:
                self._complain(failure(error))

        return callback

    def _complain(self, problem: Phrase | None) -> None:
        def show() -> None:
            self._problem.value = f'<p role="alert">{escape(say(problem, self.lang))}</p>' if problem else ""
            self._problem.layout.display = None if problem else "none"

        self._worded(self._problem, show)

    def _labelled(self, control: Any, label: Phrase, on_change: Callable[..., None] | None = None) -> Any:
        self._worded(control, lambda: control.set_trait("description", say(label, self.lang)))
        if on_change and isinstance(control, ipywidgets.Button):
            control.on_click(self._guarded(on_change))
        elif on_change:
            control.observe(self._guarded(on_change), "value")
        return control

    def _dropdown(self, label: Phrase, options: Options, on_change: Callable[..., None] | None = None) -> Any:
        control = ipywidgets.Dropdown()
        self._offer(control, options)
        return self._labelled(control, label, on_change)

    def _offer(self, dropdown: Any, options: Options) -> None:
        """Set a dropdown's options, keeping its choice if that is still among them."""
        listed = list(options)

        def word() -> None:
            values, chosen = [value for _, value in listed], dropdown.value
            index = values.index(chosen) if chosen in values else 0
            with dropdown.hold_sync():
                dropdown.options = [(say(label, self.lang), value) for label, value in listed]
                dropdown.index = index

        self._worded((dropdown, "options"), word)

    def _text(self, html: Callable[[], str]) -> Any:
        """A piece of our own HTML. Whatever is put into it must be escaped."""
        widget = ipywidgets.HTML()
        self._worded(widget, lambda: widget.set_trait("value", html()))
        return widget

    def _escaped(self, phrase: Phrase | str) -> str:
        return escape(say(phrase, self.lang))


def fields(*controls: Any) -> Any:
    """Controls side by side, as many to a row as there is room for."""
    box = ipywidgets.Box(controls)
    box.add_class("hn-fields")
    return box

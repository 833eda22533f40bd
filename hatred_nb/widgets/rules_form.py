"""A form for the rules."""

from typing import Any

import ipywidgets
import traitlets

from hatred_nb.engine.rules import OPTION_TITLES, PRESETS, RANGES, SWITCHES, Rules, as_rules, preset_name
from hatred_nb.i18n import N_, msg
from hatred_nb.widgets.form import Form, fields

PRESET_TITLES = {
    "hatred": N_("Hatred and Malice"),
    "quick": N_("Quick: one deck, piles of 10"),
    "easy": N_("Simplified: any higher card fits"),
    "classic": N_("Classic Spite and Malice"),
    "skipbo": N_("The Skip-Bo rules"),
}
_CHOICES = {
    "style": (N_("Style"), {"hatred": N_("Hatred and Malice"), "classic": N_("Classic")}),
    "faces": (N_("Cards"), {"cards": N_("Playing cards"), "numbers": N_("Numbers 1 to 12")}),
}
_CUSTOM = "custom"


class RulesForm(Form, ipywidgets.ValueWidget):
    """A preset and each option. ``value`` is the latest Rules that could be played."""

    value = traitlets.Any()
    description = traitlets.Unicode()

    def __init__(self, value: Rules | str = "hatred", *, lang: str | None = None) -> None:
        rules = as_rules(value)
        super().__init__(lang)
        presets = [(msg(PRESET_TITLES[name]), name) for name in PRESETS]
        self._preset = self._dropdown(
            msg("Rules"), [*presets, (msg("My own rules"), _CUSTOM)], self._on_preset
        )
        self._controls: dict[str, Any] = {}
        for name, (title, choices) in _CHOICES.items():
            options = [(msg(label), choice) for choice, label in choices.items()]
            self._controls[name] = self._dropdown(msg(title), options, self._on_option)
            self._controls[name].add_class("hn-wordy")
        for name, (low, high) in RANGES.items():
            numbers = [(str(n), n) for n in range(low, high + 1)]
            self._controls[name] = self._dropdown(msg(OPTION_TITLES[name]), numbers, self._on_option)
        for name in SWITCHES:
            box = ipywidgets.Checkbox(indent=False)
            self._controls[name] = self._labelled(box, msg(OPTION_TITLES[name]), self._on_option)
        self._wild_note = self._text(self._count_wild_cards)
        self._options = ipywidgets.VBox([fields(*self._controls.values()), self._wild_note])
        self.children = [self._style, self._preset, self._options, self._problem]
        self.observe(lambda _: self._show_value(), "value")
        self.value = rules

    @traitlets.validate("value")
    def _read_value(self, proposal: dict[str, Any]) -> Rules:
        return as_rules(proposal["value"])

    def _show_value(self) -> None:
        def show() -> None:
            self._preset.value = preset_name(self.value) or _CUSTOM
            for name, control in self._controls.items():
                control.value = getattr(self.value, name)

        self._quietly(show)
        self._wild_note.value = self._count_wild_cards()
        self._complain(None)

    def _count_wild_cards(self) -> str:
        rules = self.value
        if rules is None or rules.faces != "numbers":
            return ""
        note = msg(
            "Wild cards in all: {count}. Those are the jokers, and four from each deck.",
            count=rules.jokers + 4 * rules.decks,
        )
        return self._escaped(note)

    def _chosen(self) -> Rules:
        """The rules that the controls show, or a RulesError."""
        return Rules(**{name: control.value for name, control in self._controls.items()})

    def _on_preset(self, change: Any) -> None:
        if change.new != _CUSTOM:
            self.value = change.new
            self._show_value()

    def _on_option(self, change: Any) -> None:
        decks = self._controls["decks"]
        if change.owner is self._controls["players"] and decks.value == change.old:
            self._quietly(lambda: decks.set_trait("value", change.new))
        self._quietly(lambda: self._preset.set_trait("value", _CUSTOM))
        self.value = self._chosen()
        self._show_value()

    def __repr__(self) -> str:
        return f"RulesForm({self.value!r})"

"""Forms described as data, and the fields for choosing rules. Stock widgets or the front end draw them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from hatred_nb.engine.cards import DECK
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.house_rules import NAMED_RULES, HouseRule, names_for, rule_name, rule_title
from hatred_nb.engine.rules import (
    OPTION_TITLES,
    OPTIONS,
    PRESETS,
    RANGES,
    SWITCHES,
    Rules,
    changed_options,
    nearest_preset,
    preset_name,
    without_house_rules,
    without_missing_functions,
)
from hatred_nb.i18n import N_, Message, Phrase, msg, one_after_another
from hatred_nb.screens.protocol import BadRequest, Button, Request, Route, Text, Value, on


class SetField(Request, do="field"):
    name: str
    value: Value


class FormField(TypedDict):
    name: str
    kind: Literal["choice", "switch", "text"]
    label: Text
    value: Value
    options: NotRequired[Sequence[tuple[Value, Text]]]
    placeholder: NotRequired[Text]
    maxLength: NotRequired[int]  # of a text; 100 by default
    rows: NotRequired[int]  # the height of a text that may have several lines
    wide: NotRequired[bool]  # whether the field takes a phone's whole width
    unfolds: NotRequired[bool]  # when this becomes true, the form's folded fields are shown


class Form(TypedDict):
    """A form's fields and buttons. Each group of fields starts a row, and those in ``more`` are folded away at
    first.
    """

    groups: list[list[FormField]]
    more: list[list[FormField]]
    moreLabel: Text
    note: Text | None
    problem: Text | None
    buttons: list[Button]


def choice(name: str, label: Text, value: Value, options: Iterable[tuple[Value, Text]]) -> FormField:
    return {"name": name, "kind": "choice", "label": label, "value": value, "options": list(options)}


def switch(name: str, label: Text, value: bool) -> FormField:
    return {"name": name, "kind": "switch", "label": label, "value": value}


def form_of(
    groups: list[list[FormField]], more: list[list[FormField]], note: Text | None, problem: Text | None
) -> Form:
    return {
        "groups": groups,
        "more": more,
        "moreLabel": msg("More options"),
        "note": note,
        "problem": problem,
        "buttons": [],
    }


def fields_of(form: Form) -> list[FormField]:
    return [field for group in (*form["groups"], *form["more"]) for field in group]


def field_route(form: Callable[[], Form], change: Callable[[str, Value], None]) -> Route:
    """Returns the route for ``SetField``. It calls ``change`` only for a field of the form, with a value that it offers."""

    def answer(request: SetField) -> None:
        field = next((field for field in fields_of(form()) if field["name"] == request.name), None)
        if field is None or not _takes(field, request.value):
            raise BadRequest(
                msg(
                    "The request “{name}” has a bad “{field}”. Reload the page.",
                    name=request.do,
                    field="value",
                )
            )
        change(request.name, request.value)

    return on(SetField, answer)


def _takes(field: FormField, value: Value) -> bool:
    if field["kind"] == "choice":
        return any(type(value) is type(option) and value == option for option, _ in field["options"])
    return isinstance(value, bool if field["kind"] == "switch" else str)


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
# The published rules deal piles of 20 to five players or more.
_SKIPBO_MANY_PLAYERS, _SKIPBO_SHORT_PILE = 5, 20


def rules_title(rules: Rules) -> Message:
    preset = preset_name(rules)
    return msg(PRESET_TITLES[preset]) if preset else msg("My own rules")


def changes_in_words(rules: Rules, preset: str) -> list[Message]:
    """Returns each option that differs from the preset."""
    return [
        msg(OPTION_TITLES[name])
        if value is True
        else msg("{name}: {count}", name=msg(OPTION_TITLES[name]), count=value)
        for name, value in changed_options(without_house_rules(rules), preset).items()
    ]


def rules_in_words(rules: Rules) -> Phrase:
    """Returns the preset's title, each option that differs from the preset, and the house rules."""
    preset = nearest_preset(rules)
    changes = changes_in_words(rules, preset)
    house_rules = (
        rule_title(rule, rules.faces) if isinstance(rule, str) else rule_name(rule)
        for rule in rules.house_rules
    )
    return one_after_another([msg(PRESET_TITLES[preset]), *changes, *house_rules], " · ")


def starter_in_words(seat: int) -> Message:
    return msg("By agreement, player {number} starts.", number=seat + 1)


def _options_of(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in OPTIONS}


class RulesFields:
    """The form's fields for the rules, with their values.

    ``rules`` are the last valid ones, and ``problem`` says why the current values are invalid. The decks and
    the pile size follow the number of players, until they are chosen by hand. Each named house rule of the style
    has a switch. A function has none, and stays until a preset is chosen.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules = without_missing_functions(rules)
        self.problem: RulesError | None = None
        self._options: dict[str, Any] = _options_of(rules)
        self._house_rules: list[HouseRule] = list(rules.house_rules)
        self._preset = nearest_preset(rules)
        self._by_hand = set(changed_options(rules, self._preset))
        self._is_own = False  # “My own rules” was chosen, though no option may differ yet

    @property
    def players(self) -> int:
        return int(self._options["players"])

    def preset_field(self) -> FormField:
        options = [*((name, msg(PRESET_TITLES[name])) for name in PRESETS), (_CUSTOM, msg("My own rules"))]
        preset = None if self._is_own or self.problem else preset_name(self.rules)
        return {**choice("preset", msg("Rules"), preset or _CUSTOM, options), "unfolds": self._is_own}

    def option_fields(self) -> list[FormField]:
        values, fields = self._options, list[FormField]()
        for name, (title, labels) in _CHOICES.items():
            options = [(value, msg(label)) for value, label in labels.items()]
            fields.append({**choice(name, msg(title), values[name], options), "wide": True})
        for name, (low, high) in RANGES.items():
            numbers = [(number, str(number)) for number in range(low, high + 1)]
            fields.append(choice(name, msg(OPTION_TITLES[name]), values[name], numbers))
        fields += [switch(name, msg(OPTION_TITLES[name]), values[name]) for name in SWITCHES]
        return fields

    def house_rule_fields(self) -> list[FormField]:
        return [
            switch(
                name,
                msg("House rule: {title}", title=rule_title(name, self._options["faces"])),
                name in self._house_rules,
            )
            for name in names_for(self._options["style"])
        ]

    def folded_groups(self) -> list[list[FormField]]:
        return [self.option_fields(), self.house_rule_fields()]

    def note(self) -> Message | None:
        if self.problem or self.rules.faces != "numbers":
            return None
        return msg(
            "Wild cards in all: {count}. Those are the jokers, and four from each deck.",
            count=self.rules.jokers + 4 * self.rules.decks,
        )

    def has(self, name: str) -> bool:
        return name == "preset" or name in self._options or name in NAMED_RULES

    def change(self, name: str, value: Value) -> None:
        if name in NAMED_RULES:
            self._house_rules = [rule for rule in self._house_rules if rule != name] + [name] * bool(value)
        elif name != "preset":
            self._options[name] = value
            self._by_hand.add(name)
        else:
            self._is_own = value == _CUSTOM
            if not self._is_own:
                self._preset, self._options = str(value), _options_of(Rules.preset(str(value)))
                self._by_hand, self._house_rules = set(), []
        offered = names_for(self._options["style"])
        self._house_rules = [rule for rule in self._house_rules if callable(rule) or rule in offered]
        if name == "players":
            self._options |= {
                key: size for key, size in self._usual_sizes().items() if key not in self._by_hand
            }
        try:
            self.rules, self.problem = Rules(**self._options, house_rules=self._house_rules), None
        except RulesError as error:
            self.problem = error

    def changes(self) -> list[SetField]:
        """Returns the requests that give a new form these values."""
        other = RulesFields(Rules.preset(self._preset))
        other.change("players", self.players)
        usual = other._options
        chosen = [
            name for name in self._options if name in self._by_hand or self._options[name] != usual[name]
        ]
        names = dict.fromkeys(["players", *chosen])
        return [
            SetField("preset", self._preset),
            *(SetField(name, self._options[name]) for name in names),
            *(SetField(rule, True) for rule in self._house_rules if isinstance(rule, str)),
        ]

    def _usual_sizes(self) -> dict[str, int]:
        options, usual = self._options, Rules.preset(self._preset)
        pile = (
            _SKIPBO_SHORT_PILE
            if self._preset == "skipbo" and self.players >= _SKIPBO_MANY_PLAYERS
            else usual.pile_size
        )
        dealt = self.players * (
            (options["pile_size"] if "pile_size" in self._by_hand else pile) + options["hand_size"]
        )
        needed = -((options["jokers"] - dealt) // len(DECK))
        decks = max(PRESETS[self._preset].get("decks", self.players), needed)
        return {"pile_size": pile, "decks": min(decks, RANGES["decks"][1])}

"""What a form is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Button, Value
from hatred_nb.screens.protocol import BadRequest, Request, Text
from hatred_nb.screens.routes import Route, on


class SetField(Request, do="field"):
    name: str
    value: Value


class Field(TypedDict):
    name: str
    kind: Literal["choice", "switch", "text"]
    label: Text
    value: Value
    options: NotRequired[Sequence[tuple[Value, Text]]]
    placeholder: NotRequired[Text]
    wide: NotRequired[bool]  # its words need a phone's whole width
    unfolds: NotRequired[bool]  # when this becomes true, the form's folded fields are shown


class Form(TypedDict):
    """Fields come in groups, each of which starts a row. ``more`` are folded away at first."""

    groups: list[list[Field]]
    more: list[list[Field]]
    moreLabel: Text
    note: Text | None
    problem: Text | None
    buttons: list[Button]


def choice(name: str, label: Text, value: Value, options: Iterable[tuple[Value, Text]]) -> Field:
    return {"name": name, "kind": "choice", "label": label, "value": value, "options": list(options)}


def form_of(
    groups: list[list[Field]], more: list[list[Field]], note: Text | None, problem: Text | None
) -> Form:
    return {
        "groups": groups,
        "more": more,
        "moreLabel": msg("More options"),
        "note": note,
        "problem": problem,
        "buttons": [],
    }


def fields_of(form: Form) -> list[Field]:
    return [field for group in (*form["groups"], *form["more"]) for field in group]


def field_route(form: Callable[[], Form], change: Callable[[str, Value], None]) -> Route:
    """``change`` hears only of a field that the form has, with a value that the field offers."""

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


def _takes(field: Field, value: Value) -> bool:
    if field["kind"] == "choice":
        return any(type(value) is type(option) and value == option for option, _ in field["options"])
    return isinstance(value, bool if field["kind"] == "switch" else str)

"""Lessons as text files. A ``Draft`` holds a lesson's fields as they were typed, and may be unfinished."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from operator import and_

from hatred_nb.engine.arrange import position
from hatred_nb.engine.cards import normalize_text
from hatred_nb.engine.game import Game
from hatred_nb.engine.records.files import decode
from hatred_nb.engine.rules import read_rules, read_value
from hatred_nb.i18n import HatredError, Phrase, either, msg, quoted
from hatred_nb.lessons.goal_text import read_goal
from hatred_nb.lessons.lesson import BaseStep, Lesson, Step
from hatred_nb.lessons.questions import Question

VERSION = 1
FIRST_LINE = f"hatred-nb lesson, version {VERSION}"
MAX_BYTES = 1_000_000
MAX_LESSONS = 200
MAX_STEPS = 50
MAX_FIELD_LENGTH = 2000
TOO_LARGE = msg("The file is larger than 1 MB, so it cannot be a lesson.")

# Each field that names cards, and its argument of hn.position.
CARD_FIELDS = {
    "hand": "hand",
    "pile": "pile",
    "sides": "sides",
    "centre": "centre",
    "stock": "stock",
    "opponent hand": "other_hands",
    "opponent pile": "other_piles",
    "opponent sides": "other_sides",
}
# The fields of each part of a file, in the order in which they are written.
_FIELDS = {
    "lesson": ("title", "name"),
    "step": ("say", "rules", *CARD_FIELDS, "solution", "goal", "arrow", "done", "wrong"),
    "question": ("say", "choice", "answer", "within", "rules", *CARD_FIELDS, "done", "wrong"),
}
_REPEATED = ("goal", "choice")  # a draft holds their values as one text, with a line for each
_FIRST_LINE = re.compile(r"hatred.nb lesson,? version ([0-9]{1,9})")
_HEADING = re.compile(r"(step|question) ?[0-9]*[.:]?")


@dataclass(frozen=True)
class Draft:
    """A lesson's fields. Each step has its own by name, and a ``kind``, which is "step" or "question"."""

    title: str = ""
    name: str = ""
    steps: list[dict[str, str]] = field(default_factory=list)


def values_of(step: Mapping[str, str], name: str) -> list[str]:
    """Returns a field's values, each on one line: none if it is blank, and several only if it may be repeated."""
    text = step.get(name, "")
    return [
        " ".join(line.split())
        for line in (text.splitlines() if name in _REPEATED else [text])
        if line.strip()
    ]


def _value(step: Mapping[str, str], name: str) -> str:
    return "".join(values_of(step, name))


def moves_of(step: Mapping[str, str]) -> list[str]:
    return [move.strip() for move in re.split("[,;]", _value(step, "solution")) if move.strip()]


def position_of(step: Mapping[str, str]) -> Game | None:
    """Returns a step's position. A question has none unless it names a card."""
    cards = {argument: _value(step, name) for name, argument in CARD_FIELDS.items() if _value(step, name)}
    if step["kind"] == "question" and not cards:
        return None
    return position(read_rules(_value(step, "rules")), **cards)  # type: ignore[arg-type]


def step_from(step: Mapping[str, str]) -> BaseStep:
    """Returns the finished step, or raises an error that says what it lacks."""
    return _step_from(tuple(step.items()))


@lru_cache(maxsize=4 * MAX_STEPS)  # the editor checks every step after every key
def _step_from(fields: tuple[tuple[str, str], ...]) -> BaseStep:
    step = dict(fields)
    say, done, wrong = (_value(step, name) for name in ("say", "done", "wrong"))
    if not say:
        raise HatredError(msg("A step needs a sentence to say."))
    game = position_of(step)
    if game is None or step["kind"] == "question":
        return Question(
            say,
            choices=values_of(step, "choice") or None,
            answer=_value(step, "answer") or None,
            within=_value(step, "within") or 0,  # type: ignore[arg-type]
            position=game,
            done=done,
            wrong=wrong,
        )
    if not moves_of(step):
        raise HatredError(msg("The step needs a solution."))
    if not values_of(step, "goal"):
        raise HatredError(msg("The step needs a goal."))
    arrow = read_value(_value(step, "arrow") or "no")
    if not isinstance(arrow, bool):
        raise HatredError(msg("Write “arrow: yes” or “arrow: no”."))
    goal = reduce(and_, (read_goal(text, game.rules)[0] for text in values_of(step, "goal")))
    return Step(
        say=say, position=game, goal=goal, solution=moves_of(step), done=done, wrong=wrong, point=arrow
    )


def lesson_from(draft: Draft) -> Lesson:
    """Returns the finished lesson, or raises an error that names the first step that is not."""
    title, steps = " ".join(draft.title.split()), []
    if not draft.steps:
        raise HatredError(msg("The lesson “{title}” has no steps.", title=quoted(title)))
    for number, step in enumerate(draft.steps, 1):
        try:
            steps.append(step_from(step))
        except HatredError as error:
            words = msg(
                "Step {number} of “{title}”: {cause}", number=number, title=quoted(title), cause=error
            )
            raise HatredError(words) from None
    return Lesson(title, steps, name=draft.name or None)


def write_drafts(drafts: Sequence[Draft]) -> str:
    def field_lines(part: Mapping[str, str], kind: str) -> Iterator[str]:
        return (f"{name}: {value}" for name in _FIELDS[kind] for value in values_of(part, name))

    parts = []
    for draft in drafts:
        parts.append([FIRST_LINE, *field_lines({"title": draft.title, "name": draft.name}, "lesson")])
        parts += [[step["kind"], *field_lines(step, step["kind"])] for step in draft.steps]
    return "\n\n".join(map("\n".join, parts)) + "\n"


def read_drafts(data: bytes) -> list[Draft]:
    """Returns the lessons in a file. It checks the file's lines, and leaves what they say to ``lesson_from``."""
    if len(data) > MAX_BYTES:
        raise HatredError(TOO_LARGE)
    lessons: list[list[dict[str, str]]] = []  # each lesson's own fields, and then its steps
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decode(data)), 1):
        try:
            _read_line(line, lessons)
        except HatredError as error:
            raise HatredError(msg("Line {line}: {cause}", line=number, cause=error)) from None
    if not lessons:
        raise HatredError(_not_a_lesson())
    return [Draft(own.get("title", ""), own.get("name", ""), steps) for own, *steps in lessons]


def _simplified(text: str) -> str:
    return " ".join(normalize_text(text[:200]).lower().split())


def _not_a_lesson() -> Phrase:
    return msg("This is not a lesson file, which begins with “{line}”.", line=FIRST_LINE)


def _read_line(line: str, lessons: list[list[dict[str, str]]]) -> None:
    text = _simplified(line).strip("\x1a")
    if not text or text.startswith("#"):
        return
    if first := _FIRST_LINE.fullmatch(text):
        if int(first[1]) > VERSION:
            raise HatredError(msg("This lesson was saved in a newer format. Update hatred-nb to open it."))
        if len(lessons) == MAX_LESSONS:
            raise too_many_lessons()
        lessons.append([{"kind": "lesson"}])
    elif not lessons:
        raise HatredError(_not_a_lesson())
    elif heading := _HEADING.fullmatch(text):
        if len(lessons[-1]) > MAX_STEPS:
            raise too_many_steps()
        lessons[-1].append({"kind": heading[1]})
    else:
        _read_field(line, lessons[-1][-1])


def _read_field(line: str, part: dict[str, str]) -> None:
    label, colon, value = line.partition(":")
    name, names = _simplified(label).replace("center", "centre"), _FIELDS[part["kind"]]
    if not colon or name not in names:
        raise HatredError(
            msg(
                "“{text}” is not a field. A line here begins with {names}, and then a colon.",
                text=quoted(label.strip()),
                names=either(names),
            )
        )
    if name in part and name not in _REPEATED:
        raise HatredError(
            msg("“{name}” is given twice. Begin each step with a line “step” or “question”.", name=name)
        )
    part[name] = checked_field("\n".join([*values_of(part, name), value.strip()]))


def checked_field(text: str) -> str:
    if len(text) > MAX_FIELD_LENGTH:
        raise HatredError(
            msg("A field of a lesson takes at most {count} characters.", count=MAX_FIELD_LENGTH)
        )
    return text.encode(errors="replace").decode()  # half of a surrogate pair could not be saved


def too_many_steps() -> HatredError:
    return HatredError(msg("A lesson has at most {count} steps.", count=MAX_STEPS))


def too_many_lessons() -> HatredError:
    return HatredError(msg("There can be at most {count} lessons.", count=MAX_LESSONS))

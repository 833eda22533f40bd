"""``hn.Question``: a step that is answered with a choice or a number."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from numbers import Real

from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import write_rules
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.lessons.judge import position_lines
from hatred_nb.lessons.lesson import BaseStep, check_position

MAX_CHOICES = 10
MAX_NUMBER_LENGTH = 15  # so that a float holds every digit


class Question(BaseStep):
    """A step of a lesson that is answered with one of ``choices``, or else with a number.

    With no ``answer`` it is a poll, and any answer completes it. A number is right if it is no further than
    ``within`` from the answer. ``position`` is shown beside the question, as seat 0 sees it. ``done`` is said
    after the right answer, and ``wrong`` after another.

    >>> aces = hn.Question("How many aces are in two decks?", answer=8)
    >>> starter = hn.Question("Does the starter win more often?", choices=["Yes", "No"], answer="No")
    >>> hn.Lesson("Warm-up", [aces, starter, hn.Question("How many turns does a game last?")])
    <Lesson warm-up: 3 steps>
    """

    def __init__(
        self,
        say: str,
        *,
        choices: Iterable[object] | None = None,
        answer: str | float | None = None,
        within: float = 0,
        position: Game | None = None,
        done: str = "",
        wrong: str = "",
    ) -> None:
        self.choices = () if choices is None else _checked_choices(choices)
        self.done, self.wrong = str(done), str(wrong)
        self._within = _number_text(within).removeprefix("-")
        if isinstance(answer, str | bool) and not self.choices and not re.search(r"\d", str(answer)):
            raise HatredError(
                msg(
                    "The answer “{answer}” is not a number, so the question needs choices.",
                    answer=quoted(answer),
                )
            )
        self.answer = None if answer is None else read_answer(self, answer)
        if position is not None:
            check_position(position)
        self._position = None if position is None else position.copy()
        # Unlike a step's words, a question's words are its task.
        terms = ["question", _one_line(say), *sorted(self.choices), f"{self.answer} within {self._within}"]
        cards = () if position is None else (write_rules(position.rules), *position_lines(position))
        super().__init__(say, [*terms, *cards])

    @property
    def position(self) -> Game | None:
        return None if self._position is None else self._position.copy()

    def __repr__(self) -> str:
        return f"<Question {self.say!r}>"


def read_answer(question: Question, given: object) -> str:
    """Returns an answer as it is stored: a choice's text, or a number's digits. Raises if it is neither."""
    if not question.choices:
        return _number_text(given)
    if _one_line(given) not in question.choices:
        raise HatredError(msg("The answer “{answer}” is not one of the choices.", answer=quoted(given)))
    return _one_line(given)


def is_right(question: Question, answer: str) -> bool:
    """Returns whether an answer from ``read_answer`` completes the question. In a poll, any does."""
    if question.answer is None or question.choices:
        return question.answer in (None, answer)
    return round(abs(float(answer) - float(question.answer)), 6) <= float(question._within)


def numeral(answer: str) -> Numeral:
    """Returns a stored number, to be written in the reader's language."""
    return Numeral(float(answer), len(answer.partition(".")[2]))


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _checked_choices(choices: Iterable[object]) -> tuple[str, ...]:
    is_list = isinstance(choices, Iterable) and not isinstance(choices, str)
    texts = tuple(map(_one_line, islice(choices, MAX_CHOICES + 1))) if is_list else ()
    if not (2 <= len(set(texts)) == len(texts) <= MAX_CHOICES and all(texts)):
        raise HatredError(msg("A question needs a list of 2 to {most} different choices.", most=MAX_CHOICES))
    return texts


def _number_text(given: object) -> str:
    """Returns the digits of a number, or of what a person has typed, such as "1 000", "2,5" or "50%"."""
    written = _digits(float(given)) if isinstance(given, Real) else str(given)
    text = "".join(written.split()).replace("−", "-").removesuffix("%")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise HatredError(
            msg(
                "“{text}” can be read in two ways. Write {whole} or {fraction}.",
                text=text,
                whole=text.replace(",", ""),
                fraction=text.replace(",", "."),
            )
        )
    if len(text) > MAX_NUMBER_LENGTH or not re.fullmatch(r"[-+]?([0-9]+[.,]?|[0-9]*[.,][0-9]+)", text):
        raise HatredError(msg("Type a number, such as 12 or 2.5, not “{text}”.", text=quoted(given)))
    return _digits(float(text.replace(",", ".")))


def _digits(number: float) -> str:
    """Rounds to six decimal places, and drops the last zeros."""
    return f"{number:z.6f}".rstrip("0").rstrip(".")

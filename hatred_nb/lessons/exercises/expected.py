"""Judges made from data: a right value, or what a function must return, and the usual mistakes."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from math import isfinite, trunc
from numbers import Integral, Number, Real
from random import Random
from typing import Any, cast

from hatred_nb.i18n import HatredError, Phrase, msg, one_after_another

NO_FUNCTION = msg("Give the function itself, without calling it.")
PERCENTAGE = msg("That looks like a percentage. Give a share from 0 to 1.")
_ROUNDED = msg("That is close, but has too few digits to tell. Give it without rounding.")
_NO_RETURN = msg("Does every path through it end in return?")

Mistakes = list[tuple[Any, Phrase | str]]


def pairs(name: str, given: Any) -> list[tuple[Any, Any]]:
    """A teacher's list of pairs, or a dictionary."""
    items = given.items() if isinstance(given, Mapping) else given
    listed: list[Any] = list(items) if isinstance(items, Iterable) else [None]
    if not all(isinstance(item, tuple | list) and len(item) == 2 for item in listed):
        raise HatredError(msg("{name} must be a list of pairs, or a dictionary.", name=name))
    return [(first, second) for first, second in listed]


@dataclass(frozen=True)
class Value:
    """The answer is one value. The feedback does not give it away."""

    right: Any
    tolerance: float
    mistakes: Mistakes

    def __call__(self, answer: Any) -> Phrase | str | None:
        if agrees(answer, self.right, self.tolerance):
            return None
        return next(self._explanations(answer), msg("{given} is not the answer.", given=shown(answer)))

    def _explanations(self, answer: Any) -> Iterator[Phrase | str]:
        """The likeliest first: a right answer that was cut short may lie near a known mistake."""
        yield from (text for wrong, text in self.mistakes if agrees(answer, wrong, 0))
        if _is_rounded(answer, self.right):
            yield _ROUNDED
        yield from (text for wrong, text in self.mistakes if self._is_near(answer, wrong))
        if not isinstance(self.right, Real) or isinstance(self.right, bool):
            return
        if fault := not_a_number(answer):
            yield fault
        elif 0 < float(self.right) < 1 < float(answer):
            known = [self.right, *(wrong for wrong, _ in self.mistakes)]
            if any(self._is_near(round(float(answer) / 100, 12), value) for value in known):
                yield PERCENTAGE

    def _is_near(self, given: Any, value: Any) -> bool:
        return agrees(given, value, self.tolerance) or _is_rounded(given, value)


def not_a_number(answer: Any) -> Phrase | None:
    """Why an answer cannot be read as one number, if it cannot."""
    if isinstance(answer, tuple) and len(answer) == 2 and all(type(part) is int for part in answer):
        return msg("In Python a comma makes a pair. Write numbers with no comma, as 0.25 or 10000.")
    if isinstance(answer, str):
        return msg("That is text. Give a number, with no quotes and no % sign.")
    with suppress(OverflowError, TypeError, ValueError):
        if isfinite(float(answer)):
            return None
    return msg("The answer must be one number, and not {given}.", given=shown(answer))


def _is_rounded(given: Any, exact: Any) -> bool:
    """Whether a number is another's first digits, rounded or cut off."""
    if type(given) not in (int, float) or not isinstance(exact, Real) or isinstance(exact, Integral):
        return False
    if not (abs(given) < 1e15 and given and isfinite(exact)) or float(exact).is_integer():
        return False
    places = next((places for places in range(12) if round(given, places) == given), None)
    return (
        places is not None
        and (places > 0 or abs(given) >= 10)
        and given in (round(float(exact), places), trunc(float(exact) * 10**places) / 10**places)
    )


@dataclass(frozen=True)
class Cases:
    """The answer is a function. A mistake is a function too, and is named if it explains every result."""

    cases: list[tuple[Any, Any]]
    tolerance: float
    mistakes: Mistakes

    def __call__(self, answer: Any) -> Phrase | None:
        if not callable(answer):
            return NO_FUNCTION
        results = self._results(answer)
        for given, (arguments, right) in zip(results, self.cases, strict=True):
            if not agrees(given, right, self.tolerance):
                call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(shown, _spread(arguments)))})"
                fact = msg(
                    "{call} gave {given}, but the answer is {right}.",
                    call=call,
                    given=shown(given),
                    right=shown(right),
                )
                known = [text for wrong, text in self.mistakes if self._explains(wrong, results)]
                known += [_ROUNDED] * _is_rounded(given, right)
                return one_after_another([*known[:1], fact, *[_NO_RETURN] * (given is None)])
        return None

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        """Each call gets a copy of its arguments, so that it cannot spoil them for the next check."""
        return [function(*deepcopy(_spread(arguments))) for arguments, _ in self.cases]

    def _explains(self, mistake: Callable[..., Any], results: list[Any]) -> bool:
        try:
            return agrees(results, self._results(mistake), self.tolerance)
        except Exception:  # a mistake that fails on some case is not the one that was made
            return False


def _spread(arguments: Any) -> tuple[Any, ...]:
    return arguments if isinstance(arguments, tuple) else (arguments,)


def agrees(given: Any, right: Any, tolerance: float) -> bool:
    """Numbers agree within the tolerance, wherever they stand. A list, a tuple and an array are all one."""
    right = right.tolist() if hasattr(right, "tolist") and not hasattr(right, "items") else right
    try:
        if isinstance(right, Number):
            return not isinstance(given, str | bytes) and (
                given == right or abs(float(given) - cast(float, right)) <= tolerance
            )
        if hasattr(right, "items"):
            given, right = dict(given.items()), dict(right.items())
            return given.keys() == right.keys() and all(
                agrees(given[key], right[key], tolerance) for key in right
            )
        if isinstance(right, list | tuple):
            return (
                not isinstance(given, str | set | Mapping)
                and len(given) == len(right)
                and all(agrees(*pair, tolerance) for pair in zip(given, right, strict=True))
            )
        return bool(given == right)
    except (AttributeError, OverflowError, TypeError, ValueError):
        return False


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 12
        self.maxdict, self.maxother = 8, 120

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Random):
            return "rng"
        if isinstance(x, float):
            return repr(float(f"{x:.6g}"))
        return x.__name__ if callable(x) and hasattr(x, "__name__") else super().repr1(x, level)


shown = _Short().repr

"""Finds the name of a user's function, such as a bot or a house rule, and the line at which it went wrong."""

import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any

from hatred_nb.i18n import Phrase, msg, quoted


def function_name(function: Callable[..., Any]) -> str:
    named = getattr(function, "func", function)  # a functools.partial has the name of its function
    return str(getattr(named, "__name__", type(named).__name__)).strip("<>")


def line_phrase(file: str, number: int) -> Phrase:
    code = linecache.getline(file, number).strip()
    return msg("Line {line}: {cause}", line=number, cause=quoted(code or "…", 120))


def failed_line(error: BaseException, function: Callable[..., Any]) -> list[Phrase]:
    """Returns a phrase for the deepest traceback line in the function's own file or cell, in a list that may be empty."""
    called = inspect.unwrap(getattr(function, "func", function))
    code = getattr(called, "__code__", None) or getattr(type(called).__call__, "__code__", None)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if code and frame.filename == code.co_filename
    ]
    return [line_phrase(frame.filename, frame.lineno or 0) for frame in frames[-1:]]


def returning_line(
    function: Callable[..., Any], arguments: Sequence[object], answer: object
) -> list[tuple[str, int]]:
    """Calls the function again, and returns the file and line from which it returned this answer, in a list that may
    be empty.
    """
    lines, here, profiler = [], sys._getframe(), sys.getprofile()

    def watch(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and frame.f_back is here and repr(value) == repr(answer):
            lines.append((frame.f_code.co_filename, frame.f_lineno))

    with suppress(Exception):
        sys.setprofile(watch)
        try:
            function(*arguments)
        finally:
            sys.setprofile(profiler)
    return lines

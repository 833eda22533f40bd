"""What the commands that play many games share: their options, the summary, the table, and Ctrl-C."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Protocol, TypeVar

from hatred_nb.arguments import as_int
from hatred_nb.engine.rules import read_value
from hatred_nb.i18n import LANGUAGES, HatredError, get_language, msg, quoted, say, set_language
from hatred_nb.stats.csv_files import WritesCsv, is_stream


class _Outcome(WritesCsv, Protocol):
    @property
    def partial(self) -> bool: ...


Outcome = TypeVar("Outcome", bound=_Outcome)

_INTERRUPTED = 130


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", default="hatred", help='a preset and any options, as "quick jokers=2"')
    parser.add_argument("--seed", type=number, help="repeats a run (default: at random)")
    parser.add_argument("--jobs", type=number, default=1, help="cores to use, or -1 for all (default: 1)")
    parser.add_argument(
        "--csv", metavar="FILE", help="write the table to this file, or - for standard output"
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="the language of the summary and of a CSV file"
    )


def add_gradebook_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--worksheet", type=Path, metavar="FILE", help="Moodle's grading worksheet, to fill in a copy of"
    )
    parser.add_argument("--title", help="the assignment's exact title in Canvas")


def number(text: str) -> object:
    """Parses a number on the command line. It also accepts scientific notation, such as 1e6."""
    is_scientific = re.fullmatch(r"\s*[0-9]+(\.[0-9]+)?[eE]\+?[0-9]+\s*", text)
    return as_int(float(text)) if is_scientific else read_value(text)


def run(
    work: Callable[[argparse.Namespace], Outcome],
    arguments: argparse.Namespace,
    summary: Callable[[Outcome], str] = repr,
) -> None:
    set_language(arguments.lang)
    piped = arguments.csv == "-"
    try:
        if arguments.csv and not piped:
            _check_writable(Path(arguments.csv).expanduser())
        outcome = work(arguments)
        try:
            print(summary(outcome), file=sys.stderr if piped else sys.stdout, flush=True)
        finally:  # write the table even if printing the summary failed
            if arguments.csv:
                _write(outcome, arguments.csv)
    except KeyboardInterrupt:
        print(say(msg("Interrupted before there was a result.")), file=sys.stderr)
        raise SystemExit(_INTERRUPTED) from None
    except BrokenPipeError:  # the reader, such as head, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    if outcome.partial:
        raise SystemExit(_INTERRUPTED)


def _check_writable(path: Path) -> None:
    if is_stream(path):
        return
    folder = path.resolve().parent  # the table is first written to a temporary file in this folder
    places = [folder, path] if path.exists() else [folder]
    if path.is_dir() or not folder.is_dir() or not all(os.access(place, os.W_OK) for place in places):
        raise HatredError(
            msg(
                "“{path}” cannot be written. Name a file in a folder that you may write to.",
                path=quoted(path, 200),
            )
        )


def _write(outcome: _Outcome, name: str) -> None:
    if name == "-":
        outcome.to_csv(sys.stdout)
        sys.stdout.flush()
        return
    asked = Path(name).expanduser()
    path = _for_partial_table(asked) if outcome.partial and not is_stream(asked) else asked
    try:
        outcome.to_csv(path, lang=get_language())
    except OSError as error:
        raise HatredError(msg("Writing the table failed. {cause}", cause=quoted(error, 300))) from error
    except KeyboardInterrupt:
        print(say(msg("Interrupted before the table was written.")), file=sys.stderr)
        raise SystemExit(_INTERRUPTED) from None
    if path != asked:
        print(
            say(msg("The table is partial, so it is in “{path}”.", path=quoted(path, 200))), file=sys.stderr
        )


def _for_partial_table(path: Path) -> Path:
    """Returns an unused name beside the path, so that an interrupted run does not replace a complete one."""
    marks = (f"partial-{n}" if n > 1 else "partial" for n in count(1))
    paths = (path.with_name(f"{path.stem}.{mark}{path.suffix}") for mark in marks)
    return next(free for free in paths if not free.exists())

"""``hatred simulate`` and ``hatred tournament``. Nothing heavy is imported until one of them runs."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hatred_nb.arguments import as_int
from hatred_nb.bots import Bot
from hatred_nb.contest.bot_files import FileBot
from hatred_nb.engine.records.rules_text import read_rules, read_value
from hatred_nb.i18n import LANGUAGES, HatredError, msg, quoted, say, set_language
from hatred_nb.stats.csv_files import is_stream

if TYPE_CHECKING:
    from hatred_nb.stats.results import Results
    from hatred_nb.stats.standings import Tournament

_INTERRUPTED = 130


def add_commands(commands: Any) -> None:
    simulate = commands.add_parser("simulate", help="play many games and sum them up", allow_abbrev=False)
    simulate.add_argument(
        "--bots",
        nargs="+",
        default=["greedy"],
        metavar="BOT",
        help="for each seat, a built-in bot or a .py file; one alone takes every seat (default: greedy)",
    )
    simulate.add_argument("--games", type=_number, default=10_000, help="how many (default: %(default)s)")
    simulate.add_argument(
        "--starter", type=_number, help="the seat that starts (default: the highest top card)"
    )
    simulate.set_defaults(run=lambda arguments: _run(_simulate, arguments))

    tournament = commands.add_parser(
        "tournament",
        help="play a round robin of the bots in a folder",
        description="Each .py file in the folder holds one bot. The files run as ordinary Python, with your rights.",
        allow_abbrev=False,
    )
    tournament.add_argument("folder", type=Path)
    tournament.add_argument("--deals", type=_number, default=100, help="for each pair (default: %(default)s)")
    tournament.add_argument(
        "--timeout", type=float, default=5, help="seconds for a move (default: %(default)s)"
    )
    tournament.set_defaults(run=lambda arguments: _run(_tournament, arguments))

    for parser in (simulate, tournament):
        parser.add_argument("--rules", default="hatred", help='a preset and any options, as "quick jokers=2"')
        parser.add_argument("--seed", type=_number, help="repeats a run (default: at random)")
        parser.add_argument(
            "--jobs", type=_number, default=1, help="cores to use, or -1 for all (default: 1)"
        )
        parser.add_argument(
            "--csv", metavar="FILE", help="write the table to this file, or - for standard output"
        )
        parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of the summary")


def _number(text: str) -> object:
    """Also as Python writes a large one: 1e6."""
    is_scientific = re.fullmatch(r"\s*[0-9]+(\.[0-9]+)?[eE]\+?[0-9]+\s*", text)
    return as_int(float(text)) if is_scientific else read_value(text)


def _run(work: Callable[[argparse.Namespace], "Results | Tournament"], arguments: argparse.Namespace) -> None:
    set_language(arguments.lang)
    piped = arguments.csv == "-"
    try:
        if arguments.csv and not piped:
            _check_writable(Path(arguments.csv).expanduser())
        outcome = work(arguments)
        try:
            print(_summary(outcome), file=sys.stderr if piped else sys.stdout, flush=True)
        finally:  # the table is wanted even if nobody reads the summary
            if arguments.csv:
                _write(outcome, arguments.csv)
    except KeyboardInterrupt:
        print(say(msg("Interrupted before there was a result.")), file=sys.stderr)
        raise SystemExit(_INTERRUPTED) from None
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    if outcome.partial:
        raise SystemExit(_INTERRUPTED)


def _check_writable(path: Path) -> None:
    if is_stream(path):
        return
    folder = path.resolve().parent  # where the draft goes
    places = [folder, path] if path.exists() else [folder]
    if path.is_dir() or not folder.is_dir() or not all(os.access(place, os.W_OK) for place in places):
        raise HatredError(
            msg(
                "“{path}” cannot be written. Name a file in a folder that you may write to.",
                path=quoted(path, 200),
            )
        )


def _write(outcome: "Results | Tournament", name: str) -> None:
    if name == "-":
        outcome.to_csv(sys.stdout)
        sys.stdout.flush()
        return
    asked = Path(name).expanduser()
    path = _for_partial_table(asked) if outcome.partial and not is_stream(asked) else asked
    try:
        outcome.to_csv(path)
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
    """A free name beside the path, so that part of a run neither replaces a whole one nor passes for it."""
    marks = (f"partial-{number}" if number > 1 else "partial" for number in count(1))
    paths = (path.with_name(f"{path.stem}.{mark}{path.suffix}") for mark in marks)
    return next(free for free in paths if not free.exists())


def _simulate(arguments: argparse.Namespace) -> "Results":
    from hatred_nb.stats.simulation import simulate

    rules = read_rules(arguments.rules)
    bots: list[Bot | str] = [FileBot(Path(x)) if x.lower().endswith(".py") else x for x in arguments.bots]
    options = {name: getattr(arguments, name) for name in ("games", "seed", "starter", "jobs")}
    return simulate(rules, bots[0] if len(bots) == 1 else bots, **options)


def _tournament(arguments: argparse.Namespace) -> "Tournament":
    from hatred_nb.contest.tournaments import tournament

    options = {name: getattr(arguments, name) for name in ("deals", "seed", "timeout", "jobs")}
    return tournament(read_rules(arguments.rules), arguments.folder, **options)


def _summary(outcome: "Results | Tournament") -> str:
    """A tournament's standings are followed by its cross-table, with columns numbered as the rows are."""
    if not hasattr(outcome, "cross_table") or not len(table := outcome.cross_table()):
        return repr(outcome)
    width = max(map(len, table.index))
    lines = [say(msg("Games won by the row against the column, %"))]
    lines.append(" " * (width + 5) + "".join(f"{number:>4}" for number in range(1, len(table) + 1)))
    for number, (name, rates) in enumerate(table.iterrows(), 1):
        cells = "".join(f"{100 * rate:4.0f}" if rate >= 0 else "   -" for rate in rates)
        lines.append(f"{number:>3}  {name:<{width}}{cells}")
    return f"{outcome!r}\n\n" + "\n".join(lines)

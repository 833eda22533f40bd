"""``hatred tournament`` and ``hatred check``. Nothing heavy is imported until they run."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hatred_nb.cli.outcomes import add_gradebook_options, add_shared_options, number, run
from hatred_nb.engine.rules import read_rules
from hatred_nb.i18n import LANGUAGES, HatredError, msg, quoted, say, set_language

if TYPE_CHECKING:
    from hatred_nb.grading.contest.outcome import Contest
    from hatred_nb.grading.gradebooks import Worksheet

_LIMITS = ("timeout", "memory", "output")


def add_commands(commands: Any) -> None:
    tournament = commands.add_parser(
        "tournament",
        help="hold a contest of the bots in a folder or a zip",
        description="Each hand-in runs in a copy of its own folder. That stops accidents, and not attacks.",
        allow_abbrev=False,
    )
    tournament.add_argument("path", type=Path, help="a folder or a zip, as from Moodle, Canvas or nbgrader")
    tournament.add_argument("--deals", type=number, default=100, help="for each match (default: %(default)s)")
    tournament.add_argument(
        "--against", metavar="BOT", help="play each entrant only against this built-in bot or file"
    )
    tournament.add_argument(
        "--on-fault",
        choices=("forfeit", "lose"),
        default="forfeit",
        help="forfeit every game, or lose that game alone (default: %(default)s)",
    )
    tournament.add_argument(
        "--report", type=Path, metavar="DIR", help="write the standings and a page for each entrant"
    )
    add_gradebook_options(tournament)
    _add_limits(tournament)
    add_shared_options(tournament)
    tournament.set_defaults(run=_tournament)

    check = commands.add_parser("check", help="check a bot's file before you hand it in", allow_abbrev=False)
    check.add_argument("file", type=Path, help="a script, a notebook, a folder or a zip")
    check.add_argument("--rules", default="hatred", help='a preset and any options, as "quick jokers=2"')
    check.add_argument(
        "--game", type=Path, metavar="FILE", help="repeat the saved game from a contest's report"
    )
    _add_limits(check)
    check.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of the answer")
    check.set_defaults(run=_check)


def _add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeout", type=float, default=5, help="seconds for a move (default: %(default)s)")
    parser.add_argument(
        "--memory", type=number, default=1000, metavar="MB", help="for a bot (default: %(default)s)"
    )
    parser.add_argument(
        "--output",
        type=number,
        default=100,
        metavar="MB",
        help="that a bot may write to files (default: %(default)s)",
    )


def _tournament(arguments: argparse.Namespace) -> None:
    held: list[Contest] = []
    worksheet = None

    def hold(arguments: argparse.Namespace) -> "Contest":
        from hatred_nb.grading.contest.reports import check_folder
        from hatred_nb.grading.contest.tournaments import tournament

        nonlocal worksheet
        if arguments.report:
            check_folder(arguments.report.expanduser())
        if (arguments.worksheet or arguments.title) and not arguments.against:
            raise HatredError(msg("Marks for a gradebook need one opponent for all. Add --against BOT."))
        worksheet = arguments.worksheet and _worksheet(arguments.worksheet, arguments.path)
        options = {
            name: getattr(arguments, name)
            for name in ("deals", "seed", "jobs", "against", "on_fault", *_LIMITS)
        }
        held.append(tournament(read_rules(arguments.rules), arguments.path, **options))
        return held[0]

    try:
        run(hold, arguments, _summary)
        if held and held[0]._has_game_faults and arguments.on_fault == "forfeit":
            print(
                say(msg("With --on-fault lose, a fault in a game would lose only that game.")),
                file=sys.stderr,
            )
        if held and arguments.against:
            _write_marks(held[0], arguments, worksheet)
    finally:  # write the report even if the table could not be written
        if held and arguments.report:
            _write_report(held[0], arguments.report.expanduser())


def _worksheet(path: Path, download: Path) -> "Worksheet":
    """Reads the grading worksheet and checks it against the hand-ins, so that a wrong file fails before the contest."""
    from hatred_nb.grading.gradebooks import Worksheet
    from hatred_nb.grading.handins import handins_of
    from hatred_nb.usercode.folders import files_of

    with tempfile.TemporaryDirectory() as scratch:
        handins = handins_of(files_of(download.expanduser().absolute(), Path(scratch)))
    return Worksheet(path, [each.student for each in handins])


def _write_marks(contest: "Contest", arguments: argparse.Namespace, worksheet: "Worksheet | None") -> None:
    """Writes the gradebook beside the table, or else in the working folder. A mark is the percentage of games won."""
    from hatred_nb.grading.gradebooks import write_gradebook

    table = Path(arguments.csv).expanduser() if arguments.csv and arguments.csv != "-" else None
    if table and not table.is_file():  # the table went to a stream, such as /dev/stdout
        table = None
    if table or worksheet or arguments.title:
        stem = table.with_suffix("") if table else Path("contest")
        for words in write_gradebook(contest._marks(), 100, stem, arguments.title or stem.name, worksheet):
            print(say(words), file=sys.stderr)


def _write_report(contest: "Contest", folder: Path) -> None:
    """Writes the report. An interrupted contest's goes in a subfolder, so that it does not replace an earlier one."""
    first_page = contest.to_report(
        folder / "partial" if contest.partial and (folder / "index.html").exists() else folder
    )
    print(say(msg("The report begins at “{path}”.", path=quoted(first_page, 200))), file=sys.stderr)


def _summary(outcome: "Contest") -> str:
    """Returns the standings as text. A round robin's are followed by its cross-table, whose columns have the rows'
    numbers.
    """
    if outcome.against or not len(table := outcome.cross_table()):
        return repr(outcome)
    width = max(map(len, table.index))
    lines = [say(msg("Games won by the row against the column, %"))]
    lines.append(" " * (width + 5) + "".join(f"{n:>4}" for n in range(1, len(table) + 1)))
    for place, (name, rates) in enumerate(table.iterrows(), 1):
        cells = "".join(f"{100 * rate:4.0f}" if rate >= 0 else "   -" for rate in rates)
        lines.append(f"{place:>3}  {name:<{width}}{cells}")
    return f"{outcome!r}\n\n" + "\n".join(lines)


def _check(arguments: argparse.Namespace) -> None:
    from hatred_nb.grading.contest.checking import check_entry

    set_language(arguments.lang)
    options = {name: getattr(arguments, name) for name in ("game", *_LIMITS)}
    try:
        check = check_entry(arguments.file, read_rules(arguments.rules), **options)
    except KeyboardInterrupt:
        print(say(msg("Interrupted before there was a result.")), file=sys.stderr)
        raise SystemExit(130) from None
    sys.stdout.write(
        f"{check!r}\n"
    )  # a single write, since a reader such as head may close the pipe after the first
    if not check:
        raise SystemExit(1)

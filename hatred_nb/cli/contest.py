"""``hatred tournament``. Nothing heavy is imported until it runs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hatred_nb.cli.outcomes import add_shared_options, number, run
from hatred_nb.engine.records.rules_text import read_rules
from hatred_nb.i18n import msg, say

if TYPE_CHECKING:
    from hatred_nb.stats.standings import Tournament


def add_commands(commands: Any) -> None:
    tournament = commands.add_parser(
        "tournament",
        help="play a round robin of the bots in a folder",
        description="Each .py file in the folder holds one bot. The files run as ordinary Python, with your rights.",
        allow_abbrev=False,
    )
    tournament.add_argument("folder", type=Path)
    tournament.add_argument("--deals", type=number, default=100, help="for each pair (default: %(default)s)")
    tournament.add_argument(
        "--timeout", type=float, default=5, help="seconds for a move (default: %(default)s)"
    )
    add_shared_options(tournament)
    tournament.set_defaults(run=lambda arguments: run(_tournament, arguments, _summary))


def _tournament(arguments: argparse.Namespace) -> "Tournament":
    from hatred_nb.contest.tournaments import tournament

    options = {name: getattr(arguments, name) for name in ("deals", "seed", "timeout", "jobs")}
    return tournament(read_rules(arguments.rules), arguments.folder, **options)


def _summary(outcome: "Tournament") -> str:
    """A tournament's standings are followed by its cross-table, with columns numbered as the rows are."""
    if not len(table := outcome.cross_table()):
        return repr(outcome)
    width = max(map(len, table.index))
    lines = [say(msg("Games won by the row against the column, %"))]
    lines.append(" " * (width + 5) + "".join(f"{n:>4}" for n in range(1, len(table) + 1)))
    for place, (name, rates) in enumerate(table.iterrows(), 1):
        cells = "".join(f"{100 * rate:4.0f}" if rate >= 0 else "   -" for rate in rates)
        lines.append(f"{place:>3}  {name:<{width}}{cells}")
    return f"{outcome!r}\n\n" + "\n".join(lines)

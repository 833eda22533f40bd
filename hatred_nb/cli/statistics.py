"""``hatred simulate``. Nothing heavy is imported until it runs."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hatred_nb.bots import Bot
from hatred_nb.cli.outcomes import add_shared_options, number, run
from hatred_nb.engine.rules import read_rules
from hatred_nb.grading.contest.file_bot import FileBot
from hatred_nb.i18n import HatredError, msg
from hatred_nb.stats.csv_files import Target

if TYPE_CHECKING:
    from hatred_nb.stats.results import Results
    from hatred_nb.stats.tables import By


@dataclass(frozen=True)
class _Simulation:
    """The results, with the kind of table that was asked for."""

    results: "Results"
    by: "By"
    hidden: bool

    @property
    def partial(self) -> bool:
        return self.results.partial

    def to_csv(self, target: Target, *, lang: str = "en") -> None:
        self.results.to_csv(target, self.by, hidden=self.hidden, lang=lang)

    def __repr__(self) -> str:
        return repr(self.results)


def add_commands(commands: Any) -> None:
    simulate = commands.add_parser("simulate", help="play many games and sum them up", allow_abbrev=False)
    simulate.add_argument(
        "--bots",
        nargs="+",
        default=["greedy"],
        metavar="BOT",
        help="for each seat, a built-in bot or a .py file; one alone takes every seat (default: greedy)",
    )
    simulate.add_argument("--games", type=number, default=10_000, help="how many (default: %(default)s)")
    simulate.add_argument(
        "--starter", type=number, help="the seat that starts (default: the highest top card)"
    )
    add_shared_options(simulate)
    simulate.add_argument(
        "--by",
        choices=("game", "turn", "move"),
        default="game",
        help="what a row of --csv is (default: game)",
    )
    simulate.add_argument(
        "--hidden", action="store_true", help="with --by turn or move, add cards that the seat could not see"
    )
    simulate.set_defaults(run=lambda arguments: run(_simulate, arguments))


def _simulate(arguments: argparse.Namespace) -> _Simulation:
    from hatred_nb.stats.simulation import simulate

    if arguments.hidden and arguments.by == "game":
        raise HatredError(
            msg("--hidden adds columns to a table by turn or by move. Add --by turn or --by move.")
        )
    if arguments.by != "game" and not arguments.csv:
        raise HatredError(msg("--by chooses the table that --csv writes. Add --csv and a file’s name."))
    rules = read_rules(arguments.rules)
    bots: list[Bot | str] = [FileBot(Path(x)) if x.lower().endswith(".py") else x for x in arguments.bots]
    options = {name: getattr(arguments, name) for name in ("games", "seed", "starter", "jobs")}
    results = simulate(rules, bots[0] if len(bots) == 1 else bots, **options)
    return _Simulation(results, arguments.by, arguments.hidden)

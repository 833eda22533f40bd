"""``hatred simulate``. Nothing heavy is imported until it runs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hatred_nb.bots import Bot
from hatred_nb.cli.outcomes import add_shared_options, number, run
from hatred_nb.contest.bot_files import FileBot
from hatred_nb.engine.records.rules_text import read_rules

if TYPE_CHECKING:
    from hatred_nb.stats.results import Results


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
    simulate.set_defaults(run=lambda arguments: run(_simulate, arguments))


def _simulate(arguments: argparse.Namespace) -> "Results":
    from hatred_nb.stats.simulation import simulate

    rules = read_rules(arguments.rules)
    bots: list[Bot | str] = [FileBot(Path(x)) if x.lower().endswith(".py") else x for x in arguments.bots]
    options = {name: getattr(arguments, name) for name in ("games", "seed", "starter", "jobs")}
    return simulate(rules, bots[0] if len(bots) == 1 else bots, **options)

"""``hn.simulate``."""

from hatred_nb.engine.rules import Rules
from hatred_nb.stats.calls import GREEDY, rules_and_bots
from hatred_nb.stats.plan import Bots, make_plan
from hatred_nb.stats.results import Results
from hatred_nb.stats.running import run


def simulate(
    rules: Rules | Bots = "hatred",
    bots: Bots = GREEDY,
    *,
    games: float = 10_000,
    seed: int | None = None,
    starter: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Results:
    """Play many games, each on a deal of its own.

    ``bots`` lists a bot or a built-in bot's name for each seat; one alone takes every seat. The same
    ``seed`` gives the same games, whatever the number of ``jobs`` (cores; -1 for all). ``starter``
    names the seat that starts. An interrupt keeps the games finished so far, marked as ``partial``.
    """
    plan = make_plan(*rules_and_bots("simulate", rules, bots), seed, starter, rotate=False)
    games = plan.checked_count("games", games)
    return Results(plan, run(plan, games, jobs, progress), games)

"""``hn.tournament``: a match for every pair of bots, or for each bot against one opponent."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.house_rules import check_none_missing
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.grading.contest.bot_process import checked_limits
from hatred_nb.grading.contest.entrants import Entrant, file_notes
from hatred_nb.grading.contest.matches import Schedule, all_pairs
from hatred_nb.grading.contest.outcome import Contest
from hatred_nb.grading.handins import handins_of, one_handin
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.progress_bar import Progress
from hatred_nb.stats.plan import (
    MAX_PYTHON_GAMES,
    NO_BOTS,
    Bots,
    Plan,
    checked_seed,
    named_bots,
    numbered_if_repeated,
    rules_and_bots,
)
from hatred_nb.stats.runner import checked_jobs, pickled_bot
from hatred_nb.usercode.folders import File, files_of
from hatred_nb.usercode.loading import is_code

_MAX_BOTS, _MAX_AGAINST_ONE = 100, 1000


def tournament(
    rules: Rules | Bots | os.PathLike[str] = "hatred",
    bots: Bots | os.PathLike[str] = NO_BOTS,
    *,
    deals: float = 100,
    seed: int | None = None,
    timeout: float = 5,
    jobs: int | None = None,
    progress: bool = True,
    against: Bot | str | os.PathLike[str] | None = None,
    on_fault: str = "forfeit",
    memory: int = 1000,
    output: int = 100,
) -> Contest:
    """Play a match between every pair of bots on the same ``deals``, or between each bot and ``against``.

    ``bots`` is a list, a dictionary by name, or a folder or a zip of hand-ins, each of which runs in its own folder.
    It is a fault to raise, to play an illegal move, to think for more than ``timeout`` seconds, to take more than
    ``memory`` MB or to write more than ``output`` MB. The bot then forfeits, or with ``on_fault="lose"`` loses that game.

    >>> def lazy(view, rng):
    ...     return view.legal_moves[-1]
    >>> hn.tournament("quick", [lazy, "greedy"], deals=10, seed=1).ranking
    ('greedy', 'lazy')
    """
    rules, bots = rules_and_bots("tournament", _as_path_if_meant(rules), bots)
    plan = two_player_plan(rules, seed)
    limits, workers = checked_limits(timeout, memory, output), checked_jobs(jobs)
    deals = whole_number("deals", as_int(deals), 1, MAX_PYTHON_GAMES // 2)
    if on_fault not in ("forfeit", "lose"):
        raise HatredError(
            msg('on_fault must be "forfeit" or "lose", not {value}.', value=quoted(repr(on_fault)))
        )
    with tempfile.TemporaryDirectory(prefix="hatred-") as scratch:
        entrants, files = _entered(bots, Path(scratch))
        opponent = None if against is None else _opponent(against, Path(scratch))
        _check_count(len(entrants), bool(opponent))
        everybody = [*entrants, *filter(None, [opponent])]
        for entrant, name in zip(
            everybody, numbered_if_repeated(each.name for each in everybody), strict=True
        ):
            entrant.name = name
        stages = [[(each, opponent)] for each in entrants] if opponent else all_pairs(entrants)
        schedule, partial = Schedule(plan, deals, limits, on_fault == "lose"), False
        try:
            with Progress(2 * deals * sum(map(len, stages)), progress) as bar:
                schedule.run(stages, opponent, workers, bar)
        except KeyboardInterrupt:
            if not schedule.matches:
                raise
            partial = True
    if opponent and opponent.fault:
        raise HatredError(
            msg(
                "The opponent {name} failed, so no marks can be given. {reason}",
                name=opponent.name,
                reason=opponent.fault,
            )
        )
    notes = file_notes(files, entrants)
    return Contest(plan, deals, entrants, opponent, schedule.matches, notes, on_fault == "lose", partial)


def two_player_plan(rules: Rules, seed: int | None) -> Plan:
    check_none_missing(rules.house_rules)
    if rules.players != 2:
        raise HatredError(msg("A tournament needs rules for two players. For more, use a match."))
    return Plan(rules, (), (), checked_seed(seed), legs=2)


def _as_path_if_meant(first: object) -> object:
    """Returns the first argument as a Path if it is text that has a slash, or names a folder or a zip and no preset."""
    if not isinstance(first, str) or first.strip().lower() in {*PRESETS, *BOTS}:
        return first
    is_path = "/" in first or os.sep in first or first.lower().endswith(".zip") or os.path.isdir(first)  # noqa: PTH112
    return Path(first) if is_path else first


def _entered(bots: Bots | os.PathLike[str], scratch: Path) -> tuple[list[Entrant], list[File]]:
    if not isinstance(bots, str | os.PathLike):
        return [Entrant(name, pickled_bot(name, bot)) for name, bot in named_bots(bots)], []
    files = files_of(path := Path(bots).expanduser().absolute(), scratch)
    return [Entrant.of(handin, [path, Path.cwd()]) for handin in handins_of(files)], files


def _opponent(against: Bot | str | os.PathLike[str], scratch: Path) -> Entrant:
    if isinstance(against, os.PathLike) or (isinstance(against, str) and is_code(against)):
        return Entrant.of(one_handin(Path(against).expanduser().absolute(), scratch), [])
    bot = as_bot(against)
    return Entrant(bot_name(bot), pickled_bot(bot_name(bot), bot))


def _check_count(count: int, has_opponent: bool) -> None:
    least, most = (1, _MAX_AGAINST_ONE) if has_opponent else (2, _MAX_BOTS)
    if not least <= count <= most:
        raise HatredError(
            msg(
                "A tournament takes from {least} to {most} bots, as a list or as files in a folder or a zip; found: {count}.",
                least=least,
                most=most,
                count=count,
            )
        )

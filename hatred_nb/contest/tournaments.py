"""``hn.tournament``: a match for every pair of bots, or for each bot against one opponent."""

import os
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.handins.handin import handins_of, one_handin
from hatred_nb.contest.inventory import inventory
from hatred_nb.contest.outcome import Contest
from hatred_nb.contest.playing.admission import drafts_of, is_only_a_helper
from hatred_nb.contest.playing.hall import Hall
from hatred_nb.contest.playing.limits import checked_limits
from hatred_nb.contest.playing.watched import ground_for
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.progress import Progress
from hatred_nb.stats.calls import NO_BOTS, rules_and_bots
from hatred_nb.stats.plan import MOST_PYTHON_GAMES, Bots, Plan, checked_seed, distinct, named_bots
from hatred_nb.stats.running import checked_jobs
from hatred_nb.stats.sending import pickled_bot
from hatred_nb.usercode.folders import File, files_of
from hatred_nb.usercode.reading import is_code

_MOST_BOTS, _MOST_AGAINST_ONE = 100, 1000

Drafts = list[Entrant]  # one entrant's: for each file that may hold the bot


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
    """Every pair of bots plays a match on the same ``deals``, or else each plays one ``against`` a fixed bot.

    ``bots`` is a list, a dictionary by name, or a folder or a zip of hand-ins, which run as ordinary Python.
    It is a fault to raise, to play an illegal move, to think for more than ``timeout`` seconds, to take more than
    ``memory`` MB or to write more than ``output`` MB. The bot then forfeits, or with ``on_fault="lose"`` loses that game.
    """
    rules, bots = rules_and_bots("tournament", _as_path_if_meant(rules), bots)
    plan = two_player_plan(rules, seed)
    limits, workers = checked_limits(timeout, memory, output), checked_jobs(jobs)
    deals = whole_number("deals", as_int(deals), 1, MOST_PYTHON_GAMES // 2)
    if on_fault not in ("forfeit", "lose"):
        raise HatredError(
            msg('on_fault must be "forfeit" or "lose", not {value}.', value=quoted(repr(on_fault)))
        )
    with ground_for(limits) as ground:
        drafts, files = _entered(bots, ground.scratch)
        fixed = [] if against is None else [_opponent(against, ground.scratch)]
        _check_count(len(drafts), bool(fixed))
        count = len(drafts) if fixed else len(drafts) * (len(drafts) - 1) // 2
        drafts = _named_apart(drafts + fixed)
        with Progress(2 * (len(drafts) + deals * count), progress) as bar:
            hall = Hall(plan, ground, on_fault == "lose", workers, bar)
            entrants = hall.admit(drafts)
            opponent = entrants.pop() if fixed else None
            entrants = [each for each in entrants if not is_only_a_helper(each)]
            partial = _hold(hall, entrants, opponent, deals)
        return Contest(plan, deals, entrants, opponent, hall, inventory(files, entrants), partial)


def two_player_plan(rules: Rules, seed: int | None) -> Plan:
    if rules.players != 2:
        raise HatredError(msg("A tournament needs rules for two players. For more, use a match."))
    return Plan(rules, (), (), checked_seed(seed), legs=2)


def _hold(hall: Hall, entrants: list[Entrant], opponent: Entrant | None, deals: int) -> bool:
    """Whether it was interrupted."""
    try:
        if opponent:
            hall.try_out([opponent])
            _check_opponent(hall, opponent)
        hall.try_out(entrants)
        hall.play(
            [(each, opponent) for each in entrants] if opponent else list(combinations(entrants, 2)), deals
        )
    except KeyboardInterrupt:
        if not hall.matches:
            raise
        return True
    finally:
        if opponent:
            _check_opponent(hall, opponent)
    return False


def _check_opponent(hall: Hall, opponent: Entrant) -> None:
    if fault := hall.forfeits.get(opponent.name) or hall.first_faults.get(opponent.name):
        raise HatredError(
            msg(
                "The opponent {name} failed, so no marks can be given. {reason}",
                name=opponent.name,
                reason=fault,
            )
        )


def _as_path_if_meant(first: object) -> object:
    """Text in the place of the rules is meant as a path if it has a slash, or names a folder or a zip and no preset."""
    if not isinstance(first, str) or first.strip().lower() in {*PRESETS, *BOTS}:
        return first
    is_path = "/" in first or os.sep in first or first.lower().endswith(".zip") or os.path.isdir(first)  # noqa: PTH112
    return Path(first) if is_path else first


def _entered(bots: Bots | os.PathLike[str], scratch: Path) -> tuple[list[Drafts], list[File]]:
    if not isinstance(bots, str | os.PathLike):
        return [[Entrant(name, pickled_bot(name, bot))] for name, bot in named_bots(bots)], []
    files = files_of(Path(bots).expanduser().absolute(), scratch)
    drafts = map(drafts_of, handins_of(files))
    return [each for each in drafts if not all(map(is_only_a_helper, each))], files


def _opponent(against: Bot | str | os.PathLike[str], scratch: Path) -> Drafts:
    if isinstance(against, os.PathLike) or (isinstance(against, str) and is_code(against)):
        return drafts_of(one_handin(Path(against).expanduser().absolute(), scratch)[0])
    bot = as_bot(against)
    return [Entrant(bot_name(bot), pickled_bot(bot_name(bot), bot))]


def _check_count(count: int, has_opponent: bool) -> None:
    least, most = (1, _MOST_AGAINST_ONE) if has_opponent else (2, _MOST_BOTS)
    if not least <= count <= most:
        raise HatredError(
            msg(
                "A tournament takes from {least} to {most} bots, as a list or as files in a folder or a zip; found: {count}.",
                least=least,
                most=most,
                count=count,
            )
        )


def _named_apart(drafts: list[Drafts]) -> list[Drafts]:
    names = distinct(each[0].name for each in drafts)
    return [[replace(draft, name=name) for draft in each] for name, each in zip(names, drafts, strict=True)]

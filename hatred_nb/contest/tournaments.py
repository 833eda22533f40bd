"""``hn.tournament``: a match for every pair of bots."""

import os
import threading
from collections.abc import Generator
from dataclasses import replace
from itertools import combinations
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import joblib

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS
from hatred_nb.contest.bot_files import bot_files
from hatred_nb.contest.referee import Forfeit, Job, Source, referee
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.progress import Progress
from hatred_nb.stats.calls import NO_BOTS, rules_and_bots
from hatred_nb.stats.matches import Match
from hatred_nb.stats.plan import MOST_PYTHON_GAMES, Bots, Plan, checked_seed, distinct, named_bots
from hatred_nb.stats.playing import Played
from hatred_nb.stats.running import abandonable, checked_jobs
from hatred_nb.stats.sending import pickled_bot
from hatred_nb.stats.standings import Tournament

_MOST_BOTS = 100


class _Entrant(NamedTuple):
    name: str
    source: Source


def tournament(
    rules: Rules | Bots | os.PathLike[str] = "hatred",
    bots: Bots | os.PathLike[str] = NO_BOTS,
    *,
    deals: float = 100,
    seed: int | None = None,
    timeout: float = 5,
    jobs: int | None = None,
    progress: bool = True,
) -> Tournament:
    """A round robin for two-player rules: every pair plays a match on the same ``deals``.

    ``bots`` is a list, a dictionary by name, or a folder of Python files, which run as ordinary Python.
    A bot that fails to load, raises, plays an illegal move or thinks for more than ``timeout`` seconds
    forfeits, and the rest play on.
    """
    rules, bots = rules_and_bots("tournament", _folder_as_path(rules), bots)
    if rules.players != 2:
        raise HatredError(msg("A tournament needs rules for two players. For more, use a match."))
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise HatredError(
            msg("timeout must be a number of seconds above 0, not {value}.", value=quoted(repr(timeout)))
        )
    deals = whole_number("deals", as_int(deals), 1, MOST_PYTHON_GAMES // 2)
    plan, workers, entrants = (
        Plan(rules, (), (), checked_seed(seed), legs=2),
        checked_jobs(jobs),
        _entrants(bots),
    )
    pairs = list(combinations(entrants, 2))
    partial = False
    with Progress(2 * (len(entrants) + deals * len(pairs)), progress) as bar:
        hall = _Hall(plan, float(timeout), workers, bar)
        try:
            # A trial deal finds most broken bots before they have cost anybody a match.
            yardstick = _Entrant("", pickled_bot("greedy", BOTS["greedy"]))
            hall.play([(entrant, yardstick) for entrant in entrants], 1, counts=False)
            hall.play(pairs, deals, counts=True)
        except KeyboardInterrupt:
            if not hall.matches:
                raise
            partial = True
    names = [entrant.name for entrant in entrants]
    return Tournament(rules, plan.seed, deals, names, hall.matches, hall.forfeits, partial)


def _folder_as_path(first: object) -> object:
    """Text in the place of the rules is meant as a folder if it has a slash, or names one and no preset."""
    if not isinstance(first, str) or first.strip().lower() in {*PRESETS, *BOTS}:
        return first
    return Path(first) if "/" in first or os.sep in first or os.path.isdir(first) else first  # noqa: PTH112


def _entrants(bots: Bots | os.PathLike[str]) -> list[_Entrant]:
    found: list[tuple[str, Source]]
    if isinstance(bots, str | os.PathLike):
        found = [(quoted(path.stem), path) for path in bot_files(bots)]
    else:
        found = [(name, pickled_bot(name, bot)) for name, bot in named_bots(bots)]
    if not 2 <= len(found) <= _MOST_BOTS:
        raise HatredError(
            msg(
                "A tournament takes from 2 to {most} bots, as a list or as .py files in a folder; found: {count}.",
                most=_MOST_BOTS,
                count=len(found),
            )
        )
    names = distinct(name for name, _ in found)
    return [_Entrant(name, source) for name, (_, source) in zip(names, found, strict=True)]


class _Hall:
    """Plays matches side by side, but judges them in order, so that ``jobs`` changes no verdict."""

    def __init__(self, plan: Plan, timeout: float, workers: int, bar: Progress) -> None:
        self._plan, self._timeout, self._workers, self._bar = plan, timeout, workers, bar
        self._stop, self._drawing = threading.Event(), threading.Lock()
        self.matches: list[Match] = []
        self.forfeits: dict[str, Phrase] = {}

    def play(self, pairs: list[tuple[_Entrant, _Entrant]], deals: int, counts: bool) -> None:
        with abandonable(self._answers(pairs, deals)) as answers:
            try:
                for pair, answer in zip(pairs, answers, strict=True):
                    names = tuple(entrant.name for entrant in pair)
                    if self.forfeits.keys() & names:
                        continue
                    if isinstance(answer, Forfeit):
                        self.forfeits[names[answer.bot if counts else 0]] = answer.reason
                    elif counts:
                        self.matches.append(Match(replace(self._plan, names=names), answer, deals))
            except BaseException:
                self._stop.set()
                raise

    def _answers(
        self, pairs: list[tuple[_Entrant, _Entrant]], deals: int
    ) -> Generator[Played | Forfeit | None, None, None]:
        # Each thread only watches a process.
        parallel = joblib.Parallel(self._workers, backend="threading", return_as="generator")
        yield from parallel(joblib.delayed(self._match)(pair, deals) for pair in pairs)

    def _match(self, pair: tuple[_Entrant, _Entrant], deals: int) -> Played | Forfeit | None:
        counted = 0

        def advance(games: int) -> None:
            nonlocal counted
            with self._drawing:
                if not self._stop.is_set():
                    self._bar.advance(games - counted)
            counted = games

        names, sources = tuple(each.name for each in pair), tuple(each.source for each in pair)
        answer = None
        if not self._stop.is_set() and not any(name in self.forfeits for name in names):
            answer = referee(
                Job(replace(self._plan, names=names), sources, deals), self._timeout, self._stop, advance
            )
        advance(2 * deals)
        return answer

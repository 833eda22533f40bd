"""Matches side by side. They are judged in order, so that the number of cores changes no verdict."""

import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import joblib

from hatred_nb.bots import BOTS
from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.playing.admission import admitted
from hatred_nb.contest.playing.referee import Refereed, referee
from hatred_nb.contest.playing.watched import Abandoned, Ground
from hatred_nb.progress import Progress
from hatred_nb.stats.matches import Match
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.running import abandonable
from hatred_nb.stats.sending import pickled_bot

Pair = tuple[Entrant, Entrant]


class Hall:
    """With ``forgives``, a fault loses one game. Otherwise the bot forfeits."""

    def __init__(self, plan: Plan, ground: Ground, forgives: bool, workers: int, bar: Progress) -> None:
        self._plan, self._ground, self._workers, self._bar = plan, ground, workers, bar
        self.forgives = forgives
        self._drawing = threading.Lock()
        self.matches: list[Match] = []
        self.forfeits: dict[str, Fault] = {}
        self.first_faults: dict[str, Fault] = {}  # of those that cost one game
        self.games_lost: Counter[tuple[str, ...]] = Counter()  # by the faults of the first, to the second

    def admit(self, drafts: Sequence[Sequence[Entrant]]) -> list[Entrant]:
        with self._side_by_side(
            lambda each: admitted(each, self._plan.rules, self._ground), drafts
        ) as answers:
            entrants: list[Entrant] = list(answers)
        self.forfeits |= {each.name: each.refusal for each in entrants if each.refusal}
        return entrants

    def try_out(self, entrants: Sequence[Entrant]) -> None:
        """One deal against ``greedy`` finds most broken bots before they have cost anybody a match."""
        yardstick = Entrant("", pickled_bot("greedy", BOTS["greedy"]))
        pairs = [(entrant, yardstick) for entrant in entrants]
        with self._side_by_side(lambda pair: self._match(pair, 1), pairs) as answers:
            for entrant, answer in zip(entrants, answers, strict=True):
                if answer and answer.forfeit is not None:
                    self.forfeits[entrant.name] = answer.faults[answer.forfeit]

    def play(self, pairs: Sequence[Pair], deals: int) -> None:
        with self._side_by_side(lambda pair: self._match(pair, deals), pairs) as answers:
            for (first, second), answer in zip(pairs, answers, strict=True):
                if not self.forfeits.keys() & {first.name, second.name}:
                    self._judge((first.name, second.name), answer, deals)

    def _judge(self, names: tuple[str, str], answer: Refereed, deals: int) -> None:
        if answer.forfeit is not None:
            self.forfeits[names[answer.forfeit]] = answer.faults[answer.forfeit]
            return
        assert answer.played
        for side, fault in answer.faults.items():
            self.first_faults.setdefault(names[side], fault)
            self.games_lost[names[side], names[1 - side]] = answer.lost[side]
        self.matches.append(Match(replace(self._plan, names=names), answer.played, deals))

    @contextmanager
    def _side_by_side(
        self, work: Callable[[Any], object], tasks: Iterable[object]
    ) -> Iterator[Iterator[Any]]:
        def attempt(task: object) -> object:
            try:
                return work(task)
            except Abandoned:
                return None

        def answers() -> Generator[object, None, None]:
            # Each thread only watches a process.
            parallel = joblib.Parallel(self._workers, backend="threading", return_as="generator")
            yield from parallel(map(joblib.delayed(attempt), tasks))

        with abandonable(answers()) as results:
            try:
                yield results
            except BaseException:
                self._ground.stop.set()
                raise

    def _match(self, pair: Pair, deals: int) -> Refereed | None:
        counted = 0

        def advance(games: int) -> None:
            nonlocal counted
            with self._drawing:
                if games > counted and not self._ground.stop.is_set():  # a match may begin again
                    self._bar.advance(games - counted)
                    counted = games

        names, answer = tuple(each.name for each in pair), None
        if not any(name in self.forfeits for name in names):
            answer = referee(
                pair, replace(self._plan, names=names), deals, self._ground, self.forgives, advance
            )
        advance(2 * deals)
        return answer

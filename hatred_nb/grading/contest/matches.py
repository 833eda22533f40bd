"""Plays matches in parallel, with a process for each bot. The results do not depend on the number of jobs."""

import tempfile
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game
from hatred_nb.fast.layout import OUTCOME
from hatred_nb.grading.contest import player
from hatred_nb.grading.contest.bot_process import MAX_STOPS, BotProcess
from hatred_nb.grading.contest.entrants import Entrant, Fault
from hatred_nb.grading.contest.player import GAMES_DONE, Side, SideResult
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.progress_bar import Progress
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.runner import PlayedGames, dealt
from hatred_nb.stats.simulation import Match
from hatred_nb.usercode.loading import Failure
from hatred_nb.usercode.student_process import Killed, Limits

_GROUP = 16  # the number of bots in a group; two groups are in memory at a time

Pair = tuple[Entrant, Entrant]


def play_match(
    bots: Sequence[BotProcess],
    plan: Plan,
    deals: int,
    forgives: bool,
    on_progress: Callable[[int], None] = lambda _: None,
) -> Match | None:
    """Plays a match, or returns None if either bot forfeits. With ``forgives``, a fault loses only that game."""
    plan = replace(plan, names=tuple(bot.entrant.name for bot in bots))
    games: list[tuple[tuple[int, ...], bytes]] = []
    while len(games) < 2 * deals:
        if not all([bot.is_ready() for bot in bots]):  # noqa: C419 (both are loaded, so that both are reported)
            return None
        answers = _play_until_a_fault(bots, plan, range(len(games), 2 * deals), on_progress)
        known = [each for each in answers if isinstance(each, SideResult)] or [SideResult([], [])]
        furthest = max(known, key=lambda each: (len(each.finished), len(each.moves)))
        games += furthest.finished
        for bot in bots:
            bot.stops *= not furthest.finished
        side = next(
            (side for side, each in enumerate(answers) if isinstance(each, Killed) or each.fault), None
        )
        if side is None:
            continue
        del games[2 * deals - 1 :]  # a limit that is passed after the last move costs the last game
        game, seating, answer = dealt(plan, len(games)), plan.seating(len(games)), answers[side]
        failure = Failure(bots[side].reason_for(answer)) if isinstance(answer, Killed) else answer.fault
        try:
            for move in furthest.moves:
                game.play(move)
        except IllegalMove as error:  # the bot that sent the move has changed the engine in its own process
            side, failure = seating[game.to_move or 0], Failure(error)
        assert failure
        bot, fault = bots[side], Fault(*failure, game)
        bot.stops += isinstance(answer, Killed) or answer.was_too_slow
        if forgives and bot.stops == MAX_STOPS:
            last = msg("It had to be stopped in {count} games in a row.", count=MAX_STOPS)
            fault = fault._replace(reason=one_after_another([fault.reason, last]))
        if not forgives or bot.stops == MAX_STOPS:
            bot.entrant.forfeit = fault
            return None
        bot.entrant.first_fault = bot.entrant.first_fault or fault
        bot.entrant.games_lost[plan.names[1 - side]] += 1
        games.append(_lost(game, seating.index(side)))
    outcomes, records = zip(*games, strict=True)
    return Match(plan, PlayedGames(np.array(list(outcomes), OUTCOME), list(records)), deals)


def _play_until_a_fault(
    bots: Sequence[BotProcess], plan: Plan, rows: range, on_progress: Callable[[int], None]
) -> list[SideResult | Killed]:
    deals, seeds = plan.deals(np.array(rows)).tolist(), plan.bot_seeds(np.array(rows)).tolist()
    address = None
    for bot in bots:
        try:
            address = bot.call(player.open_socket, address, seconds=bot.move_seconds)
        except Killed as killed:
            return [killed if each is bot else SideResult([], []) for each in bots]
    with tempfile.NamedTemporaryFile(delete=False) as file:
        file.write(bytes(8 * (GAMES_DONE + 1)))
    try:
        with player.heartbeat_in(Path(file.name)) as heartbeat, ThreadPoolExecutor(2) as threads:

            def play(side: int) -> SideResult | Killed:
                games = list(zip(deals, seeds, (plan.seating(row).index(side) for row in rows), strict=True))
                part = Side(side, plan.rules, games, Path(file.name))
                return bots[side].play(
                    part, heartbeat, lambda: on_progress(rows.start + heartbeat[GAMES_DONE])
                )

            try:
                return list(threads.map(play, range(2)))
            except BaseException:  # such as Ctrl-C
                for bot in bots:
                    bot.worker.stop()
                raise
    finally:
        with suppress(OSError):  # on Windows, a killed process may hold it a moment longer
            Path(file.name).unlink()


def _lost(game: Game, loser: int) -> tuple[tuple[int, ...], bytes]:
    end = game.view(None)
    outcome = (
        game.starter,
        1 - loser,
        game.turns,
        len(game.moves),
        end.cards_left[loser],
        end.blocked,
        False,
    )
    return outcome, zlib.compress("\n".join(map(str, game.moves)).encode()) if game.moves else b""


def all_pairs(entrants: Sequence[Entrant]) -> list[list[Pair]]:
    """Returns every pair of entrants, in stages that each need two groups of bots.

    Within a stage, matches that can be played at the same time are adjacent.
    """
    groups = [range(first, min(first + _GROUP, len(entrants))) for first in range(0, len(entrants), _GROUP)]
    stages, done = [], set[tuple[int, int]]()
    for first, second in list(combinations(groups, 2)) or [(groups[0], range(0))] if groups else []:
        members = [*first, *second]
        places = sorted(combinations(range(len(members)), 2), key=lambda pair: sum(pair) % len(members))
        pairs = [pair for a, b in places if (pair := (members[a], members[b])) not in done]
        done.update(pairs)
        stages.append([(entrants[a], entrants[b]) for a, b in pairs])
    return stages


class Schedule:
    """Plays a contest's matches in threads.

    A bot keeps its process, and so its memory, through a stage, and plays its matches in the order of the list.
    """

    def __init__(self, plan: Plan, deals: int, limits: Limits, forgives: bool) -> None:
        self._plan, self._deals, self._limits, self._forgives = plan, deals, limits, forgives
        self._stop = threading.Event()
        self._games_done: list[int] = []
        self._matches: dict[int, Match] = {}
        self._matches_left: Counter[BotProcess] = Counter()

    @property
    def matches(self) -> list[Match]:
        return [self._matches[number] for number in sorted(self._matches)]

    def run(
        self, stages: Sequence[Sequence[Pair]], opponent: Entrant | None, workers: int, bar: Progress
    ) -> None:
        """Plays all the stages' matches. Each waits for its bots' earlier matches, except those of a fixed
        ``opponent``.
        """
        pairs = []
        for stage in stages:
            bots = {
                each: BotProcess(each, self._limits, self._stop)
                for each in {each for pair in stage for each in pair}
            }
            pairs += [[bots[each] for each in pair] for pair in stage]
        self._matches_left.update(bot for pair in pairs for bot in pair)
        self._games_done = [0] * len(pairs)
        latest: dict[Entrant, Future[None]] = {}
        futures, threads, shown = [], ThreadPoolExecutor(workers), 0
        try:
            for number, pair in enumerate(pairs):
                before = [latest[bot.entrant] for bot in pair if bot.entrant in latest]
                futures.append(threads.submit(self._play, number, pair, before))
                latest |= {bot.entrant: futures[-1] for bot in pair if bot.entrant is not opponent}
            for future in futures:
                while wait([future], 0.1).not_done:
                    bar.advance(-shown + (shown := sum(self._games_done)))
                future.result()
        finally:
            self._stop.set()
            for future in futures:
                future.cancel()
            threads.shutdown()
            for bot in +self._matches_left:
                bot.close()

    def _play(self, number: int, pair: list[BotProcess], before: list["Future[None]"]) -> None:
        for future in before:
            future.result()

        def on_progress(games: int) -> None:
            self._games_done[number] = games

        if match := play_match(pair, self._plan, self._deals, self._forgives, on_progress):
            self._matches[number] = match
        on_progress(2 * self._deals)
        for bot in pair:
            self._matches_left[bot] -= 1  # no lock is needed, since no other match is using this bot
            if not self._matches_left[bot] or bot.entrant.forfeit:
                bot.close()

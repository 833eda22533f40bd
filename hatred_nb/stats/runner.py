"""Plays a plan's games in batches, in the compiled simulator or on the engine, on one core or many."""

import functools
import pickle
import secrets
import signal
import sys
import threading
import warnings
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import joblib
import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, searches
from hatred_nb.bots.asking import play_out
from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.game import Game, moments, start_of
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import Rules, without_house_rules
from hatred_nb.engine.styles import STYLES
from hatred_nb.fast.layout import NOBODY, OUTCOME, Array
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.progress_bar import Progress
from hatred_nb.stats.plan import Plan, game_cost
from hatred_nb.usercode.pickling import dumps_or_import


class PlayedGames(NamedTuple):
    outcomes: Array
    # The moves of Python bots are kept, since nothing makes such a bot play the same way twice.
    records: list[bytes]
    forced: Sequence[int] = ()  # each game's forced moves, if the engine counted them as it played


def play(plan: Plan, first: int, stop: int) -> PlayedGames:
    """Plays all legs of the deals from ``first`` up to ``stop``."""
    rows = np.arange(first * plan.legs, stop * plan.legs)
    outcomes, records, forced = np.empty(len(rows), OUTCOME), [], []
    if (policies := plan.policies) is not None:
        from hatred_nb.fast.styles import play_deals

        for leg in range(plan.legs):
            some, seated = rows[leg :: plan.legs], policies[plan.seating(leg)]
            games = play_deals(plan.rules, seated, plan.deals(some), plan.bot_seeds(some), plan.starter)
            as_bytes(outcomes)[leg :: plan.legs] = as_bytes(games)
    else:
        for index, (start, bots, bot_seed) in enumerate(_setups(plan, rows)):
            end, moves, forced_moves = play_out(start, bots, bot_seed)
            forced.append(forced_moves)
            outcomes[index] = outcome_of(start, end, len(moves))
            records.append(zlib.compress("\n".join(moves).encode()))
    return PlayedGames(outcomes, records, forced)


def as_bytes(outcomes: Array) -> Array:
    """Views records as bytes, since numpy copies records field by field, which is slow."""
    return outcomes.view(f"V{OUTCOME.itemsize}")


def recorded_moves(record: bytes) -> list[str]:
    """Returns a game's moves as text, with "" for each one that was the first that the plain rules allow."""
    return zlib.decompress(record).decode().split("\n") if record else []


def open_row(plan: Plan, row: int, records: list[bytes]) -> Game:
    """Replays one row as a ``Game``. With recorded moves it needs no bots, which a tournament's plan lacks."""
    game = dealt(plan, row)
    if records:
        moves = recorded_moves(records[row])
    else:
        moves = play_out(
            start_of(game), [plan.bots[index] for index in plan.seating(row)], game.bot_seed
        ).moves
    plain_moves = STYLES[plan.rules.style].legal_moves
    for move in moves:
        game.play(move or plain_moves(moments(game)[-1].position)[0])
    return game


def dealt(plan: Plan, row: int) -> Game:
    rows = np.array([row])
    deal, bot_seed = int(plan.deals(rows)[0]), int(plan.bot_seeds(rows)[0])
    return Game(plan.rules, deal=deal, starter=plan.starter, bot_seed=bot_seed)


def _setups(plan: Plan, rows: Array) -> Iterator[tuple[Start, list[Bot], int]]:
    """For each row: the deal, the bot in each seat, and the bot seed."""
    deal_once = lru_cache(1)(lambda deal: deal_cards(plan.rules, deal, None, None, plan.starter))
    numbers = (rows.tolist(), plan.deals(rows).tolist(), plan.bot_seeds(rows).tolist())
    for row, deal, bot_seed in zip(*numbers, strict=True):
        yield deal_once(deal), [plan.bots[index] for index in plan.seating(row)], bot_seed


def outcome_of(start: Start, end: Position, moves: int) -> tuple[int, ...]:
    winner, cards_left = NOBODY if end.winner is None else end.winner, end.cards_left
    return (
        start.position.seat,
        winner,
        end.turn,
        moves,
        sum(left for seat, left in enumerate(cards_left) if seat != winner),
        end.blocked,
        all(cards_left),
    )


@contextmanager
def recording_interrupts() -> Iterator[Callable[[], None]]:
    """Yields a function that raises KeyboardInterrupt if Ctrl-C was pressed.

    Python drops an interrupt that arrives during a garbage collector's callback, so it is recorded here.
    """
    heard = False

    def on_interrupt(*_: object) -> None:
        nonlocal heard
        heard = True
        raise KeyboardInterrupt

    def check() -> None:
        if heard:
            raise KeyboardInterrupt

    usual = signal.default_int_handler
    ours = threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT) is usual
    try:
        if ours:
            signal.signal(signal.SIGINT, on_interrupt)
        yield check
    finally:
        if ours:
            signal.signal(signal.SIGINT, usual)


class PickledPlan:
    """A plan for worker processes. Its bots and house rules are pickled once, and unpickled inside the task, where
    an error can be reported.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pickles = tuple(map(pickled_bot, plan.names, plan.bots))
        self._rules = pickled_rules(plan.rules)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {
            "_plan": replace(self._plan, bots=(), rules=without_house_rules(self._plan.rules))
        }

    def play(self, first: int, stop: int) -> PlayedGames:
        if self._plan.bots:
            return play(self._plan, first, stop)
        bots, rules = _opened(self._plan.names, self._pickles, self._rules)
        return play(replace(self._plan, bots=bots, rules=rules), first, stop)


@functools.lru_cache(maxsize=1)
def _opened(
    names: tuple[str, ...], pickles: tuple[bytes, ...], rules: bytes
) -> tuple[tuple[Bot, ...], Rules]:
    return tuple(map(unpickled_bot, names, pickles)), pickle.loads(rules)


def pickled_rules(rules: Rules) -> bytes:
    try:
        return dumps_or_import(rules)
    except Exception as error:
        raise HatredError(
            msg(
                "The house rules cannot be sent to another process: they must not use an open file, a lock or a widget. {cause}",
                cause=quoted(error, 200),
            )
        ) from error


def pickled_bot(name: str, bot: Bot) -> bytes:
    try:
        return dumps_or_import(bot)
    except Exception as error:
        raise HatredError(
            msg(
                "The bot {name} cannot be sent to another process: it must not use an open file, a lock or a widget. {cause}",
                name=name,
                cause=quoted(error, 200),
            )
        ) from error


def unpickled_bot(name: str, data: bytes) -> Bot:
    try:
        bot: Bot = pickle.loads(data)
    except Exception as error:
        cause = quoted(f"{type(error).__name__}: {error}", 200)
        raise HatredError(
            msg("The bot {name} could not be loaded in another process. {cause}", name=name, cause=cause)
        ) from error
    return bot


# The work in one compiled batch takes a fraction of a second, so that Ctrl-C acts quickly.
_BATCH_WORK = 8_000_000


def checked_jobs(jobs: Any) -> int:
    """Returns the number of workers, which is at most the cores. None leaves it to ``joblib.parallel_config``."""
    jobs = as_int(jobs)
    is_count = not isinstance(jobs, bool) and hasattr(jobs, "__index__") and (jobs == -1 or jobs >= 1)
    if jobs is not None and not is_count:
        raise HatredError(
            msg("jobs must be 1 or more, or -1 for every core, not {value}.", value=quoted(repr(jobs)))
        )
    if jobs == 1 or sys.platform == "emscripten":  # a browser has no processes and no threads
        return 1
    return int(joblib.effective_n_jobs(jobs and min(int(jobs), max(2, joblib.cpu_count()))))


def run(plan: Plan, deals: int, jobs: int | None, progress: bool) -> PlayedGames:
    """Plays the plan. After an interrupt it returns the first deals, up to the first unfinished one."""
    workers = checked_jobs(jobs)
    task = PickledPlan(plan).play if workers > 1 and plan.policies is None else partial(play, plan)
    outcomes, records, forced, done = np.empty(deals * plan.legs, OUTCOME), [], list[int](), 0
    try:
        with Progress(len(outcomes), progress) as bar, recording_interrupts() as check_interrupt:
            prepare(plan, bar.compiling)
            bar.restart_clock()
            with stopping_workers_on_exit(_batches(plan, task, deals, workers)) as batches:
                for batch in batches:
                    as_bytes(outcomes)[done : done + len(batch.outcomes)] = as_bytes(batch.outcomes)
                    records += batch.records
                    forced += batch.forced
                    done += len(batch.outcomes)
                    bar.advance(len(batch.outcomes))
                    check_interrupt()
    except KeyboardInterrupt:
        if not done:
            raise
        outcomes = outcomes[:done].copy()
    return PlayedGames(outcomes, records, forced)


def prepare(plan: Plan, on_compile: Callable[[], None]) -> None:
    """Load the simulator, if it plays these games."""
    if (policies := plan.policies) is not None:
        from hatred_nb.fast import styles

        styles.prepare(plan.rules, policies, on_compile)


def _batches(
    plan: Plan, task: Callable[[int, int], PlayedGames], deals: int, workers: int
) -> Generator[PlayedGames, None, None]:
    compiled = plan.policies is not None
    work = game_cost(plan.rules) * plan.legs
    size = max(1, _BATCH_WORK // work // 256) * 256 if compiled else 1
    spans = ((first, min(first + size, deals)) for first in range(0, deals, size))
    if workers == 1 or deals <= size:
        yield from (task(*span) for span in spans)
    else:
        parallel = joblib.Parallel(workers, return_as="generator", **_options(plan))
        yield from parallel(joblib.delayed(task)(*span) for span in spans)


def _options(plan: Plan) -> dict[str, object]:
    if plan.policies is not None:
        return {"prefer": "threads", "batch_size": 1}  # compiled code needs no interpreter lock
    built_in_bots = all(searches(bot) or bot in BOTS.values() for bot in plan.bots)
    if built_in_bots and not any(map(callable, plan.rules.house_rules)):
        return {}
    # Workers of an earlier run hold the modules, the path and the working folder of that time. joblib
    # replaces them when the initializer changes, so ours does nothing except be different each time.
    return {"initializer": len, "initargs": (secrets.token_hex(),)}


@contextmanager
def stopping_workers_on_exit(results: Generator[Any, None, None]) -> Iterator[Iterator[Any]]:
    """Stops joblib's workers at the end of the block, without its warning that tasks were cancelled."""
    try:
        yield results
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            results.close()

"""The process in which bots run. It answers the referee's requests, which are the methods of ``Player``."""

import faulthandler
import os
import pickle
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import BotError, ask
from hatred_nb.contest.loading.choosing import Choice, Question, as_player, choose
from hatred_nb.contest.loading.recipes import Frames, Recipe, Trouble, trouble_of
from hatred_nb.contest.playing.clocks import BEAT, CLOCK, LOADING, STATEMENT, UNTIMED, shared_clock
from hatred_nb.contest.playing.homes import Address, Home, Opener
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.fast.loading import Kernel, Notice
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.usercode.processes import follow_parent

if TYPE_CHECKING:
    from hatred_nb.contest.playing.commons import Commons
    from hatred_nb.stats.plan import Plan
    from hatred_nb.stats.playing import Played

_BATCH_SECONDS = 0.3

Spelling = int | str  # a move's place among the legal ones, or else its text


class Order(NamedTuple):
    """How to load one bot: from a file's statements, or from a pickle."""

    name: str
    source: Recipe | bytes
    address: Address | None


def spelling(move: Move, game: Game) -> Spelling:
    return next((index for index, listed in enumerate(game.legal_moves) if listed is move), str(move))


def play_spelt(move: Spelling, game: Game) -> None:
    game.play(game.legal_moves[move] if isinstance(move, int) else move)


class Player:
    def __init__(self, clock: memoryview, opener: Opener) -> None:
        self._clock, self._opener = clock, opener
        self._folder, self._path = str(Path.cwd()), [str(Path(each).absolute()) for each in sys.path]
        self._home: Home | None = None
        self._bots: list[Bot] = []
        self._commons: Commons | None = None
        self._game: Game

    def survey(self, order: Order, question: Question, rules: Rules) -> tuple[Choice, dict[int, Trouble]]:
        """Run a recipe to see which the bot is."""
        assert isinstance(order.source, Recipe) and order.address
        self._move_in(order)
        module, failures = order.source.run(order.address.entry, self._begin)
        self._begin(-1)
        return choose(module, question, rules), failures

    def load(self, order: Order) -> Trouble | None:
        home = self._move_in(order)
        try:
            if isinstance(order.source, Recipe):
                assert order.address
                module, failures = order.source.run(order.address.entry, self._begin)
                self._begin(-1)
                if order.source.bot not in vars(module) and failures:
                    return next(iter(failures.values()))
                bot = as_player(vars(module).get(order.source.bot), order.source.bot)
            else:
                from hatred_nb.stats.sending import unpickled_bot

                bot = unpickled_bot(order.name, order.source)
        except (Exception, SystemExit) as error:
            return trouble_of(error)
        self._bots.append(self._at_home(bot, home, order.name))
        if self._commons:
            self._commons.loaded()
        return None

    def _move_in(self, order: Order) -> Home:
        if self._home:
            self._home.leave()
        self._home = Home(order.address, self._folder, self._path)
        self._opener.address = order.address
        sys.argv = [str(order.address.entry) if order.address else ""]
        return self._home

    def _begin(self, statement: int) -> None:
        self._clock[BEAT] += 1
        self._clock[STATEMENT], self._clock[CLOCK] = statement, LOADING

    def _at_home(self, bot: Bot, home: Home, name: str) -> Bot:
        clock, chance = self._clock, home.chance

        def call(view: View, rng: Random) -> Move | str:
            clock[BEAT] += 1
            if self._home is not home and self._home:
                self._home.leave()
                home.enter()
                self._home, self._opener.address = home, home.address
            chance.pending = rng
            return bot(view, rng)

        call.__name__ = name
        return call

    def share(self) -> None:
        """Get ready to hold both bots of a match."""
        import hatred_nb.stats.playing  # noqa: F401 (so that it is among the commons)
        from hatred_nb.contest.playing.commons import Commons

        self._commons = Commons()

    def deals(self, plan: "Plan", first: int, stop: int) -> "list[Played] | None":
        """As many of the deals as fit in a moment. None if anything has gone wrong, whoever's fault it is."""
        from hatred_nb.stats.playing import play

        assert self._commons
        plan, batches, began = replace(plan, bots=tuple(self._bots)), list["Played"](), time.monotonic()
        try:
            while first + len(batches) < stop and time.monotonic() - began < _BATCH_SECONDS:
                batches.append(play(plan, first + len(batches), first + len(batches) + 1))
            is_due = first == 0 or first + len(batches) == stop
            return None if is_due and self._commons.is_disturbed else batches
        except BaseException:
            return None

    def move(self, game: Game | None, since: Sequence[Spelling]) -> Spelling | Trouble:
        """The only bot's move, in a new game or else in the last one, once the moves since have been made."""
        self._game = game or self._game
        try:
            for move in since:
                play_spelt(move, self._game)
            return spelling(ask(self._bots[0], self._game), self._game)
        except BotError as error:
            if isinstance(error.__cause__, IllegalMove) or error.__cause__ is None:
                return self._illegal(error)
            return trouble_of(error.__cause__)._replace(reason=error)
        except BaseException as error:
            return trouble_of(error)

    def _illegal(self, error: BotError) -> Trouble:
        """The bot is asked again, to see from which line it returns."""
        frames: Frames = []
        answers: list[object] = []

        def watch(frame: FrameType, event: str, value: object) -> None:
            if event == "return" and frame.f_back and frame.f_back.f_code is self._bots[0].__code__:
                frames[:], answers[:] = [(frame.f_code.co_filename, frame.f_lineno)], [value]

        sys.setprofile(watch)
        try:
            ask(self._bots[0], self._game)
        except BaseException:
            pass
        else:
            frames.clear()
        finally:
            sys.setprofile(None)
        if frames and answers[0] is None:
            advice = msg("The bot returned None. Every path through it must end in return and a move.")
            return Trouble(one_after_another([error, advice]), frames)
        refusal = error.__cause__
        if isinstance(refusal, IllegalMove) and refusal.code != "not-a-move":
            return Trouble(one_after_another([error, refusal]), frames)
        return Trouble(error, frames)


def main() -> None:
    follow_parent()
    folder, largest_file = Path(sys.argv[1]), int(sys.argv[2])
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    faulthandler.enable(dumps := os.dup(2))
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGUSR1, dumps)  # by which the referee asks where a bot is stuck
        with suppress(ValueError):  # the limit may be lower already
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with shared_clock(folder / "clock") as clock:
        opener = Opener(folder / "ledger", folder / "work", str(Path.cwd()))
        player, dump, load = Player(clock, opener), pickle.dumps, pickle.load
        opener.install()
        _stop_the_clock_for_the_compiler(clock)
        _drop_all_output()
        answer: Any = None
        while True:
            answers.write(dump(answer))
            answers.flush()
            method, arguments = load(requests)
            answer = getattr(player, method)(*arguments)


def _stop_the_clock_for_the_compiler(clock: memoryview) -> None:
    source = Kernel.source

    def untimed(kernel: Kernel, on_compile: Notice) -> Any:
        timing, clock[CLOCK] = clock[CLOCK], UNTIMED
        try:
            return source(kernel, on_compile)
        finally:
            clock[CLOCK] = timing

    Kernel.source = untimed


def _drop_all_output() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nothing, number)
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: PTH123, SIM115

"""The code that runs in a bot's own process: it loads the bot and plays its side of a match.

Each of the two processes of a match keeps its own copy of the game, and sends its moves straight to the other, once a
turn. A message through the parent for each move would take several times as long as the games themselves.
"""

import gc
import itertools
import mmap
import random
import socket
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import MAX_TURN_MOVES, BotError, bot_raised, checked_answer, endless_turn
from hatred_nb.bots.rng import rng_for
from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.history import Log, new_log, with_events
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.source_lines import returning_line
from hatred_nb.engine.styles import STYLES, allowed_moves
from hatred_nb.engine.view import View, view_of
from hatred_nb.grading.contest.find_bot import NoBot, find_bot
from hatred_nb.i18n import Phrase, msg, one_after_another
from hatred_nb.stats.runner import outcome_of, unpickled_bot
from hatred_nb.usercode.loading import Failure, place_of
from hatred_nb.usercode.student_process import as_seconds, failure, state
from hatred_nb.usercode.worker import Interrupted, interruptible

GAMES_DONE = 2  # the index in the heartbeat of the count of finished games, after each side's number

_as_move = cache(as_move)


class Side(NamedTuple):
    """One bot's part in some games."""

    number: int  # 0 or 1
    rules: Rules
    games: Sequence[tuple[int, int, int]]  # the deal, the bot seed and this bot's seat
    heartbeat: Path


class SideResult(NamedTuple):
    """The games that a side played, until the end, its own fault, or the other side's disconnection."""

    finished: list[tuple[tuple[int, ...], bytes]]  # each game's outcome and record
    moves: list[str]  # the moves so far in the unfinished game
    fault: Failure | None = None
    was_too_slow: bool = False


class _Fault(Exception):
    """The bot made a fault. The arguments are a Failure, and whether the time limit was the cause."""


@contextmanager
def heartbeat_in(file: Path) -> Iterator[memoryview]:
    """Maps the file as integers that the parent can read. A side's is 0 while it waits, and changes with each move."""
    with state.own_work(), file.open("r+b") as opened:
        shared = mmap.mmap(opened.fileno(), 0)
    with shared, memoryview(shared) as raw, raw.cast("q") as numbers:
        yield numbers


def too_slow(seconds: float) -> Phrase:
    return msg("The bot did not move within {seconds} s.", seconds=as_seconds(seconds))


class _Player:
    """Wraps a bot with its entrant's name, and plays its games."""

    def __init__(self, name: str, bot: Bot, seconds: float) -> None:
        self.__name__, self._bot, self._seconds = name, bot, seconds

    def __call__(self, view: View, rng: random.Random) -> Move | str:
        return self._bot(view, rng)

    def play(self, side: Side, opponent: socket.socket) -> SideResult:
        finished: list[tuple[tuple[int, ...], bytes]] = []
        moves: list[str] = []
        deal_once = lru_cache(1)(lambda deal: deal_cards(side.rules, deal, None, None, None))
        opponent.settimeout(None)
        if opponent.family == socket.AF_INET:
            opponent.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with opponent, heartbeat_in(side.heartbeat) as heartbeat:
            link = _Link(opponent, heartbeat, side.number)
            try:
                for deal, bot_seed, seat in side.games:
                    end = self._play_game(start := deal_once(deal), bot_seed, seat, link, moves)
                    finished.append(
                        (outcome_of(start, end, len(moves)), zlib.compress("\n".join(moves).encode(), 1))
                    )
                    moves = []
                    heartbeat[GAMES_DONE] = len(finished)
            except _Fault as fault:
                return SideResult(finished, moves, *fault.args)
            except EOFError:
                pass
            except Exception as error:  # either bot may have changed the engine; the parent works out which
                return SideResult(finished, moves, failure(error))
        return SideResult(finished, moves)

    def _play_game(self, start: Start, bot_seed: int, seat: int, link: "_Link", moves: list[str]) -> Position:
        position, log = start.position.copy(), new_log(2, start.events)
        legal_moves, make = STYLES[position.rules.style][:2]
        heartbeat, side, beats = link.heartbeat, link.side, link.beats
        seed_for_game(bot_seed + seat)
        while not position.over:
            if position.seat != seat:
                for text in link.receive():
                    moves.append(text)
                    log = with_events(log, make(position, _as_move(text)))
                continue
            turn, first = position.turn, len(moves)
            while position.turn == turn and not position.over:
                heartbeat[side] = next(beats)
                if len(moves) - first == MAX_TURN_MOVES:
                    raise _Fault(Failure(endless_turn(self)))
                legal = legal_moves(position)
                if position.rules.house_rules:
                    legal = allowed_moves(position, legal, log)
                move = self.move(position, legal, log, bot_seed, len(moves))
                log = with_events(log, make(position, move))
                moves.append(str(move))
            link.send(moves[first:])
        return position

    def move(self, position: Position, legal: tuple[Move, ...], log: Log, bot_seed: int, count: int) -> Move:
        view = view_of(position, legal, log, position.seat)
        try:
            with interruptible:
                answer = self._bot(view, rng_for(bot_seed, position.seat, count))
        except Interrupted as error:
            raise _Fault(failure(error)._replace(reason=too_slow(self._seconds)), True) from None
        except BaseException as error:
            raise _Fault(failure(error)._replace(reason=bot_raised(self, error))) from None
        try:
            return answer if answer is legal[0] else checked_answer(self, answer, position, legal, log)
        except BotError as error:
            reasons: list[Phrase] = [error]
            if answer is None:
                reasons.append(
                    msg("The bot returned None. Every path through it must end in return and a move.")
                )
            elif isinstance(error.__cause__, IllegalMove) and error.__cause__.code != "not-a-move":
                reasons.append(error.__cause__._message)
            line: list[tuple[str, int]] = []
            with suppress(BaseException), interruptible:
                line = returning_line(self._bot, (view, rng_for(bot_seed, position.seat, count)), answer)
            raise _Fault(Failure(one_after_another(reasons), place_of(line, _file_name()))) from None


class _Link:
    """The socket to the other bot's process. Each turn is one line, and sending it starts the other side's clock."""

    def __init__(self, opponent: socket.socket, heartbeat: memoryview, side: int) -> None:
        self._opponent, self._unread = opponent, b""
        self.heartbeat, self.side, self.beats = heartbeat, side, itertools.count(1)

    def send(self, moves: list[str]) -> None:
        self.heartbeat[1 - self.side] = -next(self.beats)
        with suppress(OSError):  # a closed socket is noticed by the next ``receive``
            self._opponent.sendall((",".join(moves) + "\n").encode())

    def receive(self) -> list[str]:
        while b"\n" not in self._unread:
            self.heartbeat[self.side] = 0
            try:
                data = self._opponent.recv(4096)
            except OSError:
                data = b""
            if not data:
                raise EOFError
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode().split(",")


_player: _Player
_socket: socket.socket  # the socket that ``open_socket`` made for the next games


def _file_name() -> str:
    return state.program.path.name if state.program else ""


def seed_for_game(seed: int) -> None:
    """Seeds ``random`` and ``numpy.random``, so that a saved game repeats for a bot that uses them."""
    vars(random)["_inst"].seed(seed)  # the student may have written random.seed = 1
    if "numpy.random" in sys.modules:
        with suppress(TypeError):
            sys.modules["numpy.random"].seed(seed % 2**32)


def load(name: str, pickled: bytes, code: str, seconds: float) -> str | tuple[Failure, bool]:
    """Loads the bot. Returns its name in its file, or else the failure and whether the bot is missing."""
    global _player
    try:
        with interruptible:
            found, bot = (
                find_bot(state.program.module, _file_name(), code)
                if state.program
                else ("", unpickled_bot(name, pickled))
            )
    except BaseException as error:
        return failure(error), isinstance(error, NoBot)
    _player = _Player(name, bot, seconds)
    gc.freeze()  # loaded objects are never freed, so the collector need not scan them in every match
    return found


def open_socket(address: Any) -> Any:
    """Opens the socket between two bots. With None it listens and returns its address; with an address it connects."""
    global _socket
    if (
        sys.platform == "linux"
    ):  # on Linux a Unix socket is faster, and binding it to "" gives it a unique address
        _socket, here = socket.socket(socket.AF_UNIX), ""
    else:
        _socket, here = socket.socket(), ("127.0.0.1", 0)
    if address is None:
        _socket.bind(here)
        _socket.listen()
        return _socket.getsockname()
    with suppress(OSError):  # if the other process has ended, ``play`` finds the socket closed
        _socket.connect(address)
    return None


def play(side: Side) -> SideResult:
    with _socket:
        return _player.play(side, _socket if side.number else _socket.accept()[0])


def ask(game: Game, is_first: bool) -> str | Failure:
    """Returns the bot's move as text, or its failure, in a game that the parent runs."""
    now = moments(game)[-1]
    if is_first:
        seed_for_game(game.bot_seed + now.position.seat)
    if (
        len(played := moments(game)) > MAX_TURN_MOVES
        and played[-MAX_TURN_MOVES - 1].position.turn == game.turns
    ):
        return Failure(endless_turn(_player))
    try:
        return str(
            _player.move(now.position, now.legal_moves, now.log, game.bot_seed, len(moments(game)) - 1)
        )
    except _Fault as fault:
        found: Failure = fault.args[0]
        return found

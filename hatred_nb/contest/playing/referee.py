"""One match.

Both bots first play in one process, which is quick. If anything goes wrong there, nobody is blamed: the match is
played again with a process for each bot, where a fault can be only that bot's.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import ask
from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.loading.recipes import Trouble
from hatred_nb.contest.playing.clocks import LOADING, MOVING, UNTIMED
from hatred_nb.contest.playing.player import Spelling, play_spelt, spelling
from hatred_nb.contest.playing.scoresheet import as_played, joined
from hatred_nb.contest.playing.watched import Ground, Stopped, Watched, watched
from hatred_nb.engine.game import Game, rewound
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, dealt

MOST_STOPS = 10  # in a row. Each costs seconds, so a bot that always hangs would hold up a contest for hours.

Advance = Callable[[int], None]  # is told how many games are finished


@dataclass
class Refereed:
    """Each side is 0 or 1, as in the pair. ``played`` is None after a forfeit."""

    played: Played | None = None
    forfeit: int | None = None
    faults: dict[int, Fault] = field(
        default_factory=dict
    )  # each side's first, or the one that it forfeits by
    lost: list[int] = field(default_factory=lambda: [0, 0])  # games lost by faults


def referee(
    pair: Sequence[Entrant], plan: Plan, deals: int, ground: Ground, forgives: bool, advance: Advance
) -> Refereed:
    if played := _together(pair, plan, deals, ground, advance):
        return Refereed(played)
    return apart(pair, plan, deals, ground, forgives, advance)


def _together(
    pair: Sequence[Entrant], plan: Plan, deals: int, ground: Ground, advance: Advance
) -> Played | None:
    batches: list[Played] = []
    try:
        with watched(pair, ground) as process:
            process.ask(UNTIMED, "share")
            if any(process.ask(LOADING, "load", order) for order in process.orders):
                return None
            while len(batches) < deals:
                if (more := process.ask(MOVING, "deals", plan, len(batches), deals)) is None:
                    return None
                batches += more
                advance(plan.legs * len(batches))
            process.check()
    except Stopped:
        return None
    return joined(batches)


def apart(
    pair: Sequence[Entrant | Bot], plan: Plan, deals: int, ground: Ground, forgives: bool, advance: Advance
) -> Refereed:
    """A bot of ours that is given as a function plays in this process."""
    result, batches = Refereed(), []
    with ExitStack() as stack:
        sides = [
            stack.enter_context(Seat(each, ground)) if isinstance(each, Entrant) else each for each in pair
        ]
        for row in range(plan.legs * deals):
            game, seating = dealt(plan, row), plan.seating(row)
            fault = _play(game, [sides[side] for side in seating])
            loser = game.to_move
            if fault and loser is not None:
                side = seating[loser]
                seat = sides[side]
                if not forgives or not fault.game or (isinstance(seat, Seat) and seat.stops == MOST_STOPS):
                    result.forfeit, result.faults[side] = (
                        side,
                        _as_last_straw(fault) if forgives and fault.game else fault,
                    )
                    return result
                result.faults.setdefault(side, fault)
                result.lost[side] += 1
            batches.append(as_played(game))
            advance(row + 1)
    result.played = joined(batches)
    return result


def _as_last_straw(fault: Fault) -> Fault:
    straw = msg("It had to be stopped in {count} games in a row.", count=MOST_STOPS)
    return fault._replace(reason=one_after_another([fault.reason, straw]))


def _play(game: Game, seated: Sequence["Seat | Bot"]) -> Fault | None:
    """To the end, or up to a fault of the seat to move."""
    moves: list[Spelling] = []
    while (seat := game.to_move) is not None:
        player = seated[seat]
        move = player.move(game, moves) if isinstance(player, Seat) else spelling(ask(player, game), game)
        if isinstance(move, Fault):
            return move
        play_spelt(move, game)
        moves.append(move)
    for player in seated:
        if isinstance(player, Seat):
            player.stops = 0
    return None


def fault_in(saved: Game, entrant: Entrant, ground: Ground) -> Fault | None:
    """Ask for each move of the seat that is to move in the end, so that a bot with a memory has the same one."""
    game, moves = rewound(saved, 0), list[Spelling]()
    with Seat(entrant, ground) as seat:
        for move in (*saved.moves, None):
            if game.to_move == saved.to_move and isinstance(answer := seat.move(game, moves), Fault):
                return answer
            if move is not None:
                moves.append(spelling(move, game))
                game.play(move)
    return None


class Seat:
    """A bot in a process of its own, which is started again if it has had to be stopped."""

    def __init__(self, entrant: Entrant, ground: Ground) -> None:
        self._entrant, self._ground = entrant, ground
        self._stack = ExitStack()
        self._process: Watched | None = None
        self._game: Game | None = None
        self._told = 0  # how many of that game's moves the process knows
        self.stops = 0  # since it last finished a game

    def __enter__(self) -> "Seat":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
        self._process = self._game = None

    def move(self, game: Game, moves: Sequence[Spelling]) -> Spelling | Fault:
        """``moves`` are those of the game so far. A fault in loading has no game."""
        if not self._process and (fault := self._load()):
            return fault
        assert self._process
        is_new = game is not self._game
        request = (rewound(game, 0), moves) if is_new else (None, moves[self._told :])
        self._game, self._told = game, len(moves)
        try:
            answer: Spelling | Trouble = self._process.ask(MOVING, "move", *request)
            if is_new or isinstance(answer, Trouble):
                self._process.check()
        except Stopped as stopped:
            self.stops += 1
            return self._lost(Trouble(stopped.reason, stopped.frames))._replace(game=game.copy())
        return (
            self._entrant.fault_of(answer)._replace(game=game.copy())
            if isinstance(answer, Trouble)
            else answer
        )

    def _load(self) -> Fault | None:
        self._process = process = self._stack.enter_context(watched([self._entrant], self._ground))
        try:
            trouble: Trouble | None = process.ask(LOADING, "load", process.orders[0])
            process.check()
        except Stopped as stopped:
            trouble = Trouble(stopped.reason, stopped.frames)
        return self._lost(trouble) if trouble else None

    def _lost(self, trouble: Trouble) -> Fault:
        fault = self._entrant.fault_of(trouble)  # while the copies of its helpers are still there to be read
        self.__exit__()
        return fault

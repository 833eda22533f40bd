"""One bot's process in a contest, with its time limit and its limits on memory and output."""

import threading
from collections.abc import Callable
from numbers import Real

from hatred_nb.arguments import as_int
from hatred_nb.engine.errors import whole_number
from hatred_nb.grading.contest import player
from hatred_nb.grading.contest.entrants import Entrant, Fault
from hatred_nb.grading.contest.player import Side, SideResult
from hatred_nb.grading.handins import DEFINES_BOT
from hatred_nb.i18n import HatredError, Phrase, msg, one_after_another, quoted
from hatred_nb.usercode.loading import Failure
from hatred_nb.usercode.student_process import Killed, Limits, StudentProcess

# How many games in a row a bot may be stopped in; a bot that always hangs would otherwise delay a contest for
# hours.
MAX_STOPS = 10
_MOVES_IN_A_CELL = 6  # a cell's time limit, in moves; it is longer since a cell may import large libraries


def checked_limits(timeout: float, memory: int, output: int) -> Limits:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise HatredError(
            msg("timeout must be a number of seconds above 0, not {value}.", value=quoted(repr(timeout)))
        )
    return Limits(
        float(timeout) * _MOVES_IN_A_CELL,
        whole_number("memory", as_int(memory), 100, 1_000_000),
        whole_number("output", as_int(output), 1, 1_000_000),
    )


class BotProcess(StudentProcess):
    """One bot's worker process. It records the bot's faults and timings in its ``Entrant``."""

    modules = (player.__name__,)

    def __init__(self, entrant: Entrant, limits: Limits, stop: threading.Event | None = None) -> None:
        super().__init__(entrant.files, limits, stop)
        self.entrant, self.move_seconds = entrant, limits.seconds / _MOVES_IN_A_CELL
        self.stops = 0  # how often the bot was stopped since it last finished a game
        self._failures: list[Failure] = []

    def close(self) -> None:
        super().close()
        self.entrant.opened |= self.opened
        failures = {str(each): each for each in (*self.entrant.failures, *self._failures, *self.warnings)}
        told = self.entrant.forfeit and self.entrant.forfeit.place
        self.entrant.failures = [each for each in failures.values() if not told or each.place != told]

    def is_ready(self) -> bool:
        """Loads the bot if it is not loaded yet, and returns False if it has forfeited."""
        if not self.entrant.forfeit and not self.worker.pid:
            self.entrant.forfeit = self._load() or self.entrant.forfeit
        return not self.entrant.forfeit

    def _load(self) -> Fault | None:
        entrant = self.entrant
        results: list[Failure | None] = self.run_cells(entrant.cells)
        failed = [(cell, result) for cell, result in zip(entrant.cells, results, strict=True) if result]
        self._failures = [result for _, result in failed]
        code = "\n".join(cell.code for cell in entrant.cells)
        try:
            answer = self.call(
                player.load,
                entrant.name,
                entrant.pickled,
                code,
                self.move_seconds,
                seconds=self._limits.seconds,
            )
        except Killed as killed:
            return Fault(self.reason_for(killed))
        if isinstance(answer, str):
            entrant.bot_name = answer
            return None
        found, is_absent = answer
        if is_absent and failed and entrant.files:  # there is no bot, and a failure is the likely cause
            cause = max(failed, key=lambda each: bool(DEFINES_BOT.search(each[0].code)))[1]
            name = quoted(entrant.files.main.name, 100)
            return Fault(
                msg("The file {name} failed to load. {cause}", name=name, cause=cause.reason), cause.place
            )
        if is_absent and "__main__" in code:
            advice = msg('What stands under if __name__ == "__main__" in a script is not run.')
            return Fault(one_after_another([found.reason, advice]), is_missing_bot=True)
        return Fault(*found, is_missing_bot=is_absent)

    def reason_for(self, killed: Killed) -> Phrase | str:
        return killed.args[0] or player.too_slow(self.move_seconds)

    def play(self, side: Side, heartbeat: memoryview, on_poll: Callable[[], None]) -> SideResult | Killed:
        seen = None

        def follow_the_heartbeat() -> None:
            nonlocal seen
            if (beat := heartbeat[side.number]) != seen:
                seen = beat
                self.worker.restart_clock(self.move_seconds if beat else None)
            on_poll()

        try:
            return self.call(player.play, side, seconds=None, on_poll=follow_the_heartbeat)
        except Killed as killed:
            return killed

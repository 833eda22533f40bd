"""``hn.check_entry``: loads a file and plays its bot as the contest would."""

from __future__ import annotations

import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from hatred_nb.bots import BOTS
from hatred_nb.engine.game import Game, rewound
from hatred_nb.engine.records.files import load
from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.engine.view import View
from hatred_nb.grading.contest import player
from hatred_nb.grading.contest.bot_process import BotProcess, checked_limits
from hatred_nb.grading.contest.entrants import Entrant, Fault, file_notes, summary_of
from hatred_nb.grading.contest.matches import play_match
from hatred_nb.grading.contest.reports import legal_moves, render
from hatred_nb.grading.contest.tournaments import two_player_plan
from hatred_nb.grading.handins import one_handin
from hatred_nb.i18n import HatredError, Phrase, get_language, msg, say
from hatred_nb.stats.runner import pickled_bot
from hatred_nb.usercode.loading import Failure
from hatred_nb.usercode.student_process import Killed, Limits

_DEALS, _MORE_DEALS = 5, 45  # deals against each of two opponents, played from both seats
_QUICK_SECONDS = 5  # a bot that plays the first deals in this time is given the others too


@dataclass(frozen=True, repr=False)
class EntryCheck:
    """The result of ``check_entry``. It is true if the bot had no fault, and otherwise ``problem`` names it."""

    _fault: Fault | None
    _success: Phrase
    _notes: list[Phrase]

    def __bool__(self) -> bool:
        return self._fault is None

    @property
    def problem(self) -> str | None:
        return say(self._fault) if self._fault else None

    @property
    def game(self) -> Game | None:
        """The game as it stood before the move that went wrong, or None."""
        return self._fault.game if self._fault else None

    @property
    def view(self) -> View | None:
        return self.game.view(self.game.to_move) if self.game else None

    def __repr__(self) -> str:
        fault = self._fault
        lines = [say(fault or self._success)]
        lines += [f"  {fault.place.text}"] if fault and fault.place and fault.place.text else []
        lines += [repr(self.view), say(legal_moves(self.game))] if self.game else []
        return "\n".join([*lines, *map(say, self._notes)])

    def _repr_html_(self) -> str:
        return render(
            "check.html", get_language(), fault=self._fault, success=self._success, notes=self._notes
        )


def check_entry(
    path: str | os.PathLike[str],
    rules: Rules | str = "hatred",
    *,
    game: Game | str | os.PathLike[str] | None = None,
    timeout: float = 5,
    memory: int = 1000,
    output: int = 100,
) -> EntryCheck:
    """Load a script, a notebook, a folder or a zip just as a contest would, and let its bot play 200 games, or 20 if it is slow.

    With ``game``, which is a saved game from a contest's report, the bot is asked for its moves in that game instead.

    >>> with open("mine.py", "w") as file:
    ...     print("def bot(view, rng): return view.legal_moves[0]", file=file)
    >>> bool(hn.check_entry("mine.py", "quick"))
    True
    """
    if not isinstance(path, str | os.PathLike):
        raise HatredError(
            msg("Give the path of the file that you will hand in. To check a function, use hn.check_bot.")
        )
    saved = game if game is None or isinstance(game, Game) else load(game)
    if saved and saved.over:
        raise HatredError(msg("That game is over, so there is no move to ask the bot for."))
    rules = saved.rules if saved else as_rules(rules)
    limits, path = checked_limits(timeout, memory, output), Path(path).expanduser().absolute()
    with tempfile.TemporaryDirectory(prefix="hatred-") as scratch:
        handin = one_handin(path, Path(scratch))
        entrant = Entrant.of(handin, [path if path.is_dir() else path.parent])
        with BotProcess(entrant, limits) as bot:
            games = _repeat(bot, saved) if saved else _play_trial_games(bot, rules, limits)
    files = file_notes((handin.shared | handin.files).values(), [entrant])
    notes = [
        *filter(None, [entrant.where_the_bot_is]),
        *entrant.warnings(),
        *summary_of(files, not handin.shared),
    ]
    if saved:
        success = msg("The bot now makes a legal move in that position.")
    elif entrant.failures:
        success = msg(
            "The bot played {count} games with no fault, but not all of the file could be run.", count=games
        )
    else:
        success = msg("Ready to hand in: the bot played {count} games with no fault.", count=games)
    return EntryCheck(entrant.forfeit, success, notes)


def _play_trial_games(bot: BotProcess, rules: Rules, limits: Limits) -> int:
    """Plays trial games and returns how many. It plays many, since even a rare fault forfeits a contest."""
    if not bot.is_ready():
        return 0
    greedy, random = (
        BotProcess(Entrant(name, pickled_bot(name, BOTS[name])), limits) for name in ("greedy", "random")
    )
    with greedy, random:
        for first_seed, deals in ((0, _DEALS), (2, _MORE_DEALS)):
            seconds = 0.0
            for seed, opponent in enumerate((greedy, random), first_seed):
                if bot.is_ready() and opponent.is_ready():
                    began = time.monotonic()
                    play_match([bot, opponent], two_player_plan(rules, seed), deals, forgives=False)
                    seconds += time.monotonic() - began
            if seconds > _QUICK_SECONDS and deals == _DEALS:
                return 4 * _DEALS
    return 4 * (_DEALS + _MORE_DEALS)


def _repeat(bot: BotProcess, saved: Game) -> int:
    """Replays a saved game to the end of its last turn, and records any fault as a forfeit.

    The bot is asked for all its seat's earlier moves too, so that a bot with a memory has the same one.
    """
    game, moves, is_first = rewound(saved, 0), list(saved.moves), True
    while bot.is_ready() and not game.over and game.turns <= saved.turns:
        answer: str | Failure = ""
        if game.to_move == saved.to_move:
            try:
                answer, is_first = bot.call(player.ask, game, is_first, seconds=bot.move_seconds), False
            except Killed as killed:
                answer = Failure(bot.reason_for(killed))
        if isinstance(answer, Failure):
            bot.entrant.forfeit = Fault(*answer, game)
        else:
            game.play(moves[len(game.moves)] if len(game.moves) < len(moves) else answer)
    return 1

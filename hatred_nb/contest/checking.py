"""``hn.check_entry``: a file as the contest would load it and play it."""

import os
import time
from dataclasses import dataclass, replace
from pathlib import Path

from hatred_nb.bots import BOTS
from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.handins.handin import one_handin
from hatred_nb.contest.handins.layouts import layout_of
from hatred_nb.contest.inventory import inventory, notes_on_files
from hatred_nb.contest.playing.admission import admitted, drafts_of
from hatred_nb.contest.playing.limits import checked_limits
from hatred_nb.contest.playing.referee import apart, fault_in
from hatred_nb.contest.playing.watched import Ground, ground_for
from hatred_nb.contest.reports.dossier import Dossier
from hatred_nb.contest.reports.markup import Writer
from hatred_nb.contest.reports.sections import fault_section, legal_moves
from hatred_nb.contest.tournaments import two_player_plan
from hatred_nb.engine.game import Game
from hatred_nb.engine.records.files import load
from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Phrase, get_language, msg, say

_DEALS, _MORE_DEALS = 5, 45  # against each of two opponents, from both seats
_QUICK_SECONDS = 5  # a bot that plays the first deals in this time is given the others too


@dataclass(frozen=True, repr=False)
class EntryCheck:
    """True if the file played with no fault. Otherwise ``problem`` says what went wrong."""

    _dossier: Dossier
    _success: Phrase

    def __bool__(self) -> bool:
        return self._dossier.fault is None

    @property
    def problem(self) -> str | None:
        return say(self._dossier.fault) if self._dossier.fault else None

    @property
    def game(self) -> Game | None:
        """As it stood before the move that went wrong."""
        return self._dossier.fault.game if self._dossier.fault else None

    @property
    def view(self) -> View | None:
        return self.game.view(self.game.to_move) if self.game else None

    def _notes(self) -> list[Phrase]:
        dossier = self._dossier
        return [*filter(None, [dossier.entry]), *dossier.warnings(), *notes_on_files(dossier.items)]

    def _skipped(self) -> list[str]:
        return [
            f"  {say(each.place)}: {each.place.text}" for each in self._dossier.remarks if not each.is_failure
        ]

    def __repr__(self) -> str:
        fault = self._dossier.fault
        lines = [say(fault or self._success)]
        lines += [f"  {fault.place.text}"] if fault and fault.place else []
        lines += [repr(self.view), say(legal_moves(self.game))] if self.game else []
        lines += map(say, self._notes())
        return "\n".join([*lines, say(_SKIPPED), *self._skipped()] if self._skipped() else lines)

    def _repr_html_(self) -> str:
        h, fault = Writer(get_language()), self._dossier.fault
        return h(
            "div",
            fault_section(h, fault) if fault else h("p", h("b", self._success)),
            *(h("p", note, style="white-space:pre-wrap") for note in self._notes()),
            h("details", h("summary", _SKIPPED), h("pre", "\n".join(self._skipped())))
            if self._skipped()
            else None,
            style=f"border-left: 4px solid {'#1d8a58' if self else '#d2452f'}; padding: 4px 10px",
        )


_SKIPPED = msg("The contest skips these lines, since the bot does not seem to need them. That is no fault.")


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
    """
    if not isinstance(path, str | os.PathLike):
        raise HatredError(
            msg("Give the path of the file that you will hand in. To check a function, use hn.check_bot.")
        )
    saved = game if game is None or isinstance(game, Game) else load(game)
    if saved and saved.over:
        raise HatredError(msg("That game is over, so there is no move to ask the bot for."))
    rules = saved.rules if saved else as_rules(rules)
    with ground_for(checked_limits(timeout, memory, output)) as ground:
        handin, files = one_handin(Path(path).expanduser().absolute(), ground.scratch)
        if len(layout_of(files).students) > 1:
            raise HatredError(
                msg("These are the hand-ins of several students. Give them to “hatred tournament”.")
            )
        entrant = admitted(drafts_of(handin), rules, ground)
        fault, games = entrant.refusal, 0
        if not fault:
            fault, games = (fault_in(saved, entrant, ground), 1) if saved else _trial(entrant, rules, ground)
        dossier = Dossier.of(entrant, inventory(files, [entrant]), fault)
    if saved:
        return EntryCheck(dossier, msg("The bot now makes a legal move in that position."))
    return EntryCheck(
        dossier, msg("Ready to hand in: the bot played {count} games with no fault.", count=games)
    )


def _trial(entrant: Entrant, rules: Rules, ground: Ground) -> tuple[Fault | None, int]:
    """The first fault, and the number of games. One fault in a hundred games is enough to forfeit a contest."""
    began = time.monotonic()
    fault = _first_fault(entrant, rules, ground, _DEALS, 0)
    if fault or time.monotonic() - began > _QUICK_SECONDS:
        return fault, 4 * _DEALS
    return _first_fault(entrant, rules, ground, _MORE_DEALS, 2), 4 * (_DEALS + _MORE_DEALS)


def _first_fault(entrant: Entrant, rules: Rules, ground: Ground, deals: int, first_seed: int) -> Fault | None:
    for seed, name in enumerate(("greedy", "random"), first_seed):
        plan = replace(two_player_plan(rules, seed), names=(entrant.name, name))
        if faults := apart([entrant, BOTS[name]], plan, deals, ground, False, lambda _: None).faults:
            return faults[0]
    return None

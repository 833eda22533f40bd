"""The standings together with all that is known of the entrants, their faults and their files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hatred_nb.grading.contest.entrants import Entrant, FileNote, summary_of
from hatred_nb.grading.contest.reports import write_report
from hatred_nb.grading.gradebooks import Mark
from hatred_nb.i18n import Phrase, language_or_default, msg, say
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.simulation import Match
from hatred_nb.stats.standings import Tournament

if TYPE_CHECKING:
    from pandas import DataFrame


class Contest(Tournament):
    """The result of ``hn.tournament``: the standings, with each entrant's faults and files."""

    def __init__(
        self,
        plan: Plan,
        deals: int,
        entrants: Sequence[Entrant],
        opponent: Entrant | None,
        matches: list[Match],
        files: list[FileNote],
        forgives: bool,
        partial: bool,
    ) -> None:
        self._entrants = {each.name: each for each in entrants}
        self._files, self._forgives = files, forgives
        forfeits = {each.name: each.forfeit for each in entrants if each.forfeit}
        against = opponent.name if opponent else None
        super().__init__(
            plan.rules, plan.seed, deals, list(self._entrants), matches, forfeits, partial, against
        )
        for each in entrants:  # forget the games lost in matches that do not count
            each.games_lost = {
                name: n for name, n in each.games_lost.items() if (each.name, name) in self._matches
            }

    @property
    def files(self) -> dict[str, str]:
        """What became of each file in the folder or the zip."""
        return {note.name: say(note.fate) for note in self._files}

    @property
    def _has_game_faults(self) -> bool:
        return any(each.fault and each.fault.game for each in self._entrants.values())

    def _marks(self) -> list[Mark]:
        """Returns each student's mark, which is the share of games won, or 0 after a forfeit."""
        return [
            Mark(each.handin.student, self._scores[name].value if name in self._scores else 0)
            for name, each in self._entrants.items()
            if each.handin
        ]

    def to_frame(self) -> "DataFrame":
        frame = super().to_frame()
        if self._forgives:
            frame["faults"] = [sum(self._entrants[name].games_lost.values()) for name in frame.bot]
        return frame

    def to_report(self, folder: str | os.PathLike[str], *, lang: str | None = None) -> Path:
        """Write the standings and a page for each entrant to a folder, and return the path of the first page."""
        entrants = list(self._entrants.values())
        return write_report(Path(folder).expanduser(), self, entrants, self._files, language_or_default(lang))

    def _notes(self) -> list[Phrase]:
        warnings = [
            msg("{name}: {note}", name=name, note=note)
            for name, each in self._entrants.items()
            for note in each.warnings()
        ]
        return [*super()._notes(), *warnings, *summary_of(self._files)]

"""The standings together with all that is known of the entrants, their faults and their files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.inventory import Item, notes_on_files
from hatred_nb.contest.reports.dossier import Dossier
from hatred_nb.contest.reports.folder import write_report
from hatred_nb.i18n import Phrase, language_or_default, msg, say
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.standings import Tournament

if TYPE_CHECKING:
    from pandas import DataFrame

    from hatred_nb.contest.playing.hall import Hall


class Contest(Tournament):
    """What ``hn.tournament`` gives."""

    def __init__(
        self,
        plan: Plan,
        deals: int,
        entrants: Sequence[Entrant],
        opponent: Entrant | None,
        hall: "Hall",
        items: list[Item],
        partial: bool,
    ) -> None:
        names = [each.name for each in entrants]
        forfeits = {name: hall.forfeits[name] for name in names if name in hall.forfeits}
        super().__init__(
            plan.rules,
            plan.seed,
            deals,
            names,
            hall.matches,
            forfeits,
            partial,
            opponent.name if opponent else None,
        )
        self._items, self._forgives = items, hall.forgives
        self._dossiers: dict[str, Dossier] = {}
        for entrant in entrants:
            lost = sum(hall.games_lost[pair] for pair in self._matches if pair[0] == entrant.name)
            fault: Fault | None = forfeits.get(entrant.name) or (
                hall.first_faults[entrant.name] if lost else None
            )
            own = [item for item in items if item.owner == entrant.name]
            self._dossiers[entrant.name] = Dossier.of(entrant, own, fault, lost)

    @property
    def files(self) -> dict[str, str]:
        """What became of each file in the folder or the zip."""
        return {item.name: say(item.fate) for item in self._items}

    @property
    def _has_game_faults(self) -> bool:
        return any(each.fault and each.fault.game for each in self._dossiers.values())

    def to_frame(self) -> "DataFrame":
        frame = super().to_frame()
        if self._forgives:
            frame["faults"] = [self._dossiers[name].games_lost for name in frame.bot]
        return frame

    def to_report(self, folder: str | os.PathLike[str], *, lang: str | None = None) -> Path:
        """Write the standings and a page for each entrant to a folder, and give the path of the first page."""
        dossiers = list(self._dossiers.values())
        return write_report(Path(folder).expanduser(), self, dossiers, self._items, language_or_default(lang))

    def _notes(self) -> list[Phrase]:
        notes = super()._notes()
        for name, dossier in self._dossiers.items():
            if name not in self._forfeits:
                notes += [msg("{name}: {note}", name=name, note=note) for note in dossier.warnings()]
        return notes + notes_on_files(self._items)

"""All that there is to tell the author of one bot, but for its score."""

from collections.abc import Sequence
from typing import NamedTuple

from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.inventory import Item
from hatred_nb.contest.loading.recipes import Recipe
from hatred_nb.i18n import Phrase, each_of, msg, plural, quoted
from hatred_nb.usercode.programs.statements import Remark


class Dossier(NamedTuple):
    name: str
    file: str  # empty if the bot came from no file
    bot: str  # what it is called in the file
    others: Sequence[str]  # that could have been the bot
    remarks: Sequence[Remark]
    items: Sequence[Item]
    fault: Fault | None
    games_lost: int  # by faults

    @staticmethod
    def of(entrant: Entrant, items: Sequence[Item], fault: Fault | None, games_lost: int = 0) -> "Dossier":
        bot = entrant.source.bot if isinstance(entrant.source, Recipe) else ""
        file = quoted(entrant.entry or "", 200)
        return Dossier(entrant.name, file, bot, entrant.others, entrant.remarks, items, fault, games_lost)

    @property
    def entry(self) -> Phrase | None:
        return (
            msg("The bot in {file} is the one called “{bot}”.", bot=quoted(self.bot), file=self.file)
            if self.bot
            else None
        )

    @property
    def doubt(self) -> Phrase | None:
        if not self.others:
            return None
        return msg(
            "{bot} was taken for the bot, and not {others}. To choose another, add a line such as bot = {example}.",
            bot=quoted(self.bot),
            others=each_of(map(quoted, self.others)),
            example=quoted(self.others[-1]),
        )

    @property
    def losses(self) -> Phrase:
        return plural("It lost {n} game by a fault.", "It lost {n} games by faults.", self.games_lost)

    def warnings(self) -> list[Phrase]:
        """Whatever may have made a bot that did play do worse than its author expects."""
        warnings = [self.doubt] if self.doubt else []
        warnings += [
            msg(
                "A statement failed and was passed over ({place}). {cause}",
                place=each.place,
                cause=each.reason,
            )
            for each in self.remarks
            if each.is_failure
        ]
        if self.games_lost and self.fault:
            warnings.append(msg("{losses} The first: {fault}", losses=self.losses, fault=self.fault))
        return warnings

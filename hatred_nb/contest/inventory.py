"""What became of every file that was handed in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from hatred_nb.contest.entrants import Entrant
from hatred_nb.i18n import Phrase, msg, quoted
from hatred_nb.usercode.folders import File

ENTERED = msg("It is the main file.")
HELPER = msg("It is used as a helper or as data.")
_UNUSED = msg("No bot's file imports or names it.")


class Item(NamedTuple):
    name: str  # its path from the top of the folder or the zip
    fate: Phrase
    owner: str = ""  # the entrant who handed it in


def inventory(files: Sequence[File], entrants: Sequence[Entrant]) -> list[Item]:
    fates: dict[PurePosixPath, Phrase] = {}
    owners: dict[PurePosixPath, str] = {}
    for entrant in entrants:
        if handin := entrant.handin:
            owners |= {file.name: entrant.name for file in handin.own.values()}
            fates = {handin.library.files[name].name: HELPER for name in entrant.helpers} | fates
            if entrant.entry:
                fates[handin.library.files[entrant.entry].name] = ENTERED
    for entrant in entrants:
        for name in entrant.rivals if entrant.handin else ():
            assert entrant.handin
            fates.setdefault(entrant.handin.library.files[name].name, _passed_over(entrant))
    return [
        Item(quoted(file.name, 300), file.refusal or fates.get(file.name, _UNUSED), owners.get(file.name, ""))
        for file in files
    ]


def _passed_over(entrant: Entrant) -> Phrase:
    if entrant.entry:
        return msg("Another file of the same hand-in is entered.")
    return msg("No file of this hand-in could be chosen as the bot's.")


def notes_on_files(items: Iterable[Item]) -> list[Phrase]:
    """The files that are not entered, under their reasons."""
    names: dict[Phrase, list[str]] = defaultdict(list)
    for item in items:
        names[item.fate].append(item.name)
    helpers = names.pop(HELPER, None)
    names.pop(ENTERED, None)
    notes: list[Phrase] = (
        [msg("Used as helpers or as data: {names}.", names=", ".join(helpers))] if helpers else []
    )
    return notes + [
        msg("Left out: {names}. {reason}", reason=why, names=", ".join(some)) for why, some in names.items()
    ]

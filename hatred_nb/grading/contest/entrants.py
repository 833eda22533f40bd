"""A contest's entrants, with their faults, and what was done with each file that was handed in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hatred_nb.engine.game import Game
from hatred_nb.grading.contest.find_bot import NoBot, main_file
from hatred_nb.grading.handins import Handin
from hatred_nb.i18n import HatredError, Phrase, msg, plural, quoted, say
from hatred_nb.usercode.folders import File
from hatred_nb.usercode.loading import Cell, Failure, Place, read_cells
from hatred_nb.usercode.student_process import Files

_MAIN = msg("It is the main file.")
_OPENED = msg("It is used as a helper or as data.")
_UNUSED = msg("No bot imported or opened it.")


class Fault(NamedTuple):
    reason: Phrase | str
    place: Place | None = None
    game: Game | None = None  # the game as it stood when the bot was asked
    is_missing_bot: bool = False  # nothing failed, but there is no bot

    def _words(self, lang: str, form: str) -> str:
        # An error with no text leaves a trailing colon.
        words: Phrase | str = say(self.reason, lang).rstrip(": ")
        if self.game:
            words = msg(
                "Deal {deal}, turn {turn}. {cause}", deal=self.game.deal, turn=self.game.turns, cause=words
            )
        return f"{say(words, lang)} ({say(self.place, lang)})" if self.place else say(words, lang)


@dataclass(eq=False)
class Entrant:
    """One bot in a contest. It is either a pickle, or is created by running a file."""

    name: str
    pickled: bytes = b""
    handin: Handin | None = None
    files: Files | None = None
    cells: Sequence[Cell] = ()
    # The fields below are filled in as the bot plays.
    bot_name: str = ""  # the bot's name in its file
    # The cells that failed, and the actions that were refused.
    failures: list[Failure] = field(default_factory=list)
    opened: set[PurePosixPath] = field(default_factory=set)
    forfeit: Fault | None = None
    first_fault: Fault | None = None  # the first fault that cost only one game
    # The number of games lost by faults, by opponent.
    games_lost: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    @staticmethod
    def of(handin: Handin, hidden: Sequence[Path]) -> "Entrant":
        """Returns the entrant for a hand-in. It reads the files, but runs nothing."""
        entrant = Entrant(handin.label, handin=handin)
        try:
            entrant.files = files = Files(handin.paths(), main_file(handin), hidden)
            entrant.cells = read_cells(files.paths[files.main], files.main.name)
        except HatredError as error:
            entrant.forfeit = Fault(error, is_missing_bot=isinstance(error, NoBot))
        return entrant

    @property
    def fault(self) -> Fault | None:
        return self.forfeit or self.first_fault

    @property
    def where_the_bot_is(self) -> Phrase | None:
        if not (self.files and self.bot_name):
            return None
        return msg(
            "The bot in {file} is the one called “{bot}”.",
            bot=quoted(self.bot_name),
            file=quoted(self.files.main, 200),
        )

    @property
    def losses(self) -> Phrase | None:
        count = 0 if self.forfeit else sum(self.games_lost.values())
        return (
            plural("It lost {n} game by a fault.", "It lost {n} games by faults.", count) if count else None
        )

    def warnings(self) -> list[Phrase]:
        """Returns the failed cells, the refused actions and a note on games lost by faults."""
        losses = (
            [msg("{losses} The first: {fault}", losses=self.losses, fault=self.fault)] if self.losses else []
        )
        return [*self.failures, *losses]


class FileNote(NamedTuple):
    name: str  # the file's path from the top of the folder or the zip
    fate: Phrase
    owner: str  # the entrant who handed it in, if any


def file_notes(files: Iterable[File], entrants: Iterable[Entrant]) -> list[FileNote]:
    fates: dict[PurePosixPath, Phrase] = {}
    owners: dict[PurePosixPath, str] = {}
    for entrant in entrants:
        if handin := entrant.handin:
            owners |= {file.name: entrant.name for file in handin.files.values()}
            named = handin.shared | handin.files
            opened = {entrant.files.paths[name] for name in entrant.opened if entrant.files}
            fates |= {file.name: _OPENED for file in named.values() if file.path in opened}
            fates |= {named[entrant.files.main].name: _MAIN} if entrant.files else {}
    return [
        FileNote(
            quoted(file.name, 300), file.refusal or fates.get(file.name, _UNUSED), owners.get(file.name, "")
        )
        for file in files
    ]


def summary_of(notes: Iterable[FileNote], with_unused: bool = True) -> list[Phrase]:
    """Lists the files other than the main ones, grouped by what was done with them."""
    names: dict[Phrase, list[str]] = defaultdict(list)
    for note in notes:
        if note.fate == _OPENED or (with_unused and note.fate != _MAIN):
            names[note.fate].append(note.name)
    return [
        msg("Used as helpers or as data: {names}.", names=", ".join(some))
        if fate == _OPENED
        else msg("Left out: {names}. {reason}", reason=fate, names=", ".join(some))
        for fate, some in names.items()
    ]

"""A bot that is entered, with all that is known of where it came from."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from hatred_nb.contest.faults import Fault
from hatred_nb.contest.handins.handin import Handin
from hatred_nb.contest.handins.layouts import without_copy_number
from hatred_nb.contest.loading.bot_file import BotFile, place_of
from hatred_nb.contest.loading.recipes import Recipe, Trouble
from hatred_nb.contest.playing.homes import Address
from hatred_nb.contest.playing.player import Order
from hatred_nb.i18n import HatredError
from hatred_nb.usercode.programs.statements import Remark
from hatred_nb.usercode.reading import is_code, make_importable, stem_of

_SMALL = 100_000  # in a flat folder, a larger file is copied only for the bots that name it


@dataclass
class Entrant:
    name: str
    source: Recipe | bytes = b""  # the statements that make the bot, or a pickle of it
    handin: Handin | None = None
    entry: PurePosixPath | None = None  # the name of the bot's file
    file: BotFile | None = None
    helpers: set[PurePosixPath] = field(default_factory=set)
    rivals: set[PurePosixPath] = field(default_factory=set)  # other files that seemed to hold a bot
    others: tuple[str, ...] = ()  # names in the file that could also have been the bot
    remarks: list[Remark] = field(default_factory=list)
    refusal: Fault | None = None  # why it could not be entered

    def fault_of(self, trouble: Trouble) -> Fault:
        place = place_of(trouble.frames, self.file.program if self.file else None)
        earlier = next((each for each in self.remarks if each.is_failure and trouble.is_missing_name), None)
        return Fault(trouble.reason, place, earlier=earlier)

    def order(self, root: Path) -> Order:
        """Copy its files to a new folder, so that what it writes reaches neither the originals nor another match."""
        if not (self.handin and self.entry and self.file):
            return Order(self.name, self.source, None)
        files = {name: file.path for name, file in self.handin.library.files.items() if file.path}
        wanted = {name: path for name, path in files.items() if self._wants(name, path)}
        (root / self.entry).parent.mkdir(parents=True, exist_ok=True)
        # Each also gets the name that the code knows it by, unless another file has that.
        aliases = {_as_written(name): path for name, path in wanted.items() if name in self.helpers}
        for name, path in (aliases | wanted).items():
            with suppress(
                OSError, HatredError
            ):  # the system may refuse the name; then the bot finds no such file
                _copy(path, root, name, name in self.helpers or name in aliases)
        original = files[self.entry].parent if files[self.entry].name.endswith(self.entry.suffix) else None
        return Order(
            self.name,
            self.source,
            Address(root, root / self.entry, original, self.handin.is_flat),
        )

    def _wants(self, name: PurePosixPath, path: Path) -> bool:
        if name == self.entry or name in self.helpers:
            return True
        with suppress(OSError):
            is_others = self.handin and self.handin.is_flat and path.stat().st_size > _SMALL
            return not is_others and ".ipynb" not in name.name.lower()
        return False


def _as_written(name: PurePosixPath) -> PurePosixPath:
    plain = without_copy_number(name)
    return (
        plain.with_name(stem_of(plain.name) + ".py")
        if is_code(name.name) and ".ipynb" not in name.name
        else plain
    )


def _copy(path: Path, root: Path, name: PurePosixPath, is_helper: bool) -> None:
    target = root / name
    if not target.is_relative_to(root) or ".." in target.relative_to(root).parts:  # as C:x would on Windows
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)
    if is_helper and name.suffix == ".py":
        make_importable(target)

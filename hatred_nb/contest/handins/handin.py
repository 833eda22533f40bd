"""What each student has handed in."""

import os
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hatred_nb.contest.handins.layouts import Files, layout_of, student_name
from hatred_nb.contest.handins.library import Library, Mentions, is_named
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.usercode.folders import MOST_FILES, File, files_of, name_on_disk
from hatred_nb.usercode.programs.statements import Program
from hatred_nb.usercode.reading import is_code, stem_of


class Handin(NamedTuple):
    name: str
    library: Library  # all that lies beside the bot
    own: Files  # which is less than that in a flat folder
    is_flat: bool = False
    is_imported: bool = False  # by another file of a flat folder, so it may be only a helper


def handins_of(files: list[File]) -> list[Handin]:
    layout = layout_of(files)
    shared, folders = dict(layout.loose), dict(layout.folders)
    loose = Library(layout.loose)
    entries = [name for name in loose.code if not name.name.startswith("_")]
    for folder in [folder for folder in folders if _serves(folder, folders[folder], loose, entries)]:
        shared |= {folder / name: file for name, file in folders.pop(folder).items()}
    students = layout.students + [(student_name(name), own) for name, own in folders.items()]
    handins = [Handin(name, Library(own), own) for name, own in students if name]
    return _flat(loose if len(shared) == len(layout.loose) else Library(shared), entries) + handins


def _serves(folder: str, files: Files, loose: Library, entries: list[PurePosixPath]) -> bool:
    """Whether a folder is no student's, but holds litter, or the helpers or the data of the files beside it."""
    if folder.startswith("_") or not any(
        file.path or is_code(name.name) or name.suffix == ".zip" for name, file in files.items()
    ):
        return True
    if not any(is_code(name.name) for name in files):
        return bool(entries)
    return any(
        folder in loose.mentions(name).modules
        or (folder.casefold() in loose.mentions(name).words and _sets_the_path(loose, name))
        for name in loose.code
    )


def _sets_the_path(library: Library, name: PurePosixPath) -> bool:
    program = library.program(name)
    return isinstance(program, Program) and "sys.path" in program.text


def _flat(library: Library, entries: list[PurePosixPath]) -> list[Handin]:
    """``anna.py`` and ``anna.ipynb`` are one student's."""
    by_stem: dict[str, Files] = defaultdict(dict)
    for name in entries:
        by_stem[stem_of(name.name)][name] = library.files[name]
    imported = {helper for name in entries for helper in library.helpers_of(name)}
    return [Handin(quoted(stem), library, own, True, own.keys() <= imported) for stem, own in by_stem.items()]


def one_handin(path: Path, scratch: Path) -> tuple[Handin, list[File]]:
    """One student's folder or zip, or a file with those beside it that it names."""
    name = name_on_disk(path.name)
    if not os.path.exists(path):  # noqa: PTH110 (which, unlike Path's, raises nothing)
        raise HatredError(msg("There is no file “{path}”.", path=quoted(path, 200)))
    if path.is_dir() or path.suffix.lower() == ".zip":
        files = files_of(path, scratch)
        own = {file.name: file for file in files}
        return Handin(student_name(name), Library(own), own), files
    if not is_code(name):
        raise HatredError(
            msg("{file} is not a Python file, a notebook or a zip file.", file=quoted(name, 200))
        )
    entry = PurePosixPath(name)
    library = Library({entry: File(entry, path)})
    while more := _named_beside(path.parent, library):
        library = Library(library.files | more)
    return Handin(quoted(stem_of(name)), library, {entry: library.files[entry]}), list(library.files.values())


def _named_beside(folder: Path, library: Library) -> Files:
    """The folder may be a home or a desktop, so nothing is looked into that the code does not name."""
    all_mentions = [library.mentions(name) for name in library.code]
    mentions = Mentions(*(set().union(*sets) for sets in zip(*all_mentions, strict=True)))
    for name in library.code:  # the files that %run names are known only once they are there
        program = library.program(name)
        runs = [each.place.text for each in program.remarks] if isinstance(program, Program) else []
        mentions.words.update(
            word.strip("./\"')").casefold() for text in runs if "run" in text for word in text.split()
        )
    found: Files = {}
    for top, folders, names in os.walk(folder):
        folders[:] = [
            each for each in folders if each in mentions.modules or each.casefold() in mentions.words
        ]
        for each in names[: MOST_FILES - len(found)]:
            name = PurePosixPath(name_on_disk(Path(top, each).relative_to(folder).as_posix()))
            if (
                name not in library.files
                and is_named(name, PurePosixPath(), mentions)
                and Path(top, each).is_file()
            ):
                found[name] = File(name, Path(top, each))
    return found

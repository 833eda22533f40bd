"""Files that lie together: the programs among them, and which of the others each one names."""

import ast
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from hatred_nb.contest.handins.layouts import Files, without_copy_number
from hatred_nb.i18n import HatredError
from hatred_nb.usercode.programs.statements import Program, read_program
from hatred_nb.usercode.reading import is_code, read_source, stem_of


class Mentions(NamedTuple):
    modules: set[str]  # each part of each name that is imported
    words: set[str]  # each part of each string that could be a path, in lower case


class Library:
    def __init__(self, files: Files) -> None:
        self.files = {name: file for name, file in files.items() if file.path}
        self._programs: dict[PurePosixPath, Program | HatredError] = {}
        self._mentions: dict[PurePosixPath, Mentions] = {}

    @property
    def code(self) -> list[PurePosixPath]:
        return [name for name in self.files if is_code(name.name)]

    @property
    def modules(self) -> set[str]:
        """The names that an import could find here."""
        return {module for name in self.code for module in _modules_of(name)}

    def program(self, name: PurePosixPath) -> Program | HatredError:
        if name not in self._programs:
            try:
                text = self._text(name) or ""
                self._programs[name] = read_program(
                    name.name, text, lambda other: self._text(name.parent / other)
                )
            except HatredError as error:
                self._programs[name] = error
        return self._programs[name]

    def _text(self, name: PurePosixPath) -> str | None:
        path = self.files[name].path if name in self.files else None
        return read_source(path, name.name) if path else None

    def mentions(self, name: PurePosixPath) -> Mentions:
        if name not in self._mentions:
            program = self.program(name)
            self._mentions[name] = (
                _mentions(program) if isinstance(program, Program) else Mentions(set(), set())
            )
        return self._mentions[name]

    def helpers_of(self, entry: PurePosixPath) -> set[PurePosixPath]:
        """The files that the entry imports or names, and those that they do."""
        found, waiting = {entry}, [entry]
        while waiting:
            mentions = self.mentions(waiting.pop())
            new = {name for name in self.files.keys() - found if is_named(name, entry.parent, mentions)}
            found |= new
            waiting += [name for name in new if is_code(name.name)]
        return found - {entry}


def is_named(name: PurePosixPath, home: PurePosixPath, mentions: Mentions) -> bool:
    inside = name.relative_to(home) if name.is_relative_to(home) else PurePosixPath(name.name)
    plain = without_copy_number(inside)
    if {inside.name.casefold(), plain.name.casefold()} & mentions.words:
        return True
    if is_code(name.name):
        return ".ipynb" not in name.name.lower() and not _modules_of(inside).isdisjoint(mentions.modules)
    return any(part.casefold() in mentions.words for part in (*inside.parts[:-1], inside.stem))


def _modules_of(name: PurePosixPath) -> set[str]:
    if ".ipynb" in name.name.lower():
        return set()
    return {*name.parts[:-1], stem_of(name.name), stem_of(without_copy_number(name).name)}


def _mentions(program: Program) -> Mentions:
    mentions = Mentions(
        set(),
        {listing.file.casefold() for listing in program.listings.values() if listing.file != program.name},
    )
    for part in (part for statement in program.statements for part in ast.walk(statement.node)):
        if isinstance(part, ast.ImportFrom):
            is_relative = not part.module
            mentions.modules.update(
                [alias.name for alias in part.names] if is_relative else str(part.module).split(".")
            )
        elif isinstance(part, ast.Import):
            mentions.modules.update(word for alias in part.names for word in alias.name.split("."))
        elif isinstance(part, ast.Constant) and isinstance(part.value, str) and len(part.value) < 300:
            mentions.words.update(re.split(r"[/\\]", part.value.casefold()))
    return mentions

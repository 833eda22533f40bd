"""A line of somebody's code."""

from typing import NamedTuple

from hatred_nb.i18n import msg, say


class Place(NamedTuple):
    file: str
    cell: int  # counted from 1 among a notebook's code cells, and 0 in a script
    line: int
    text: str

    def _words(self, lang: str, form: str) -> str:
        if self.cell:
            words = msg(
                "{file}, code cell {cell}, line {line}", file=self.file, cell=self.cell, line=self.line
            )
        else:
            words = msg("{file}, line {line}", file=self.file, line=self.line)
        return say(words, lang)

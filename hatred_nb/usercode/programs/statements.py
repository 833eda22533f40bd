"""From the text of a script or a notebook to its top-level statements, each compiled alone."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hatred_nb.i18n import Phrase, msg, quoted
from hatred_nb.usercode.places import Place
from hatred_nb.usercode.programs.magics import Magic, MagicRemover, magic_of, parsed
from hatred_nb.usercode.programs.names import names_in
from hatred_nb.usercode.reading import cells_of

_CELL_MARK = re.compile(r"^(?=# ?(?:In ?\[[\d ]*\]:|%%))", re.MULTILINE)  # as Jupyter and editors export them
_MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_BAD_CODE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    node: ast.stmt
    place: Place
    code: bytes  # for marshal
    is_guarded: bool  # it stands under ``if __name__ == "__main__":`` in a script


class Remark(NamedTuple):
    """Why a statement did not run, or did not run to its end."""

    place: Place
    reason: Phrase | str
    is_failure: bool = False


class _Listing(NamedTuple):
    file: str
    cell: int
    lines: list[str]

    @property
    def label(self) -> str:
        return f"{self.file} [{self.cell}]" if self.cell else self.file

    def place(self, line: int) -> Place:
        text = self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""
        return Place(self.file, self.cell, line, quoted(text, 120))


@dataclass
class Program:
    name: str
    statements: list[Statement] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)  # on magics, and on cells that are not Python
    is_notebook: bool = False
    is_plain: bool = True  # a script that Python alone can run
    listings: dict[str, _Listing] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n".join(line for listing in self.listings.values() for line in listing.lines)

    def cell_at(self, place: Place) -> str:
        """The text of the cell, or of the whole script, that the place lies in."""
        return "".join("\n".join(each.lines) for each in self.listings.values() if each[:2] == place[:2])

    def place(self, filename: str, line: int) -> Place | None:
        """Of a frame, if it is in this program."""
        return self.listings[filename].place(line) if filename in self.listings else None


def read_program(name: str, text: str, beside: Callable[[str], str | None] = lambda _: None) -> Program:
    """``beside`` gives the text of a file that ``%run`` names."""
    program = Program(name, is_notebook=_is_notebook(name, text))
    with warnings.catch_warnings(action="ignore"):  # about their code, which our user cannot mend
        reader = _Reader(program, beside)
        reader.read(name, text)
        reader.read_written_bots()
    needs_jupyter = re.search(r"^display\(", text, re.MULTILINE) and not re.search(
        r"\b(import|def)\b.*\bdisplay\b", text
    )
    program.is_plain &= not program.is_notebook and not needs_jupyter
    return program


def _is_notebook(name: str, text: str) -> bool:
    """People rename a notebook to .py when a script is asked for."""
    return ".ipynb" in name.lower() or (text.lstrip().startswith("{") and '"nbformat"' in text)


class _Reader:
    def __init__(self, program: Program, beside: Callable[[str], str | None]) -> None:
        self._program, self._beside = program, beside
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._seen: set[str] = set()
        self._written: dict[str, tuple[str, _Listing, ast.stmt]] = {}

    def read(self, name: str, text: str) -> None:
        self._seen.add(name)
        if _is_notebook(name, text):
            for number, cell in enumerate(cells_of(text, name), 1):
                self._read_code(cell.code, self._listing(name, number, cell.code))
            return
        listing = self._listing(name, 0, text)
        try:
            pieces = [text] if parsed(text) else []
        except _BAD_CODE:  # in an exported notebook, one bad cell does not spoil the rest
            pieces = _CELL_MARK.split(text)
        above = 0
        for piece in pieces:
            self._read_code("\n" * above + piece, listing)
            above += piece.count("\n")

    def read_written_bots(self) -> None:
        """A module that the notebook writes and never imports is part of the notebook."""
        for name, (body, listing, node) in self._written.copy().items():
            stem = re.escape(name.removesuffix(".py"))
            if name.endswith(".py") and not re.search(rf"\b(import|from)\s+{stem}\b", self._program.text):
                self._read_body(body, listing, node)

    def _listing(self, name: str, cell: int, code: str) -> _Listing:
        listing = _Listing(name, cell, re.split(r"\r\n?|\n", code))
        self._program.listings[listing.label] = listing
        return listing

    def _read_code(self, code: str, listing: _Listing, only_line: int = 0) -> None:
        try:
            module = parsed(code)
        except _BAD_CODE as error:
            self._refuse(error, listing, only_line)
            return
        for part in ast.walk(module) if only_line else ():
            if hasattr(part, "lineno"):
                vars(part).update(lineno=only_line, end_lineno=only_line, col_offset=0, end_col_offset=0)
        for node in module.body:
            self._read_statement(node, listing, False)

    def _refuse(self, error: BaseException, listing: _Listing, line: int) -> None:
        place = listing.place(line or getattr(error, "lineno", None) or 1)
        cause = quoted(f"{type(error).__name__}: {getattr(error, 'msg', error)}", 300)
        self._program.remarks.append(Remark(place, cause, True))
        self._program.is_plain = False

    def _read_statement(self, node: ast.stmt, listing: _Listing, is_guarded: bool) -> None:
        if isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_GUARDS:
            for inner in node.body:
                self._read_statement(inner, listing, not self._program.is_notebook)
            for inner in () if self._program.is_notebook else node.orelse:
                self._read_statement(inner, listing, is_guarded)
        elif magic := magic_of(node):
            self._program.is_plain &= is_guarded
            self._read_magic(magic, listing, node)
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            self._add(node, listing, is_guarded)

    def _add(self, node: ast.stmt, listing: _Listing, is_guarded: bool) -> None:
        try:
            module = ast.Module([node], [])
            if "get_ipython" in names_in(node):
                module = MagicRemover().visit(module)
            code = compile(module, listing.label, "exec", self._flags, dont_inherit=True)
        except _BAD_CODE as error:
            self._refuse(error, listing, getattr(error, "lineno", None) or node.lineno)
            return
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        self._program.statements.append(
            Statement(node, listing.place(node.lineno), marshal.dumps(code), is_guarded)
        )

    def _read_magic(self, magic: Magic, listing: _Listing, node: ast.stmt) -> None:
        name = (
            next((word for word in magic.line.split() if word[0] != "-"), "").strip("\"'").removeprefix("./")
        )
        if magic.name in ("time", "capture") and magic.body:
            self._read_body(magic.body, listing, node)
        elif magic.name == "time":
            self._read_code(magic.line, listing, node.lineno)
        elif magic.name in ("writefile", "file") and re.fullmatch(r"\w[\w.-]*", name):
            before = self._written[name][0] if name in self._written and "-a" in magic.line.split() else ""
            self._written[name] = (before + magic.body, listing, node)
            writing = f"__import__('pathlib').Path({name!r}).write_text({before + magic.body!r}, 'utf-8')"
            self._read_code(writing, listing, node.lineno)
        elif magic.name == "run" and name not in self._seen and (text := self._beside(name)) is not None:
            self.read(name, text)
        else:
            self._program.remarks.append(
                Remark(listing.place(node.lineno), msg("It is a magic or a shell command."))
            )

    def _read_body(self, body: str, listing: _Listing, node: ast.stmt) -> None:
        """In a notebook a cell magic's body lies below it. In an exported one it is a string, on one line."""
        if listing.place(node.lineno).text.startswith("%%"):
            self._read_code("\n" * node.lineno + body, listing)
        else:
            self._read_code(body, listing, node.lineno)

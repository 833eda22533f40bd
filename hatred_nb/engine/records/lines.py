"""The lines of a saved game: what kind each is, and joining those that a messenger wrapped."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hatred_nb.engine.cards import plain
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.moves import Move

_NAME_LINE = re.compile(r"\s*name\s+[0-9]\s*:", re.IGNORECASE)
_OPEN_NAME = re.compile(r'[^:]*:\s*(?:"(?:[^"\\”]|\\.)*|[“„«][^"“”»]*)')
_TURN = re.compile(r"(?:([0-9]{1,9}) ?[.)])?(.*)")
_LONGEST_LINE = 10_000  # characters, which is more than the largest deck or the longest turn takes


class Line(NamedTuple):
    number: int  # in the text as it was given, from 1
    text: str


def tidy(text: str) -> str:
    """A line without its comment and odd spaces. A player's name is left as it stands."""
    label, colon, name = text.partition(":")
    if is_name(text):
        return " ".join(plain(label).split()) + colon + name
    return " ".join(plain(text.partition("#")[0]).split()).strip("\x1a")


def is_name(text: str) -> bool:
    return bool(_NAME_LINE.match(plain(text[:80])))


def is_half_a_name(text: str) -> bool:
    """Whether this is a name's line whose quote has yet to be closed."""
    return is_name(text) and len(text) < 200 and bool(_OPEN_NAME.fullmatch(text))


def read_turn(text: str) -> tuple[int | None, list[str]]:
    """A turn's number, if it has one, and its moves as they are written."""
    found = _TURN.fullmatch(text)
    assert found
    return int(found[1]) if found[1] else None, [move.strip() for move in re.split("[,;]", found[2])]


def is_turn(text: str) -> bool:
    """Whether the line is meant as a turn: it has a turn's number, or begins with a move."""
    number, moves = read_turn(text)
    return _is_move(moves[0]) or (number is not None and not re.match(r"[0-9]+\.[0-9]", text))


def fields_and_turns(lines: list[Line]) -> tuple[list[Line], Iterator[Line]]:
    """The two parts of a saved game, with each wrapped line made whole again."""
    fields: list[Line] = []
    for index, line in enumerate(lines):
        if ":" in line.text:
            fields.append(line)
        elif fields and _goes_on(fields[-1], lines[index - 1], line):
            fields[-1] = joined(fields[-1], line)
        else:
            return fields, _whole_turns(lines[index:])
    return fields, iter(())


def joined(first: Line, second: Line) -> Line:
    return Line(first.number, f"{first.text} {second.text}")


def _goes_on(field: Line, above: Line, line: Line) -> bool:
    return line.number == above.number + 1 and len(field.text) < _LONGEST_LINE and not is_turn(line.text)


def _whole_turns(lines: Iterable[Line]) -> Iterator[Line]:
    turn: Line | None = None
    for line in lines:
        if turn and len(turn.text) < _LONGEST_LINE and _cut_in_a_move(turn.text, line.text):
            turn = joined(turn, line)
        else:
            if turn:
                yield turn
            turn = line
    if turn:
        yield turn


def _cut_in_a_move(above: str, below: str) -> bool:
    start, rest = read_turn(above)[1][-1], re.split("[,;]", below)[0]
    return bool(start) and not _is_move(start) and _is_move(f"{start} {rest}")


def _is_move(text: str) -> bool:
    try:
        Move.from_text(text)
    except IllegalMove:
        return False
    return True

"""The lines of a saved game: what kind each is, and joining those that a messenger wrapped."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hatred_nb.engine.cards import plain
from hatred_nb.engine.errors import IllegalMove, RecordError
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import msg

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


VERSION = 2
FIRST_LINE = f"hatred-nb saved game, version {VERSION}"
LAST_LINE = "end of saved game"  # from version 2 on, a text without it has been cut short

_FIRST_LINE = re.compile(r"hatred[-‐–—]nb saved game ?,? ?version ?([0-9]{1,9})(?![0-9])", re.IGNORECASE)
_LAST_LINE = re.compile(rf"{LAST_LINE}\b", re.IGNORECASE)
_QUOTING = re.compile(r"(?:\s|[>|│]|&gt;)*")
_CLOSERS = "`~\"'“”’»*_ "
# Where a line began, in a text whose line breaks have become spaces. Nothing begins within quotes.
_LINE_START = re.compile(
    r'(?P<name>:\s"(?:[^"\\]|\\.){0,99}")|\s(?=[0-9]{1,9}\.\s|' + LAST_LINE + "|"
    r"(?:(?:bot|set|to|has)\s)?[a-z]{1,12}(?:\s[0-9]{1,2})?:)(?<!bot\s)(?<!set\s)(?<!to\s)(?<!has\s)"
)


def game_lines(text: str) -> list[Line]:
    """The fields and turns of the saved game in a text, tidied. A game that was cut short is refused."""
    lines = [Line(number, line) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1) if line]
    index, first = _first_line(lines)
    version = int(first[1])
    if version > VERSION:
        cause = msg(
            "This game was saved in a newer format, version {version}. Update hatred-nb to open it.",
            version=version,
        )
        raise RecordError(cause, lines[index].number)
    # Whatever stands before the game shows that it was pasted, and may stand before its later lines too.
    above = [said for line in lines[:index] if (said := tidy(line.text))]
    lead_ins = [said for said in (*above[-1:], first.string[: first.start()].strip()) if said]
    body = lines[index + 1 :]
    if "rules" in first.string[first.end() :].partition("#")[0].lower():
        body = _unflattened(lines[index]) + body
    found, is_whole = _up_to_the_end(list(_tidied(body, lead_ins)), is_pasted=bool(lead_ins))
    if version > 1 and not is_whole:
        raise _incomplete()
    return [Line(lines[index].number, FIRST_LINE), *found]


def _first_line(lines: list[Line]) -> tuple[int, re.Match[str]]:
    for index, line in enumerate(lines):
        text = " ".join(plain(line.text).split())
        if not text.startswith("#") and (found := _FIRST_LINE.search(text)) and int(found[1]):
            return index, found
    said = [Line(line.number, text) for line in lines if (text := tidy(line.text).strip("\ufffd"))]
    if not said:
        raise RecordError(msg("The text is empty: it is incomplete, or it is not a saved game."), 1)
    if len(said) == 1 and FIRST_LINE.startswith(said[0].text.lower()):
        raise _incomplete()
    cause = msg("This is not a saved game, which begins with “{line}”.", line=FIRST_LINE)
    raise RecordError(cause, said[0].number)


def _unflattened(line: Line) -> list[Line]:
    """The lines that a message has run together with the first one."""
    text = _LINE_START.sub(lambda found: found["name"] or "\n", line.text[line.text.lower().find("saved") :])
    return [Line(line.number, part) for part in text.split("\n")[1:]]


def _tidied(lines: list[Line], lead_ins: list[str]) -> Iterator[Line]:
    """The lines that say something, without the marks of quoting or a sender's name and the time."""
    senders = [
        re.sub("[0-9]+", "[0-9]+", r"\s".join(map(re.escape, said.split())))
        for said in lead_ins
        if len(said) < 200 and re.search(r"[0-9]:[0-9]|\w[:>\]]$", said) and not is_turn(said)
    ]
    lead_in = re.compile(_QUOTING.pattern + f"(?:{'|'.join(senders)})?" if lead_ins else "")
    name: Line | None = None
    for number, text in lines:
        line = Line(number, lead_in.sub("", text, count=1))
        line = joined(name, Line(number, line.text.strip())) if name else Line(number, tidy(line.text))
        name = line if is_half_a_name(line.text) else None
        if line.text and not name:
            yield line
    if name:
        yield name


def _up_to_the_end(lines: list[Line], is_pasted: bool) -> tuple[list[Line], bool]:
    """The game's own lines, and whether its last line is there.

    Turns that were added below the last line count. Anything else there is the rest of the message,
    unless it follows at once in a text that shows no other sign of being a message.
    """
    own: list[Line] = []
    is_whole = has_ended = False
    for index, (number, text) in enumerate(lines):
        if _LAST_LINE.match(text):
            is_whole = has_ended = True
            continue
        is_apart = has_ended and (is_pasted or number > lines[index - 1].number + 1)
        if is_apart and not is_turn(text):
            _refuse_a_second_game(lines[index:])
            break
        if is_pasted and not is_name(text) and text[-1] in _CLOSERS:
            text, has_ended = text.rstrip(_CLOSERS), True
        if text:
            own.append(Line(number, text))
    _refuse_a_second_game(own)
    return own, is_whole


def _refuse_a_second_game(lines: list[Line]) -> None:
    for number, text in lines:
        if _FIRST_LINE.search(text) and not is_name(text):
            raise RecordError(msg("A second saved game begins here. Keep only one."), number)


def _incomplete() -> RecordError:
    return RecordError(
        msg(
            "This saved game is incomplete: its last line, “{line}”, is missing. Download or copy it again. "
            "If you shortened it on purpose, add that line at the end.",
            line=LAST_LINE,
        )
    )

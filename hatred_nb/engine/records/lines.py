"""Finds a saved game's lines in a text, which may be a pasted message with quoting, wrapped lines and other words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hatred_nb.engine.cards import normalize_text
from hatred_nb.engine.errors import IllegalMove, RecordError
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import msg

_NAME_LINE = re.compile(r"\s*name\s+[0-9]\s*:", re.IGNORECASE)
_OPEN_NAME = re.compile(r'[^:]*:\s*(?:"(?:[^"\\”]|\\.)*|[“„«][^"“”»]*)')
_TURN = re.compile(r"(?:([0-9]{1,9}) ?[.)])?(.*)")
_MAX_LINE_LENGTH = 10_000  # characters, which is more than the largest deck or the longest turn takes


class TextLine(NamedTuple):
    number: int  # in the text as it was given, from 1
    text: str


def clean_line(text: str) -> str:
    """Removes a line's comment and unusual spaces. A player's name is left unchanged."""
    label, colon, name = text.partition(":")
    if is_name(text):
        return " ".join(normalize_text(label).split()) + colon + name
    return " ".join(normalize_text(text.partition("#")[0]).split()).strip("\x1a")


def is_name(text: str) -> bool:
    return bool(_NAME_LINE.match(normalize_text(text[:80])))


def is_unclosed_name(text: str) -> bool:
    """Returns whether this is a name's line whose closing quote is missing."""
    return is_name(text) and len(text) < 200 and bool(_OPEN_NAME.fullmatch(text))


def read_turn(text: str) -> tuple[int | None, list[str]]:
    """Returns a turn's number, or None if it has none, and the texts of its moves."""
    found = _TURN.fullmatch(text)
    assert found
    return int(found[1]) if found[1] else None, [move.strip() for move in re.split("[,;]", found[2])]


def is_turn(text: str) -> bool:
    """Returns whether the line is meant as a turn: it has a turn's number, or begins with a move."""
    number, moves = read_turn(text)
    return _is_move(moves[0]) or (number is not None and not re.match(r"[0-9]+\.[0-9]", text))


def fields_and_turns(lines: list[TextLine]) -> tuple[list[TextLine], Iterator[TextLine]]:
    """Splits the lines into fields and turns, and rejoins the lines that were wrapped."""
    fields: list[TextLine] = []
    for index, line in enumerate(lines):
        if ":" in line.text:
            fields.append(line)
        elif fields and _continues_field(fields[-1], lines[index - 1], line):
            fields[-1] = joined(fields[-1], line)
        else:
            return fields, _whole_turns(lines[index:])
    return fields, iter(())


def joined(first: TextLine, second: TextLine) -> TextLine:
    return TextLine(first.number, f"{first.text} {second.text}")


def _continues_field(field: TextLine, above: TextLine, line: TextLine) -> bool:
    return line.number == above.number + 1 and len(field.text) < _MAX_LINE_LENGTH and not is_turn(line.text)


def _whole_turns(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    turn: TextLine | None = None
    for line in lines:
        if turn and len(turn.text) < _MAX_LINE_LENGTH and _cut_in_a_move(turn.text, line.text):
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


def game_lines(text: str) -> list[TextLine]:
    """Returns the cleaned lines of the saved game in a text. Raises RecordError if the game is cut short."""
    lines = [TextLine(number, line) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1) if line]
    index, first = _first_line(lines)
    version = int(first[1])
    if version > VERSION:
        cause = msg(
            "This game was saved in a newer format, version {version}. Update hatred-nb to open it.",
            version=version,
        )
        raise RecordError(cause, lines[index].number)
    # Text before the game shows that it was pasted. The same text may be a prefix of its later lines.
    above = [cleaned for line in lines[:index] if (cleaned := clean_line(line.text))]
    prefixes = [cleaned for cleaned in (*above[-1:], first.string[: first.start()].strip()) if cleaned]
    body = lines[index + 1 :]
    if "rules" in first.string[first.end() :].partition("#")[0].lower():
        body = _split_joined_lines(lines[index]) + body
    found, is_whole = _lines_until_last(list(_cleaned_lines(body, prefixes)), is_pasted=bool(prefixes))
    if version > 1 and not is_whole:
        raise _incomplete()
    return [TextLine(lines[index].number, FIRST_LINE), *found]


def _first_line(lines: list[TextLine]) -> tuple[int, re.Match[str]]:
    for index, line in enumerate(lines):
        text = " ".join(normalize_text(line.text).split())
        if not text.startswith("#") and (found := _FIRST_LINE.search(text)) and int(found[1]):
            return index, found
    cleaned = [
        TextLine(line.number, text) for line in lines if (text := clean_line(line.text).strip("\ufffd"))
    ]
    if not cleaned:
        raise RecordError(msg("The text is empty: it is incomplete, or it is not a saved game."), 1)
    if len(cleaned) == 1 and FIRST_LINE.startswith(cleaned[0].text.lower()):
        raise _incomplete()
    cause = msg("This is not a saved game, which begins with “{line}”.", line=FIRST_LINE)
    raise RecordError(cause, cleaned[0].number)


def _split_joined_lines(line: TextLine) -> list[TextLine]:
    """Returns the lines that a messenger has joined to the first one."""
    text = _LINE_START.sub(lambda found: found["name"] or "\n", line.text[line.text.lower().find("saved") :])
    return [TextLine(line.number, part) for part in text.split("\n")[1:]]


def _cleaned_lines(lines: list[TextLine], prefixes: list[str]) -> Iterator[TextLine]:
    """Yields the lines that are not empty, without quoting marks or a sender's name and time."""
    senders = [
        re.sub("[0-9]+", "[0-9]+", r"\s".join(map(re.escape, cleaned.split())))
        for cleaned in prefixes
        if len(cleaned) < 200 and re.search(r"[0-9]:[0-9]|\w[:>\]]$", cleaned) and not is_turn(cleaned)
    ]
    prefix = re.compile(_QUOTING.pattern + f"(?:{'|'.join(senders)})?" if prefixes else "")
    name: TextLine | None = None
    for number, text in lines:
        line = TextLine(number, prefix.sub("", text, count=1))
        line = (
            joined(name, TextLine(number, line.text.strip()))
            if name
            else TextLine(number, clean_line(line.text))
        )
        name = line if is_unclosed_name(line.text) else None
        if line.text and not name:
            yield line
    if name:
        yield name


def _lines_until_last(lines: list[TextLine], is_pasted: bool) -> tuple[list[TextLine], bool]:
    """Returns the game's own lines, and whether its last line is present.

    Turns that were added below the last line count. Any other text there is ignored as the rest of a message,
    unless it follows directly and the text shows no other sign of being a message.
    """
    own: list[TextLine] = []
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
            own.append(TextLine(number, text))
    _refuse_a_second_game(own)
    return own, is_whole


def _refuse_a_second_game(lines: list[TextLine]) -> None:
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

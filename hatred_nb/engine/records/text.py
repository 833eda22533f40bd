"""The saved game: a first line with the format's version, fields, then a turn a line."""

import re
from itertools import pairwise

from hatred_nb.engine.cards import plain, write_cards
from hatred_nb.engine.deal import LAST_DEAL, Start, deal_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, game_from, moments, start_of, tags
from hatred_nb.engine.records.fields import Fields, blaming
from hatred_nb.engine.records.files import decoded
from hatred_nb.engine.records.position import read_position, write_position
from hatred_nb.engine.records.rules_text import read_rules, write_rules
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import msg

VERSION = 1
FIRST_LINE = f"hatred-nb saved game, version {VERSION}"

_FIRST_LINE = re.compile(r"hatred[-‐–—]nb saved game ?,? ?version ?([0-9]{1,9})")
_TURN = re.compile(r"(?:([0-9]{1,9}) ?[.)])?(.*)")


def write_record(game: Game) -> str:
    start = start_of(game)
    fields: dict[str, object] = {"rules": write_rules(game.rules)}
    if start.dealer is None:
        fields |= write_position(start.position)
    else:
        fields |= {"deal": start.deal} if start.deck is None else {"deck": write_cards(start.deck)}
        fields |= {"dealer": start.dealer, "starter": None if start.events else start.starter}
    fields |= {
        "seats": ", ".join(tags(game).seats) or None,
        "bot seed": game._bot_seed,
        "assisted": "yes" if game.assisted else None,
    }
    turns: dict[int, list[str]] = {}
    for before, after in pairwise(moments(game)):
        turns.setdefault(before.position.turn, []).append(str(after.move))
    lines = [FIRST_LINE, *(f"{name}: {value}" for name, value in fields.items() if value is not None)]
    if turns:
        lines += ["", *(f"{turn}. {', '.join(moves)}" for turn, moves in turns.items())]
    return "\n".join(lines) + "\n"


def read_record(data: str | bytes) -> Game:
    lines = _meaningful_lines(decoded(data))
    _check_first_line(lines)
    first_turn = next((i for i, (_, text) in enumerate(lines) if i and ":" not in text), len(lines))
    game = _game_before_moves(Fields(lines[1:first_turn], lines[0][0]))
    for number, text in lines[first_turn:]:
        with blaming(number):
            _play_turn(game, text)
    return game


def _meaningful_lines(text: str) -> list[tuple[int, str]]:
    lines = (" ".join(plain(line.partition("#")[0]).split()) for line in re.split(r"\r\n|\r|\n", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a")]


def _check_first_line(lines: list[tuple[int, str]]) -> None:
    number, text = lines[0] if lines else (1, "")
    found = _FIRST_LINE.fullmatch(text.lower())
    if not found or int(found[1]) < 1:
        raise RecordError(
            msg("This is not a saved game, which begins with “{line}”.", line=FIRST_LINE), number
        )
    if int(found[1]) > VERSION:
        cause = msg(
            "This game was saved in a newer format, version {version}. Update hatred-nb to open it.",
            version=int(found[1]),
        )
        raise RecordError(cause, number)


def _game_before_moves(fields: Fields) -> Game:
    with fields.reading("rules") as text:
        rules = read_rules(text)
    game = game_from(_read_start(fields, rules), fields.number("bot seed", 0, LAST_DEAL))
    tags(game).assisted = fields.switch("assisted")
    if "seats" in fields:
        with fields.reading("seats") as text:
            tags(game).seats = tuple(name.strip().lower() for name in text.split(","))
            if len(tags(game).seats) != rules.players:
                raise RecordError(msg("Name who sits in each of the {players} seats.", players=rules.players))
    fields.refuse_unread()
    return game


def _read_start(fields: Fields, rules: Rules) -> Start:
    if "hand 0" in fields:
        return Start(read_position(fields, rules))
    dealer = fields.number("dealer", 0, rules.players - 1)
    starter = fields.number("starter", 0, rules.players - 1)
    deal = fields.number("deal", 0, LAST_DEAL)
    if "deck" in fields:
        with fields.reading("deck") as text:
            return deal_cards(rules, deal, text, dealer, starter)
    if deal is None:
        raise fields.missing("deal")
    return deal_cards(rules, deal, None, dealer, starter)


def _play_turn(game: Game, text: str) -> None:
    if ":" in text:
        raise RecordError(msg("Lines with a colon belong above the first turn."))
    found = _TURN.fullmatch(text)
    assert found
    if found[1] and int(found[1]) != game.turns and not game.over:
        raise RecordError(
            msg(
                "This line is numbered {given}, but the game is at turn {turn}. Is a line or an “end” missing?",
                given=int(found[1]),
                turn=game.turns,
            )
        )
    for move in re.split("[,;]", found[2]):
        if move.strip():
            game.play(move.strip())

"""The saved game: a first line with the format's version, fields, a turn a line, and a last line."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from hatred_nb.engine.cards import write_cards
from hatred_nb.engine.deal import LAST_DEAL, Start, deal_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, game_from, moments, named_starter, start_of, tags
from hatred_nb.engine.house_rules import RuleFunction
from hatred_nb.engine.records.fields import (
    Fields,
    errors_at_line,
    read_names,
    read_position,
    write_names,
    write_position,
)
from hatred_nb.engine.records.files import decoded
from hatred_nb.engine.records.lines import FIRST_LINE, LAST_LINE, fields_and_turns, game_lines, read_turn
from hatred_nb.engine.rules import Rules, read_saved_rules, write_rules
from hatred_nb.i18n import msg
from hatred_nb.i18n.numerals import Numeral

_MAX_FIELDS_LENGTH = 20_000  # characters; sixteen decks take 4,000


def write_record(game: Game) -> str:
    start = start_of(game)
    fields: dict[str, object] = {"rules": write_rules(game.rules)}
    if start.dealer is None:
        fields |= write_position(start.position)
    else:
        fields |= {"deal": start.deal} if start.deck is None else {"deck": write_cards(start.deck)}
        fields |= {"dealer": start.dealer, "starter": named_starter(game)}
    fields |= {
        "seats": ", ".join(tags(game).seats) or None,
        **write_names(tags(game).names),
        "bot seed": game._bot_seed,
        "assisted": "yes" if game.assisted else None,
        "resigned": tags(game).resigned,
    }
    turns: dict[int, list[str]] = {}
    for before, after in pairwise(moments(game)):
        turns.setdefault(before.position.turn, []).append(str(after.move))
    lines = [FIRST_LINE, *(f"{name}: {value}" for name, value in fields.items() if value is not None)]
    if turns:
        lines += ["", *(f"{turn}. {', '.join(moves)}" for turn, moves in turns.items())]
    return "\n".join([*lines, LAST_LINE]) + "\n"


def read_record(
    data: str | bytes, max_moves: int | None = None, house_rules: Iterable[RuleFunction] = ()
) -> Game:
    first, *lines = game_lines(decoded(data))
    fields, rest = fields_and_turns(lines)
    game, turns = _game_before_moves(Fields(fields, first.number), house_rules), list(rest)
    if max_moves is not None and sum(len(read_turn(text)[1]) for _, text in turns) > max_moves:
        raise RecordError(
            msg(
                "This game has more than {limit} moves, which is the limit here. It opens in a notebook, with hn.load.",
                limit=Numeral(max_moves),
            )
        )
    for number, text in turns:
        with errors_at_line(number):
            _play_turn(game, text)
    return game


class Outline(NamedTuple):
    """A summary of a text from ``write_record``, read without playing its moves."""

    start: Game
    turn: int


def read_outline(text: str) -> Outline:
    fields, _, turns = text.removesuffix(LAST_LINE + "\n").partition("\n\n")
    start = read_record(f"{fields[:_MAX_FIELDS_LENGTH]}\n{LAST_LINE}", max_moves=0)
    number, moves = read_turn(turns.rstrip().rpartition("\n")[2])
    has_ended = moves[-1] == "end" or "to side" in moves[-1]
    turn = start.turns if number is None else number + has_ended
    return Outline(start, turn)


def _game_before_moves(fields: Fields, house_rules: Iterable[RuleFunction]) -> Game:
    with fields.reading("rules") as text:
        rules = read_saved_rules(text, [house_rules] if callable(house_rules) else house_rules)
    game = game_from(_read_start(fields, rules), fields.number("bot seed", 0, LAST_DEAL))
    tags(game).assisted = fields.switch("assisted")
    tags(game).names = read_names(fields, rules.players)
    tags(game).resigned = fields.number("resigned", 0, rules.players - 1)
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
    number, moves = read_turn(text)
    if number is not None and number != game.turns and not game.over:
        raise RecordError(
            msg(
                "This line is numbered {given}, but the game is at turn {turn}. Is a line or an “end” missing?",
                given=number,
                turn=game.turns,
            )
        )
    for move in filter(None, moves):
        game._make(move)

"""Reads and writes the ``name: value`` lines of a saved game, including players' names and a whole position.

Names are written in quotes, so that every character is kept. A position is written for a game that began in
mid-play.
"""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain

from hatred_nb.engine.arrange import already_won
from hatred_nb.engine.cards import RANK_TEXT, Cards, read_cards, read_rank_and_suit, write_cards
from hatred_nb.engine.classic import STUCK_ROUNDS
from hatred_nb.engine.deal import check_whole_deck
from hatred_nb.engine.errors import RecordError, whole_number
from hatred_nb.engine.house_rules import HouseRuleError
from hatred_nb.engine.position import Position, fitting_ranks
from hatred_nb.engine.rules import Rules, read_value, traits_of
from hatred_nb.engine.splitmix import MASK
from hatred_nb.i18n import HatredError, msg, quoted


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    """Turns any HatredError into a RecordError with this line number."""
    try:
        yield
    except HouseRuleError:  # the fault is in the function, and not in the text
        raise
    except HatredError as error:
        raise RecordError(error, line) from None


class Fields:
    """The fields of a saved game. Each is read once, and any error has the number of its line."""

    def __init__(self, lines: Sequence[tuple[int, str]], first_line: int) -> None:
        self.last_line = lines[-1][0] if lines else first_line
        self._unread: dict[str, tuple[int, str]] = {}
        for number, line in lines:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            if name in self._unread:
                raise RecordError(msg("“{name}” is given twice. Keep one.", name=quoted(name)), number)
            self._unread[name] = number, value.strip()

    def __contains__(self, name: str) -> bool:
        return name in self._unread

    def missing(self, name: str) -> RecordError:
        return RecordError(
            msg("A line “{name}: …” is missing above the first turn.", name=name), self.last_line
        )

    @contextmanager
    def reading(self, name: str) -> Iterator[str]:
        if name not in self:
            raise self.missing(name)
        number, text = self._unread.pop(name)
        with errors_at_line(number):
            yield text

    def number(self, name: str, low: int, high: int) -> int | None:
        if name not in self:
            return None
        with self.reading(name) as text:
            return whole_number(name, read_value(text), low, high)

    def switch(self, name: str) -> bool:
        if name not in self:
            return False
        with self.reading(name) as text:
            if not isinstance(value := read_value(text), bool):
                raise RecordError(msg("“{name}” must be yes or no.", name=name))
            return value

    def refuse_unread(self) -> None:
        for name, (number, _) in self._unread.items():
            raise RecordError(
                msg("“{name}” has no meaning here. Check its spelling.", name=quoted(name)), number
            )


MAX_NAME_LENGTH = 40

# Editors and messengers turn straight quotes into curly ones.
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?|[“”„«"](.*?)[“”»"]\s*(?:#.*)?')
_NOT_PRINTED = ("Cc", "Cs", "Zl", "Zp")


def write_names(names: tuple[str, ...]) -> dict[str, object]:
    return {
        f"name {seat}": json.dumps(_checked_name(name), ensure_ascii=False) for seat, name in enumerate(names)
    }


def read_names(fields: Fields, players: int) -> tuple[str, ...]:
    """Returns a name for each seat, or an empty tuple if the game names nobody."""
    labels = [f"name {seat}" for seat in range(players)]
    if not any(label in fields for label in labels):
        return ()
    return tuple(_read_name(fields, label) if label in fields else "" for label in labels)


def _read_name(fields: Fields, label: str) -> str:
    with fields.reading(label) as text:
        found = _QUOTED.fullmatch(text)
        if not found:
            return _checked_name(text.partition("#")[0].strip())
        name = found[2] if found[1] is None else found[1]
        with suppress(ValueError):  # a backslash that was typed by hand stands for itself
            name = json.loads(f'"{name}"')
        return _checked_name(name)


def _checked_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH or any(unicodedata.category(char) in _NOT_PRINTED for char in name):
        raise RecordError(msg("A name is one line of at most {count} characters.", count=MAX_NAME_LENGTH))
    return name


_SWITCHES = {"has played": "has_played", "has taken": "has_taken", "blocked": "blocked"}


def write_position(position: Position) -> dict[str, object]:
    fields: dict[str, object] = {}
    for seat, (hand, pile) in enumerate(zip(position.hands, position.piles, strict=True)):
        fields |= {f"hand {seat}": _write_card_list(hand), f"pile {seat}": _write_card_list(pile)}
    for seat, sides in enumerate(position.sides):
        fields[f"sides {seat}"] = " / ".join(map(_write_card_list, sides))
    for place, (run, rank) in enumerate(zip(position.centre, position.centre_ranks, strict=True), 1):
        fields[f"centre {place}"] = _write_card_list(run) + (
            f" = {RANK_TEXT[rank]}" if run and run[-1].rank != rank else ""
        )
    fields |= {
        "stock": _write_card_list(position.stock),
        "set aside": _write_card_list(position.set_aside),
        "to move": position.seat,
        "turn": position.turn,
        "passes": position.passes or None,
        "generator": position.generator or None,
        "stuck": "yes" if position.over and all(position.cards_left) else None,
    }
    return fields | {name: "yes" for name, field in _SWITCHES.items() if getattr(position, field)}


def read_position(fields: Fields, rules: Rules) -> Position:
    def cards(name: str) -> Cards:
        with fields.reading(name) as text:
            return _read_card_list(text)

    # A field that the style has no use for is left unread, and so refused.
    has_sides = traits_of(rules).side_piles > 0
    has_played, stuck = fields.switch("has played"), has_sides and fields.switch("stuck")
    has_taken, blocked = (not has_sides and fields.switch(name) for name in ("has taken", "blocked"))
    most_passes = STUCK_ROUNDS * rules.players - (not stuck) if has_sides else rules.players - 1
    runs = [_read_run(fields, place, rules, blocked) for place in range(1, rules.centre_piles + 1)]
    position = Position(
        rules,
        hands=tuple(cards(f"hand {seat}") for seat in range(rules.players)),
        piles=tuple(cards(f"pile {seat}") for seat in range(rules.players)),
        stock=cards("stock"),
        centre=tuple(run for run, _ in runs),
        centre_ranks=tuple(rank for _, rank in runs),
        set_aside=cards("set aside"),
        seat=fields.number("to move", 0, rules.players - 1) or 0,
        turn=fields.number("turn", 1, 10**6) or 1,
        has_played=has_played,
        has_taken=has_taken,
        passes=fields.number("passes", 0, most_passes) or 0,
        blocked=blocked,
        sides=tuple(_read_sides(fields, seat, rules) for seat in range(rules.players) if has_sides),
        generator=(fields.number("generator", 0, MASK) or 0) if has_sides else 0,
    )
    with errors_at_line(fields.last_line):
        heaps = (*position.hands, *position.piles, *position.centre, position.stock, position.set_aside)
        check_whole_deck(rules, tuple(chain(*heaps, *chain(*position.sides))))
        out = [seat for seat, left in enumerate(position.cards_left) if not left]
        if out not in ([], [position.seat]):
            raise already_won(out[-1])
    if out or stuck:
        position.decide()
    return position


def _read_sides(fields: Fields, seat: int, rules: Rules) -> tuple[Cards, ...]:
    with fields.reading(f"sides {seat}") as text:
        sides, count = tuple(map(_read_card_list, text.split("/"))), traits_of(rules).side_piles
        if len(sides) != count:
            raise RecordError(msg("List all {count} side piles, as in “9H 8D / 5C / - / -”.", count=count))
        return sides


def _read_run(fields: Fields, place: int, rules: Rules, blocked: bool) -> tuple[Cards, int]:
    with fields.reading(f"centre {place}") as text:
        listed, _, named = text.partition("=")
        run = _read_card_list(listed)
        possible = {0}  # what the top card may count as, given the wild cards below it
        last, wild = traits_of(rules).last_rank, traits_of(rules).wild
        for card in run:
            fitting = {rank for top in possible for rank in fitting_ranks(rules, blocked, top) if rank < last}
            possible = fitting if card.rank in wild else fitting & {card.rank}
        if named:
            possible &= {read_rank_and_suit(named)[0]}
        if len(possible) != 1:
            raise RecordError(
                msg(
                    "These cards are no unfinished run. List them from the bottom; a wild card on top is like “X = 7”."
                )
            )
        return run, possible.pop()


def _write_card_list(cards: Cards) -> str:
    return write_cards(cards) or "-"


def _read_card_list(text: str) -> Cards:
    return () if text.strip() in ("-", "–", "—") else read_cards(text)

"""The tasks that a teacher sets a class (a lesson, one deal for all, or pairs), and the pupils' results in them."""

import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from hatred_nb.browser_storage import Storage, as_mapping
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.online.classes import Classroom, Pupil
from hatred_nb.online.store import DamagedRecord, Item, from_record
from hatred_nb.online.tables import Seat, SharedTable, TableOptions, table_record
from hatred_nb.session import HUMAN, game_id

Outcome = Literal["playing", "won", "lost", "drawn"]


@dataclass(frozen=True)
class DealResult:
    outcome: Outcome
    turns: int
    cards_left: int
    assisted: bool


def _set(classroom: Classroom, tables: dict[str, Any] | None = None, **changes: Any) -> None:
    """Replaces the current task. Its paired games are added to the pupils' scores, and their tables are deleted."""
    key, tables = classroom.record.key, tables or {}
    totals = {
        pupil: replace(pupil.record, paired=list(paired_score(classroom, pupil)))
        for pupil in classroom.pupils.values()
    }
    classroom.save(
        *(classroom.pupil_item(pupil, record) for pupil, record in totals.items()),
        *(Item("table", key, name, None) for name in classroom.store.read("table", key)),
        *(Item("table", key, name, record) for name, record in tables.items()),
        tasks=classroom.record.tasks + 1,
        **changes,
    )
    for pupil, record in totals.items():
        pupil.record = record
    classroom.close_tables()
    classroom.tables = [
        SharedTable(name, key, record, classroom.store, classroom.runner) for name, record in tables.items()
    ]
    classroom.changed.emit()
    for table in classroom.tables:
        table.resume()


def end_task(classroom: Classroom) -> None:
    _set(classroom, task=None)


def set_lesson(classroom: Classroom, lesson: str) -> None:
    _set(classroom, task="lesson", lesson=lesson)


def set_deal(classroom: Classroom, rules: Rules, bot: str) -> None:
    """Gives every pupil the same cards. The bot's seed is the same too, so it answers equal moves equally."""
    game = Game(rules, bot_seed=secrets.randbelow(10**15))
    tags(game).seats = (HUMAN, *[bot] * (rules.players - 1))
    _set(classroom, task="deal", deal=game.to_text())


def set_pairs(classroom: Classroom, rules: Rules, bot: str) -> None:
    """Pairs the pupils who are present at random. With an odd number, one of them plays the bot."""
    seats = [Seat(pupil.record.name, pupil.key) for pupil in classroom.pupils.values() if pupil.pages]
    if not seats:
        raise HatredError(msg("Nobody is here to be paired."))
    secrets.SystemRandom().shuffle(seats)
    seats += [Seat(bot=bot)] * (len(seats) % 2)
    tables = {}
    for pair in zip(seats[::2], seats[1::2], strict=True):
        game = Game(rules)
        tags(game).names = tuple(occupant.name for occupant in pair)
        tables[secrets.token_hex(8)] = table_record(TableOptions(rules), pair, game)
    _set(classroom, tables, task="pairs")


def paired_score(classroom: Classroom, pupil: Pupil) -> tuple[int, int]:
    """Returns how many paired games the pupil has won, and how many they have played."""
    won, played = pupil.record.paired
    if table := classroom.table_of(pupil):
        return won + table.seats[table.seat_of(pupil.key) or 0].wins, played + table.played
    return won, played


def class_deal(classroom: Classroom) -> Game | None:
    dealt = _read_deal(classroom.record.deal)
    return dealt.copy() if dealt else None


@lru_cache(maxsize=8)
def _read_deal(text: str | None) -> Game | None:
    with suppress(RecordError):
        return Game.from_text(text) if text else None
    return None


def record_deal_result(classroom: Classroom, game: Game, storage: Storage) -> None:
    """Stores the pupil's result if ``game`` is the class's deal. A finished result is never replaced."""
    dealt = class_deal(classroom)
    if not dealt or game.deal != dealt.deal or game_id(game) != game_id(dealt):
        return
    before = _result(storage, dealt)
    if before is None or before.outcome == "playing":
        outcome: Outcome = (
            "playing"
            if not game.over
            else "drawn"
            if game.winner is None
            else "lost"
            if game.winner
            else "won"
        )
        assisted = game.assisted or bool(before and before.assisted)
        result = DealResult(outcome, game.turns, game.view(0).cards_left[0], assisted)
        storage.put("class", "deal", {"game": game_id(dealt), **asdict(result)})


def deal_results(classroom: Classroom) -> dict[str, DealResult | None]:
    dealt = class_deal(classroom)
    return {key: _result(pupil.storage, dealt) for key, pupil in classroom.pupils.items()} if dealt else {}


def _result(storage: Storage, dealt: Game) -> DealResult | None:
    kept: dict[str, Any] = dict(as_mapping(storage.of("class").get("deal")))
    with suppress(DamagedRecord):
        return from_record(DealResult, kept) if kept.pop("game", None) == game_id(dealt) else None
    return None

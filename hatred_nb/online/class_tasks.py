"""What a teacher can set the whole class to do, and how each pupil has fared. A new task ends the last."""

import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.online.classes import Classroom, Pupil
from hatred_nb.online.store import DamagedRecord, Item, from_record
from hatred_nb.online.tables import Chair, SharedTable, Terms, table_record
from hatred_nb.session import HUMAN, game_id
from hatred_nb.storage import Memory, mapping

Outcome = Literal["playing", "won", "lost", "drawn"]


@dataclass(frozen=True)
class DealResult:
    outcome: Outcome
    turns: int
    cards_left: int
    assisted: bool


def _set(classroom: Classroom, tables: dict[str, Any] | None = None, **changes: Any) -> None:
    """The paired games of the last task are added to the standings, and their tables are cleared away."""
    key, tables = classroom.register.key, tables or {}
    totals = {
        pupil: replace(pupil.enrolment, paired=list(standing(classroom, pupil)))
        for pupil in classroom.pupils.values()
    }
    classroom.amend(
        *(classroom.enrolment_item(pupil, enrolment) for pupil, enrolment in totals.items()),
        *(Item("table", key, name, None) for name in classroom.store.read("table", key)),
        *(Item("table", key, name, record) for name, record in tables.items()),
        tasks=classroom.register.tasks + 1,
        **changes,
    )
    for pupil, enrolment in totals.items():
        pupil.enrolment = enrolment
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
    """The bot's seed is the same for all too, so that it answers the same moves alike."""
    game = Game(rules, bot_seed=secrets.randbelow(10**15))
    tags(game).seats = (HUMAN, *[bot] * (rules.players - 1))
    _set(classroom, task="deal", deal=game.to_text())


def set_pairs(classroom: Classroom, rules: Rules, bot: str) -> None:
    """Those who are present are paired by lot, and the odd one out plays the bot."""
    chairs = [Chair(pupil.enrolment.name, pupil.key) for pupil in classroom.pupils.values() if pupil.pages]
    if not chairs:
        raise HatredError(msg("Nobody is here to be paired."))
    secrets.SystemRandom().shuffle(chairs)
    chairs += [Chair(bot=bot)] * (len(chairs) % 2)
    tables = {}
    for pair in zip(chairs[::2], chairs[1::2], strict=True):
        game = Game(rules)
        tags(game).names = tuple(chair.name for chair in pair)
        tables[secrets.token_hex(8)] = table_record(Terms(rules), pair, game)
    _set(classroom, tables, task="pairs")


def standing(classroom: Classroom, pupil: Pupil) -> tuple[int, int]:
    """Paired games won and played."""
    won, played = pupil.enrolment.paired
    if table := classroom.table_of(pupil):
        return won + table.chairs[table.seat_of(pupil.key) or 0].wins, played + table.played
    return won, played


def class_deal(classroom: Classroom) -> Game | None:
    dealt = _read_deal(classroom.register.deal)
    return dealt.copy() if dealt else None


@lru_cache(maxsize=8)
def _read_deal(text: str | None) -> Game | None:
    with suppress(RecordError):
        return Game.from_text(text) if text else None
    return None


def note_deal(classroom: Classroom, game: Game, memory: Memory) -> None:
    """Keep how a pupil stands in the class's deal, if this is that game. Its first result stands."""
    dealt = class_deal(classroom)
    if not dealt or game.deal != dealt.deal or game_id(game) != game_id(dealt):
        return
    before = _result(memory, dealt)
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
        memory.put("class", "deal", {"game": game_id(dealt), **asdict(result)})


def deal_results(classroom: Classroom) -> dict[str, DealResult | None]:
    dealt = class_deal(classroom)
    return {key: _result(pupil.memory, dealt) for key, pupil in classroom.pupils.items()} if dealt else {}


def _result(memory: Memory, dealt: Game) -> DealResult | None:
    kept: dict[str, Any] = dict(mapping(memory.of("class").get("deal")))
    with suppress(DamagedRecord):
        return from_record(DealResult, kept) if kept.pop("game", None) == game_id(dealt) else None
    return None

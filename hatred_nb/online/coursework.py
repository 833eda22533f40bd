"""A class's assignments, its pupils' results and the games that count. A change is stored before it takes effect."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, zip_longest
from typing import Any

from hatred_nb.browser_storage import Storage
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import Rules, read_rules, write_rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.jobs import Runner
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.marks import Marks
from hatred_nb.online.assigned_games import AssignedGame, GameRecord, game_record
from hatred_nb.online.assignment_marks import (
    GAME_POINTS,
    RESULT_TYPES,
    GameResult,
    Result,
    lessons_result,
    outcome_of,
)
from hatred_nb.online.assignments import Assignment, AssignmentKind
from hatred_nb.online.pupils import Pupil
from hatred_nb.online.store import DamagedRecord, Item, Store, from_record
from hatred_nb.session import HUMAN
from hatred_nb.signals import Signal

MAX_ASSIGNMENTS = 200
Lessons = Callable[[], Mapping[str, Lesson]]  # returns all the lessons that there are now, by name
_Results = dict[tuple[Pupil, str], Result | None]  # new results by pupil and assignment; None deletes one


class Coursework:
    """Owns the assignments of the class ``key``, and is the only writer of its pupils' results."""

    def __init__(
        self,
        key: str,
        pupils: Mapping[str, Pupil],
        store: Store,
        runner: Runner,
        lessons: Lessons,
        changed: Signal,
    ) -> None:
        self._key, self._pupils, self._store, self._runner = key, pupils, store, runner
        self.lessons, self._changed = lessons, changed
        self._games: dict[str, AssignedGame] = {}  # those that are in use
        found, self.damaged = store.read_records(Assignment, "assignment", key)
        self.assignments = {each.key: each for each in sorted(found.values(), key=lambda each: each.number)}
        for pupil in pupils.values():
            for name, stored in store.read("result", self._owner(pupil)).items():
                try:
                    if name in self.assignments:
                        pupil.results[name] = from_record(RESULT_TYPES[self.assignments[name].kind], stored)
                except DamagedRecord:
                    pupil.damaged.add(name)

    def _owner(self, pupil: Pupil) -> str:
        return f"{self._key}/{pupil.key}"

    def _write(self, results: _Results, *items: Item, dropping: str | None = None) -> None:
        """Stores the results in one transaction with the items, and then gives them to the pupils."""
        self._store.write(
            *items,
            *(Item("result", self._owner(pupil), key, result) for (pupil, key), result in results.items()),
            dropping=dropping,
        )
        for (pupil, key), result in results.items():
            pupil.damaged.discard(key)
            if result:
                pupil.results[key] = result
            else:
                pupil.results.pop(key, None)

    def _save(self, assignment: Assignment, results: _Results, *items: Item) -> Assignment:
        self._write(results, Item("assignment", self._key, assignment.key, assignment), *items)
        self.assignments[assignment.key] = assignment
        for game in self._games.values():
            if game.record.assignment == assignment.key and assignment.is_closed:
                game.stop()
        self._changed.emit()
        return assignment

    def _new(self, kind: AssignmentKind, title: str, due: float | None, **fields: Any) -> Assignment:
        if len(self.assignments) >= MAX_ASSIGNMENTS:
            raise HatredError(msg("A class can have up to {count} assignments.", count=MAX_ASSIGNMENTS))
        number = max((each.number for each in self.assignments.values()), default=0) + 1
        return Assignment(secrets.token_hex(6), number, kind, self._unique(title), due=due, **fields)

    def _unique(self, title: str, but: str = "") -> str:
        """Numbers a title that is in use, since a gradebook finds a column by its title."""
        taken = {each.title.casefold() for each in self.assignments.values() if each.key != but}
        titles = (title if number == 1 else f"{title} {number}" for number in count(1))
        return next(each for each in titles if each.casefold() not in taken)

    def set_lessons(self, title: str, due: float | None, lessons: Sequence[Lesson]) -> Assignment:
        """Sets some lessons. Steps that a pupil has solved already count."""
        steps = {lesson.name: len(lesson.steps) for lesson in lessons}
        keys = [step.key for lesson in lessons for step in lesson.steps]
        assignment = self._new("lessons", title, due, maximum=len(keys), lessons=steps, steps=keys)
        return self._save(assignment, self._credit_everybody([assignment]))

    def set_deal(self, title: str, due: float | None, rules: Rules, bot: str) -> Assignment:
        """Gives every pupil the same cards. The bot's seed is the same too, so it answers equal moves equally."""
        deal = _new_game(rules, [HUMAN, bot]).to_text()
        fields = {"maximum": GAME_POINTS["won"], "rules": write_rules(rules), "bot": bot, "deal": deal}
        return self._save(self._new("deal", title, due, **fields), {})

    def set_pairs(self, title: str, due: float | None, rules: Rules, bot: str) -> Assignment:
        """Sets a round of pairs, and pairs the pupils who are here."""
        fields = {"maximum": GAME_POINTS["won"], "rules": write_rules(rules), "bot": bot}
        return self.pair(self._new("pairs", title, due, **fields), absent_too=False)

    def edit(self, assignment: Assignment, title: str, due: float | None) -> None:
        self._save(replace(assignment, title=self._unique(title, but=assignment.key), due=due), {})

    def close(self, assignment: Assignment) -> None:
        """Makes the marks final, and lets the pupils see the cards of their games."""
        self._save(replace(assignment, is_closed=True), {})

    def reopen_lessons(self, assignment: Assignment) -> None:
        reopened = replace(assignment, is_closed=False)
        self._save(reopened, self._credit_everybody([reopened]))

    def delete(self, assignment: Assignment) -> None:
        pupils = self._pupils.values()
        games = {key for pupil in pupils if (key := _game_key(pupil.results.get(assignment.key)))}
        results: _Results = {(pupil, assignment.key): None for pupil in pupils}
        self._delete_games(games, results, Item("assignment", self._key, assignment.key, None))
        del self.assignments[assignment.key]
        self._changed.emit()

    # Lessons

    def _credit(
        self, pupil: Pupil, assignments: Iterable[Assignment], marks: Marks, solved_at: Mapping[str, object]
    ) -> _Results:
        results: _Results = {}
        lessons = self.lessons()
        for assignment in assignments:
            if assignment.kind == "lessons" and not assignment.is_closed:
                before = pupil.results.get(assignment.key)
                if (after := lessons_result(assignment, before, lessons, marks, solved_at)) != before:
                    results[pupil, assignment.key] = after
        return results

    def _credit_everybody(self, assignments: Sequence[Assignment]) -> _Results:
        results: _Results = {}
        for pupil in self._pupils.values():
            results |= self._credit(pupil, assignments, pupil.marks, pupil.storage.of("solved"))
        return results

    def follow_lessons(self) -> None:
        """Credits what an edit has earned, as when the one step that a pupil had not solved is deleted."""
        if results := self._credit_everybody(list(self.assignments.values())):
            self._write(results)
        self._changed.emit()

    def keep(self, pupil: Pupil, items: Mapping[str, object], source: Storage) -> None:
        """Stores items that were put in ``source``, with the time of any step just solved and the points for it."""
        solved = {
            name.removeprefix("step:"): time.time()
            for name in items
            if name.startswith("step:") and items[name]
        }
        results: _Results = {}
        if solved:
            items = {**items, **{f"solved:{key}": at for key, at in solved.items()}}
            solved_at = {**pupil.storage.of("solved"), **solved}
            results = self._credit(pupil, self.assignments.values(), Marks(source), solved_at)
        self._write(
            results, *(Item("item", self._owner(pupil), name, value) for name, value in items.items())
        )
        pupil.take_items(items, source)
        if results:
            pupil.changed.emit()

    # Games

    def unpaired(self, assignment: Assignment) -> list[Pupil]:
        return [pupil for pupil in self._pupils.values() if assignment.key not in pupil.results]

    def pair(self, assignment: Assignment, *, absent_too: bool) -> Assignment:
        """Pairs, by lot, the pupils who have no game in this round. With an odd number, one plays the bot."""
        waiting = [pupil for pupil in self.unpaired(assignment) if pupil.pages or absent_too]
        secrets.SystemRandom().shuffle(waiting)
        results: _Results = {}
        items = []
        for pair in zip_longest(waiting[::2], waiting[1::2]):
            game = _new_game(
                read_rules(assignment.rules), [HUMAN if each else assignment.bot for each in pair]
            )
            key, record = (
                secrets.token_hex(8),
                game_record(assignment.key, [each.key if each else None for each in pair], game),
            )
            results |= self._game_results(key, record, game, set())
            items.append(Item("game", self._key, key, record))
        return self._save(assignment, results, *items)

    def split_pair(self, assignment: Assignment, pupil: Pupil) -> None:
        """Deletes an unfinished paired game, so that its pupils can be paired again."""
        result = pupil.results.get(assignment.key)
        if (
            isinstance(result, GameResult)
            and result.game
            and not (result.outcome or assignment.is_closed or assignment.deal)
        ):
            pair = filter(None, [pupil, self._pupils.get(result.partner or "")])
            self._delete_games({result.game}, {(each, assignment.key): None for each in pair})
            self._changed.emit()

    def erase(self, pupil: Pupil, *items: Item) -> None:
        """Deletes a pupil's items, results and games. A partner keeps a finished game, or else is unpaired."""
        games = set[str]()
        results: _Results = {}
        for key, result in pupil.results.items():
            if isinstance(result, GameResult) and result.game:
                partner = self._pupils.get(result.partner or "")
                if partner and (result.outcome or self.assignments[key].is_closed):
                    continue
                games.add(result.game)
                results |= {(partner, key): None} if partner else {}
        self._delete_games(games, results, *items, dropping=self._owner(pupil))

    def _delete_games(
        self, keys: set[str], results: _Results, *items: Item, dropping: str | None = None
    ) -> None:
        self._write(results, *items, *(Item("game", self._key, key, None) for key in keys), dropping=dropping)
        for key in keys & self._games.keys():
            self._games.pop(key).stop()

    def game_of(self, assignment: Assignment, pupil: Pupil) -> AssignedGame | None:
        """Returns the pupil's game in an assignment, if she has one. Her copy of a deal is made when first needed."""
        result = pupil.results.get(assignment.key)
        if assignment.deal and not (assignment.is_closed or _game_key(result) or (result and result.points)):
            game = Game.from_text(assignment.deal)
            record = game_record(assignment.key, [pupil.key, *[None] * (game.rules.players - 1)], game)
            self._save_game(secrets.token_hex(8), record, game, set())
        key = _game_key(pupil.results.get(assignment.key))
        if key is None:
            return None
        if key not in self._games:
            try:
                record = from_record(GameRecord, self._store.read("game", self._key, key).get(key))
                self._games[key] = AssignedGame(record, self._runner, partial(self._save_game, key))
            except DamagedRecord:
                pupil.damaged.add(assignment.key)
                raise
            if assignment.is_closed:
                self._games[key].stop()
        return self._games[key]

    def _save_game(self, key: str, record: GameRecord, game: Game, movers: set[int]) -> None:
        results = self._game_results(key, record, game, movers)
        self._write(results, Item("game", self._key, key, record))
        for pupil, _ in results:
            pupil.changed.emit()

    def _game_results(self, key: str, record: GameRecord, game: Game, movers: set[int]) -> _Results:
        results: _Results = {}
        cards_left = game.view(None).cards_left
        for seat, holder in enumerate(record.pupils):
            if pupil := self._pupils.get(holder or ""):
                before = pupil.results.get(record.assignment)
                results[pupil, record.assignment] = GameResult(
                    game=key,
                    partner=next((other for other in record.pupils if other not in (None, holder)), None),
                    outcome=outcome_of(game, seat),
                    turns=game.turns,
                    cards_left=cards_left[seat],
                    at=time.time() if seat in movers else before.at if before else None,
                    assisted=isinstance(before, GameResult) and before.assisted,
                )
        return results

    def tick(self) -> None:
        """Retries a bot's move that could not be stored, and unloads the games that are not in use."""
        for key, game in list(self._games.items()):
            if game.is_stalled:
                game.resume()
            elif game.is_idle:
                del self._games[key]

    def stop_games(self) -> None:
        while self._games:
            self._games.popitem()[1].stop()


def _game_key(result: Result | None) -> str | None:
    return result.game if isinstance(result, GameResult) else None


def _new_game(rules: Rules, seats: Sequence[str]) -> Game:
    game = Game(rules, bot_seed=secrets.randbelow(10**15))
    tags(game).seats = tuple(seats)
    return game

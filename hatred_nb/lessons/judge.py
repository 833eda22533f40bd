"""Judges an attempt at a step with the real engine. The learner is seat 0."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hatred_nb.bots import Bot, bot
from hatred_nb.bots.asking import ask
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.choices import effect
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.moves import END, Move, as_move
from hatred_nb.engine.records.fields import write_position
from hatred_nb.engine.rules import write_rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, Phrase, msg, quoted
from hatred_nb.lessons.goals import _Goal
from hatred_nb.lessons.slips import Blame, last_choice, stopped_short
from hatred_nb.lessons.whole_game import good_move

LEARNER = 0
_MOST_POSITIONS = 1500  # a search that has not ended by then gives the learner the benefit of the doubt


class Verdict(NamedTuple):
    solved: bool
    reason: Phrase | None = None
    refutation: tuple[Move, ...] = ()  # how the game would go on to be lost, where that is certain


class _TooDeep(Exception):
    pass


def _position_lines(game: Game) -> list[str]:
    fields = write_position(moments(game)[-1].position)
    return sorted(f"{name}: {value}" for name, value in fields.items() if value is not None)


class Judge(ABC):
    @property
    @abstractmethod
    def opponent(self) -> Bot:
        """Who plays every seat but the learner's."""

    @property
    @abstractmethod
    def terms(self) -> Sequence[str]:
        """What is asked, as lines of text that are the same wherever and whenever the task is made."""

    @abstractmethod
    def new_game(self) -> Game: ...

    @abstractmethod
    def verdict(self, game: Game) -> Verdict | None:
        """None while the attempt goes on."""

    @abstractmethod
    def next_move(self, game: Game) -> Move | None:
        """A move that leads to the goal, or None if none does."""

    def open_hands(self, view: View) -> Mapping[int, Cards]:
        """The other hands that the learner can work out, and is spared the trouble."""
        return {}

    def notes(self, view: View) -> Sequence[Phrase]:
        """What the learner should know besides the task."""
        return ()


class GoalJudge(Judge):
    """The goal must be met, against greedy, within as many of the learner's turns as the solution takes."""

    def __init__(
        self, start: Game, goal: _Goal, solution: Sequence[Move | str], whole_game: bool, blame: Blame | None
    ) -> None:
        self._start, self._goal, self._whole_game, self._blame = start.copy(), goal, whole_game, blame
        self._first = len(moments(start))
        self.prove(solution)

    def prove(self, solution: Sequence[Move | str]) -> None:
        """Play the solution, and raise unless it meets the goal."""
        self._last_turn = 0
        self._is_proved = False
        self._model = self._follow(solution)
        self._is_proved = True

    @property
    def opponent(self) -> Bot:
        return bot("greedy")

    @property
    def terms(self) -> Sequence[str]:
        """Functions cannot be compared, so a goal with one is known by the position that first meets it."""
        return [
            write_rules(self._start.rules),
            *_position_lines(self._start),
            *sorted(self._goal._terms),
            "whole game" if self._whole_game else f"by turn {self._last_turn}",
            *(_position_lines(self._model) if self._goal._is_own else ()),
        ]

    def new_game(self) -> Game:
        return self._start.copy()

    def _lacks(self, game: Game) -> Message | None:
        events = [event for moment in moments(game)[self._first :] for event in moment.events]
        own = [event for event in events if getattr(event, "seat", None) == LEARNER]
        try:
            return self._goal._lacks(game.view(LEARNER), own)
        except (Exception, SystemExit) as error:
            if not (self._goal._is_own and self._is_proved):
                raise
            # A teacher's function need not expect every position, and the learner must be able to go on.
            cause = quoted(f"{type(error).__name__}: {error}", 200)
            return msg("This step’s goal could not be checked after those moves ({cause}).", cause=cause)

    def _play_unasked(self, game: Game) -> None:
        """The opponents' moves and a lone ``end``, as at a table; but nothing once the goal is met."""
        while not game.over and self._lacks(game):
            if game.to_move == LEARNER and game.legal_moves != (END,):
                return
            game.play(ask(self.opponent, game))

    def _follow(self, solution: Sequence[Move | str]) -> Game:
        game = self.new_game()
        self._play_unasked(game)
        if not self._lacks(game):
            raise HatredError(msg("The goal is met before the learner has moved. Ask for more."))
        for number, move in enumerate(solution, 1):
            try:
                if as_move(move) == END and game.turns > self._last_turn > 0:
                    continue  # it was the only move, and has been made
                if not self._lacks(game):
                    break
                self._last_turn = game.turns
                game.play(move)
            except IllegalMove as error:
                text = msg("Move {number} of the solution is refused. {cause}", number=number, cause=error)
                raise HatredError(text) from None
            self._play_unasked(game)
        if lack := self._lacks(game):
            raise HatredError(msg("The solution does not reach the goal. {cause}", cause=lack))
        return game

    def verdict(self, game: Game) -> Verdict | None:
        """A failure waits for the opponents, to show what they do with it."""
        lack = self._lacks(game)
        if lack is None:
            return Verdict(True)
        if game.over:
            return Verdict(False, lack if self._whole_game else self._cause(game) or lack)
        if self._whole_game or game.to_move != LEARNER or game.legal_moves == (END,):
            return None
        return None if self.next_move(game) else Verdict(False, self._cause(game) or lack)

    def _cause(self, game: Game) -> Message | None:
        slip = last_choice(game, LEARNER, self._first - 1)
        if slip and self._blame and slip.move.kind == self._blame.kind:
            return msg(self._blame.text)
        if slip and slip.ends_turn and (missed := self._proved_move(slip.before)) and missed.kind == "play":
            return stopped_short(missed, slip.before.view(LEARNER))
        return None

    def next_move(self, game: Game) -> Move | None:
        return self._proved_move(game, in_doubt=game.legal_moves[0])

    def _proved_move(self, game: Game, in_doubt: Move | None = None) -> Move | None:
        made, model = game.moves, self._model.moves
        if len(made) < len(model) and made == model[: len(made)]:
            return model[len(made)]
        if self._whole_game:
            return good_move(game, LEARNER, self.opponent, lambda end: not self._lacks(end))
        try:
            return self._search(game.copy(), [_MOST_POSITIONS])
        except _TooDeep:
            return in_doubt

    def _worth_trying(self, game: Game) -> Sequence[Move]:
        """Of discards onto like side piles one will do, since neither our goals nor the opponent can tell."""
        if self._goal._is_own:
            return game.legal_moves
        view, firsts = game.view(LEARNER), dict[object, Move]()
        for move in game.legal_moves:
            firsts.setdefault((move.rank, effect(view, move)) if move.kind == "discard" else move, move)
        return list(firsts.values())

    def _search(self, game: Game, budget: list[int]) -> Move | None:
        if game.turns > self._last_turn:
            return None
        depth = len(moments(game))
        for move in self._worth_trying(game):
            if budget[0] <= 0:
                raise _TooDeep
            game.play(move)
            self._play_unasked(game)
            budget[0] -= len(moments(game)) - depth
            found = not self._lacks(game) or self._search(game, budget)
            while len(moments(game)) > depth:
                game.undo()
            if found:
                return move
        return None

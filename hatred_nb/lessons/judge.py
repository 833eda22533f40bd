"""Judges an attempt at a step with the real engine. The learner is seat 0, and greedy has the others."""

from collections.abc import Sequence
from typing import NamedTuple

from hatred_nb.bots import bot
from hatred_nb.bots.asking import ask
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.moves import END, Move, as_move
from hatred_nb.i18n import HatredError, Message, msg
from hatred_nb.lessons.goals import _Goal

LEARNER = 0
OPPONENT = "greedy"
_MOST_POSITIONS = 1500  # a search that has not ended by then gives the learner the benefit of the doubt


class Verdict(NamedTuple):
    solved: bool
    reason: Message | None = None


class _TooDeep(Exception):
    pass


class Judge:
    """The goal must be met within as many of the learner's turns as the solution takes."""

    def __init__(self, start: Game, goal: _Goal, solution: Sequence[Move | str], whole_game: bool) -> None:
        self._start, self._goal, self._whole_game = start.copy(), goal, whole_game
        self._first = len(moments(start))
        self._last_turn = 0
        self._model = self._follow(solution)

    def new_game(self) -> Game:
        return self._start.copy()

    def _lacks(self, game: Game) -> Message | None:
        events = [event for moment in moments(game)[self._first :] for event in moment.events]
        return self._goal._lacks(
            game.view(LEARNER), [e for e in events if getattr(e, "seat", None) == LEARNER]
        )

    def _play_unasked(self, game: Game) -> None:
        """The opponents' moves and a lone ``end``, as at a table; but nothing once the goal is met."""
        while not game.over and self._lacks(game):
            if game.to_move == LEARNER and game.legal_moves != (END,):
                return
            game.play(ask(bot(OPPONENT), game))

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
        """None while the attempt goes on. A failure waits for the opponents, to show what they do with it."""
        lack = self._lacks(game)
        if lack is None:
            return Verdict(True)
        if game.over:
            return Verdict(False, lack)
        if self._whole_game or game.to_move != LEARNER or game.legal_moves == (END,):
            return None
        return None if self.next_move(game) else Verdict(False, lack)

    def next_move(self, game: Game) -> Move | None:
        """A move that leads to the goal, or None if none does."""
        made, model = game.moves, self._model.moves
        if len(made) < len(model) and made == model[: len(made)]:
            return model[len(made)]
        try:
            return (
                self._search(game.copy(), [_MOST_POSITIONS]) if not self._whole_game else game.legal_moves[0]
            )
        except _TooDeep:
            return game.legal_moves[0]

    def _search(self, game: Game, budget: list[int]) -> Move | None:
        if game.turns > self._last_turn:
            return None
        depth = len(moments(game))
        for move in game.legal_moves:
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

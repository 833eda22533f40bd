"""Judges a learner's try at a step with the real engine, and finds the next good move. The learner is seat 0."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from hatred_nb.bots import Bot, bot
from hatred_nb.bots.asking import ask
from hatred_nb.coach.wording import card_of
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.choices import distinct_moves, effect
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments, rewound
from hatred_nb.engine.moves import END, Move, as_move
from hatred_nb.engine.naming import card_name
from hatred_nb.engine.records.fields import write_position
from hatred_nb.engine.rules import write_rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, Message, Phrase, msg, quoted
from hatred_nb.lessons.goals import Goal


class MistakeText(NamedTuple):
    """The text to show when a try failed by a move of this kind, such as "play" or "take"."""

    kind: str
    text: str


class LosingMove(NamedTuple):
    """The move with which a try went wrong, and the game before it."""

    before: Game
    move: Move

    @property
    def ends_turn(self) -> bool:
        return self.move.kind in ("end", "discard")


def last_choice(game: Game, seat: int, first: int) -> LosingMove | None:
    """Returns the seat's last real choice. A try stops as soon as it cannot succeed, so that choice lost it."""
    for index, (before, after) in reversed(list(enumerate(pairwise(moments(game))))[first:]):
        if before.position.seat == seat and len(before.legal_moves) > 1 and after.move:
            return LosingMove(rewound(game, index), after.move)
    return None


def stopped_short(missed: Move, view: View) -> Message:
    return msg(
        "You ended your turn too soon: you could still have played {card:acc}.",
        card=card_name(card_of(missed, view), view.rules),
    )


_MAX_MOVES = 8000  # the most moves tried for one hint, which take a fraction of a second


class _DiscrepancySearch:
    """A limited discrepancy search: the bot ``plain`` makes every move, except for a few of the learner's."""

    def __init__(self, seat: int, plain: Bot, is_met: Callable[[Game], bool]) -> None:
        self._seat, self._plain, self._is_met = seat, plain, is_met
        self.moves_left = _MAX_MOVES
        self.has_seen_all = False

    def line(self, game: Game, deviations: int) -> tuple[Move, ...] | None:
        """Returns all the moves of a game that meets the goal, or None if none is found. It plays moves on ``game``."""
        forks: list[tuple[Game, Move]] = []
        while not game.over:
            if self.moves_left <= 0:
                return None
            self.moves_left -= 1
            move = game.legal_moves[0] if len(game.legal_moves) == 1 else ask(self._plain, game)
            if game.to_move == self._seat and len(game.legal_moves) > 1:
                if deviations:
                    forks.append((game.copy(), move))
                else:
                    self.has_seen_all = False
            game.play(move)
        if self._is_met(game):
            return game.moves
        for fork, usual in forks:
            for move in distinct_moves(fork.view(self._seat), [usual, *fork.legal_moves])[1:]:
                other = fork.copy()
                other.play(move)
                if found := self.line(other, deviations - 1):
                    return found
        return None


def good_move(game: Game, seat: int, plain: Bot, is_met: Callable[[Game], bool]) -> Move:
    """For a step that is a whole game: returns a move after which the goal can still be met, or else ``plain``'s move."""
    search = _DiscrepancySearch(seat, plain, is_met)
    for deviations in count():
        search.has_seen_all = True
        if line := search.line(game.copy(), deviations):
            return line[len(game.moves)]
        if search.has_seen_all or search.moves_left <= 0:
            break
    return ask(plain, game)


LEARNER = 0
_MAX_SEARCHED_POSITIONS = 1500  # if a search needs more positions than this, the try is allowed to go on


class StepVerdict(NamedTuple):
    solved: bool
    reason: Phrase | None = None
    refutation: tuple[Move, ...] = ()  # the moves by which the game would be lost, if that is certain


class _TooDeep(Exception):
    pass


def position_lines(game: Game) -> list[str]:
    fields = write_position(moments(game)[-1].position)
    return sorted(f"{name}: {value}" for name, value in fields.items() if value is not None)


class Judge(ABC):
    """Decides whether a try at a step has succeeded or failed."""

    @property
    @abstractmethod
    def opponent(self) -> Bot:
        """The bot that plays every seat but the learner's."""

    @property
    @abstractmethod
    def terms(self) -> Sequence[str]:
        """The task as lines of text, which are the same wherever it is created. The step's key is their digest."""

    @abstractmethod
    def new_game(self) -> Game: ...

    @abstractmethod
    def verdict(self, game: Game) -> StepVerdict | None:
        """Returns the verdict, or None while the try goes on."""

    @abstractmethod
    def next_move(self, game: Game) -> Move | None:
        """Returns a move that leads to the goal, or None if none does."""

    def open_hands(self, view: View) -> Mapping[int, Cards]:
        """Returns the other hands to show face up, because the learner could work them out anyway."""
        return {}

    def notes(self, view: View) -> Sequence[Phrase]:
        """Returns the notes to show to the learner beside the task."""
        return ()


class GoalJudge(Judge):
    """Judges a step by its goal, which must be met against greedy within as many turns as the solution takes."""

    def __init__(
        self,
        start: Game,
        goal: Goal,
        solution: Sequence[Move | str],
        whole_game: bool,
        blame: MistakeText | None,
    ) -> None:
        self._start, self._goal, self._whole_game, self._blame = start.copy(), goal, whole_game, blame
        self._first = len(moments(start))
        self.prove(solution)

    def prove(self, solution: Sequence[Move | str]) -> None:
        """Plays the solution, and raises unless it meets the goal."""
        self._last_turn = 0
        self._is_proved = False
        self._model = self._play_solution(solution)
        self._is_proved = True

    @property
    def opponent(self) -> Bot:
        return bot("greedy")

    @property
    def terms(self) -> Sequence[str]:
        """The task as lines of text. Functions cannot be compared, so a goal with one adds the position that meets
        it.
        """
        return [
            write_rules(self._start.rules),
            *position_lines(self._start),
            *sorted(self._goal._terms),
            "whole game" if self._whole_game else f"by turn {self._last_turn}",
            *(position_lines(self._model) if self._goal._is_own else ()),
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

    def _play_automatic_moves(self, game: Game) -> None:
        """Plays the opponents' moves and any forced ``end``, but stops once the goal is met."""
        while not game.over and self._lacks(game):
            if game.to_move == LEARNER and game.legal_moves != (END,):
                return
            game.play(ask(self.opponent, game))

    def _play_solution(self, solution: Sequence[Move | str]) -> Game:
        game = self.new_game()
        self._play_automatic_moves(game)
        if not self._lacks(game):
            raise HatredError(msg("The goal is met before the learner has moved. Ask for more."))
        for number, move in enumerate(solution, 1):
            try:
                if as_move(move) == END and game.turns > self._last_turn > 0:
                    continue  # this forced ``end`` has been played automatically
                if not self._lacks(game):
                    break
                self._last_turn = game.turns
                game.play(move)
            except IllegalMove as error:
                text = msg("Move {number} of the solution is refused. {cause}", number=number, cause=error)
                raise HatredError(text) from None
            self._play_automatic_moves(game)
        if lack := self._lacks(game):
            raise HatredError(msg("The solution does not reach the goal. {cause}", cause=lack))
        return game

    def verdict(self, game: Game) -> StepVerdict | None:
        """Returns the verdict, or None. A failure waits until the opponents have moved, so that the learner sees
        its effect.
        """
        lack = self._lacks(game)
        if lack is None:
            return StepVerdict(True)
        if game.over:
            return StepVerdict(False, lack if self._whole_game else self._cause(game) or lack)
        if self._whole_game or game.to_move != LEARNER or game.legal_moves == (END,):
            return None
        return None if self.next_move(game) else StepVerdict(False, self._cause(game) or lack)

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
            return self._search(game.copy(), [_MAX_SEARCHED_POSITIONS])
        except _TooDeep:
            return in_doubt

    def _worth_trying(self, game: Game) -> Sequence[Move]:
        """Returns the moves to search. Discards onto equal side piles count as one, unless a teacher's function
        is the goal.
        """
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
            self._play_automatic_moves(game)
            budget[0] -= len(moments(game)) - depth
            found = not self._lacks(game) or self._search(game, budget)
            while len(moments(game)) > depth:
                game.undo()
            if found:
                return move
        return None

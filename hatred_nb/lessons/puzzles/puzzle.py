"""A puzzle: an endgame from a real game, to be won against the best defence. The solver is its judge."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hatred_nb.bots import Bot, bot
from hatred_nb.bots.asking import ask
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules, read_rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Message, Phrase, msg, say
from hatred_nb.lessons.judge import LEARNER, Judge, Verdict
from hatred_nb.lessons.lesson import Lesson, Task
from hatred_nb.lessons.puzzles.ideas import keys, why_lost
from hatred_nb.solver import Solver, deduced

DEFENDER = 1
# The least chance, for each grade, of winning by moves chosen at random.
GRADES = {"easy": 1 / 12, "medium": 1 / 100, "hard": 0}
_FROM_DEAL = {
    "easy": N_("Easy · from deal {deal}"),
    "medium": N_("Medium · from deal {deal}"),
    "hard": N_("Hard · from deal {deal}"),
}


class Origin(NamedTuple):
    """Where a puzzle comes from: this many moves into a game between these two bots."""

    rules: str
    deal: int
    players: str
    moves: int


def grade(blind_chance: float) -> str:
    return next(name for name, least in GRADES.items() if blind_chance >= least)


def real_game(rules: str, deal: int, players: str) -> Iterator[Game]:
    """One game, yielded at the deal and after each move. Only greedy and random play alike in every release."""
    game, bots = Game(read_rules(rules), deal=deal, bot_seed=deal), [bot(name) for name in players.split()]
    yield game
    while game.to_move is not None:
        game.play(ask(bots[game.to_move], game))
        yield game


def best_line(solver: Solver, game: Game) -> Game:
    """A copy of the game, played to its end as well as both seats can."""
    game = game.copy()
    while not game.over:
        game.play(solver.best_move(game.view(game.to_move)))
    return game


class Puzzle(Lesson):
    """A lesson of one task. Its game is replayed only when it is opened."""

    def __init__(self, number: int, grade: str, origin: Origin) -> None:
        self.number, self.grade, self.origin = number, grade, origin
        super().__init__(f"Puzzle {number}", [Task(_task(read_rules(origin.rules)), _PuzzleJudge(origin))])

    def _words(self, lang: str, form: str) -> str:
        return say(msg("Puzzle {number}", number=self.number), lang)

    def _subtitle(self, index: int) -> Message:
        return msg(_FROM_DEAL[self.grade], deal=self.origin.deal)


def _task(rules: Rules) -> str:
    if rules.any_higher:
        return N_(
            "Win from here. In this simplified game any card starts a centre pile, and any higher card may follow."
        )
    if rules.any_start:
        return N_("Win from here. In this game any card may start a centre pile.")
    return N_("Win from here. This game has jokers.") if rules.jokers else N_("Win from here.")


class _PuzzleJudge(Judge):
    """Any winning line passes, and a move fails at once if it throws the win away."""

    def __init__(self, origin: Origin) -> None:
        self._origin, self._solver = origin, Solver()

    @cached_property
    def _start(self) -> Game:
        rules, deal, players, moves = self._origin
        return next(islice(real_game(rules, deal, players), moves, None))

    @property
    def opponent(self) -> Bot:
        return lambda view, _: self._solver.best_move(view)

    @property
    def terms(self) -> Sequence[str]:
        return ["puzzle", *map(str, self._origin)]

    def new_game(self) -> Game:
        return self._start.copy()

    def verdict(self, game: Game) -> Verdict | None:
        if game.winner == LEARNER:
            key = next(keys(self._solver, moments(game)[self._origin.moves :], LEARNER), None)
            return Verdict(True, key and msg("You win! {key}", key=key.words))
        if game.over:
            return Verdict(False, msg("That way you do not win."))
        if self._solver.winner(game.view(LEARNER)) == LEARNER:
            return None
        line, made = best_line(self._solver, game), len(game.moves)
        return Verdict(False, why_lost(moments(line)[made + 1 :], LEARNER), line.moves[made:])

    def next_move(self, game: Game) -> Move:
        return self._solver.best_move(game.view(LEARNER))

    def open_hands(self, view: View) -> Mapping[int, Cards]:
        return {DEFENDER: deduced(view).hands[DEFENDER]}

    def notes(self, view: View) -> Sequence[Phrase]:
        if view.rules.any_start:
            passing = N_("If you both pass, the centre is cleared.")
        elif view.blocked:
            passing = N_(
                "The table has been blocked, so any card may start a centre pile. If you both pass, it is cleared again."
            )
        else:
            passing = N_("If you both pass, the centre is cleared, and any card may then start a pile.")
        return [
            msg(
                "The other hand lies open because it can be counted: the stock is gone and no pile hides a card, so every card that you have not seen is there."
            ),
            msg("Your opponent defends perfectly. {passing}", passing=msg(passing)),
        ]

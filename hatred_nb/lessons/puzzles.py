"""Puzzles: endgames from real games, to be won against the best defence. The solver judges them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from hatred_nb.bots import Bot, bot
from hatred_nb.bots.asking import ask
from hatred_nb.engine.cards import JOKER, Cards
from hatred_nb.engine.events import Blocked, Ended, Played
from hatred_nb.engine.game import Game, Moment, moments
from hatred_nb.engine.moves import END, Move
from hatred_nb.engine.rules import Rules, read_rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Message, Phrase, msg, one_after_another, say
from hatred_nb.i18n.ranks import RankName
from hatred_nb.lessons.judge import LEARNER, Judge, StepVerdict
from hatred_nb.lessons.lesson import Lesson, TableStep
from hatred_nb.solver import Solver, deduced

_IDEAS = {
    "hold-back": N_("The key was to stop and keep {obvious:acc}. Playing on loses."),
    "keep-joker": N_("The key was to stop and save the joker. Playing it at once loses."),
    "joker-first": N_("The key was to play the joker while {obvious} waited."),
    "joker-place": N_("The key was the joker’s rank: it had to stand for {rank:acc}."),
    "higher-first": N_("The key was to play {rank:acc} while {obvious} waited. Lowest first loses here."),
    "which-pile": N_("The key was to put {rank:acc} on the right centre pile."),
}


class KeyMove(NamedTuple):
    idea: str
    words: Message


def key_moves(solver: Solver, line: Sequence[Moment], seat: int) -> Iterator[KeyMove]:
    """Yields the seat's moves in a winning line at which the greedy move would have lost."""
    for before, after in pairwise(line):
        if before.position.seat == seat and after.move and len(before.legal_moves) > 1:
            obvious = before.legal_moves[0]
            if obvious not in solver.winning_moves(before.view(seat)):
                idea, rank = _idea(obvious, after.move), getattr(after.events[0], "rank", JOKER)
                yield KeyMove(
                    idea, msg(_IDEAS[idea], obvious=RankName(obvious.rank or JOKER), rank=RankName(rank))
                )


def _idea(obvious: Move, chosen: Move) -> str:
    if chosen == END:
        return "keep-joker" if obvious.rank == JOKER else "hold-back"
    if chosen.rank == JOKER:
        return "joker-place" if obvious.rank == JOKER else "joker-first"
    return "which-pile" if chosen.rank == obvious.rank else "higher-first"


def why_lost(line: Sequence[Moment], seat: int) -> Message:
    """Describes a losing line: the other seat's first cards, and what this seat is left with."""
    theirs = [event for moment in line for event in moment.events if getattr(event, "seat", None) != seat]
    first = next(index for index, event in enumerate(theirs) if isinstance(event, Played))
    turn = takewhile(lambda event: not isinstance(event, Ended), theirs[first:])
    end = line[-1].position
    return msg(
        N_(
            "That loses. Once the table blocks, your opponent gets to play {reply}, and in the end goes out first. You are left with {left}."
        )
        if Blocked() in theirs[:first]
        else N_(
            "That loses. As play goes on, your opponent gets to play {reply}, and in the end goes out first. You are left with {left}."
        ),
        reply=one_after_another((event.card for event in turn if isinstance(event, Played)), ", "),
        left=one_after_another(sorted(end.hands[seat] + end.piles[seat], key=lambda card: card.rank), ", "),
    )


DEFENDER = 1
# The least chance, for each grade, of winning by moves chosen at random.
GRADES = {"easy": 1 / 12, "medium": 1 / 100, "hard": 0}
_FROM_DEAL = {
    "easy": N_("Easy · from deal {deal}"),
    "medium": N_("Medium · from deal {deal}"),
    "hard": N_("Hard · from deal {deal}"),
}


class Origin(NamedTuple):
    """Where a puzzle comes from: the position after ``moves`` moves of a game between two bots."""

    rules: str
    deal: int
    players: str
    moves: int


def grade(blind_chance: float) -> str:
    return next(name for name, least in GRADES.items() if blind_chance >= least)


def real_game(rules: str, deal: int, players: str) -> Iterator[Game]:
    """Yields one game at the deal and after each move. It uses only greedy and random, whose play never changes."""
    game, bots = Game(read_rules(rules), deal=deal, bot_seed=deal), [bot(name) for name in players.split()]
    yield game
    while game.to_move is not None:
        game.play(ask(bots[game.to_move], game))
        yield game


def best_line(solver: Solver, game: Game) -> Game:
    """Returns a copy of the game, played to its end as well as both seats can."""
    game = game.copy()
    while not game.over:
        game.play(solver.best_move(game.view(game.to_move)))
    return game


class Puzzle(Lesson):
    """A lesson of one task. Its game is replayed only when it is opened."""

    def __init__(self, number: int, grade: str, origin: Origin) -> None:
        self.number, self.grade, self.origin = number, grade, origin
        super().__init__(
            f"Puzzle {number}", [TableStep(_task(read_rules(origin.rules)), _PuzzleJudge(origin))]
        )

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
    """Judges a puzzle with the solver. Any winning line passes, and a move that loses the win fails at once."""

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

    def verdict(self, game: Game) -> StepVerdict | None:
        if game.winner == LEARNER:
            key = next(key_moves(self._solver, moments(game)[self._origin.moves :], LEARNER), None)
            return StepVerdict(True, key and msg("You win! {key}", key=key.words))
        if game.over:
            return StepVerdict(False, msg("That way you do not win."))
        if self._solver.winner(game.view(LEARNER)) == LEARNER:
            return None
        line, made = best_line(self._solver, game), len(game.moves)
        return StepVerdict(False, why_lost(moments(line)[made + 1 :], LEARNER), line.moves[made:])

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


# The puzzles, as tools/mine_puzzles.py prints them, each with the chance of winning it by random moves, and its
# idea. Links use a puzzle's number, so a new puzzle takes a new number.
PUZZLES = (
    Puzzle(1, "easy", Origin("quick jokers=4", 1840, "random random", 145)),  # 1 in 2, joker-place
    Puzzle(2, "easy", Origin("quick jokers=4", 1858, "random random", 152)),  # 1 in 2, joker-place
    Puzzle(3, "easy", Origin("hatred any_start=yes", 16, "random random", 310)),  # 1 in 3, hold-back
    Puzzle(4, "easy", Origin("hatred jokers=4", 199, "random random", 284)),  # 1 in 4, hold-back
    Puzzle(5, "easy", Origin("quick jokers=4", 1654, "random random", 140)),  # 1 in 4, joker-place
    Puzzle(6, "easy", Origin("hatred jokers=4", 705, "greedy greedy", 309)),  # 1 in 4, hold-back
    Puzzle(7, "easy", Origin("easy", 2107, "random random", 290)),  # 1 in 4, which-pile
    Puzzle(8, "easy", Origin("hatred jokers=4", 756, "greedy greedy", 276)),  # 1 in 4, hold-back
    Puzzle(9, "easy", Origin("easy", 73, "random random", 301)),  # 1 in 8, which-pile
    Puzzle(10, "easy", Origin("hatred any_start=yes", 81, "greedy greedy", 241)),  # 1 in 9, higher-first
    Puzzle(11, "easy", Origin("hatred any_start=yes", 514, "random random", 312)),  # 1 in 12, higher-first
    Puzzle(12, "easy", Origin("easy", 2962, "random random", 302)),  # 1 in 12, higher-first
    Puzzle(13, "medium", Origin("quick jokers=4", 2616, "greedy greedy", 131)),  # 1 in 14, keep-joker
    Puzzle(14, "medium", Origin("hatred jokers=4", 239, "random greedy", 290)),  # 1 in 15, keep-joker
    Puzzle(15, "medium", Origin("easy", 2602, "random random", 285)),  # 1 in 16, which-pile
    Puzzle(16, "medium", Origin("quick jokers=4", 561, "greedy greedy", 117)),  # 1 in 16, joker-place
    Puzzle(17, "medium", Origin("hatred jokers=4", 1039, "random random", 309)),  # 1 in 16, hold-back
    Puzzle(18, "medium", Origin("hatred jokers=4", 1998, "greedy greedy", 288)),  # 1 in 17, joker-place
    Puzzle(19, "medium", Origin("hatred any_start=yes", 140, "random greedy", 266)),  # 1 in 22, hold-back
    Puzzle(20, "medium", Origin("hatred jokers=4", 2166, "greedy greedy", 239)),  # 1 in 30, joker-place
    Puzzle(21, "medium", Origin("quick jokers=4", 479, "random greedy", 127)),  # 1 in 43, higher-first
    Puzzle(22, "medium", Origin("easy", 2248, "random random", 291)),  # 1 in 76, higher-first
    Puzzle(23, "medium", Origin("easy", 295, "random random", 282)),  # 1 in 85, hold-back
    Puzzle(24, "medium", Origin("hatred any_start=yes", 148, "random random", 304)),  # 1 in 92, higher-first
    Puzzle(25, "hard", Origin("hatred any_start=yes", 1276, "random random", 300)),  # 1 in 114, higher-first
    Puzzle(26, "hard", Origin("hatred any_start=yes", 1510, "random random", 306)),  # 1 in 137, higher-first
    Puzzle(27, "hard", Origin("hatred jokers=4", 4524, "greedy greedy", 288)),  # 1 in 162, keep-joker
    Puzzle(28, "hard", Origin("easy", 1039, "random random", 281)),  # 1 in 192, higher-first
    Puzzle(29, "hard", Origin("hatred jokers=4", 4828, "random random", 322)),  # 1 in 192, hold-back
    Puzzle(30, "hard", Origin("hatred any_start=yes", 1264, "random random", 248)),  # 1 in 192, higher-first
    Puzzle(31, "hard", Origin("hatred any_start=yes", 820, "random random", 306)),  # 1 in 223, higher-first
    Puzzle(32, "hard", Origin("hatred any_start=yes", 358, "random random", 291)),  # 1 in 274, higher-first
    Puzzle(33, "hard", Origin("hatred any_start=yes", 1045, "random random", 293)),  # 1 in 313, higher-first
    Puzzle(34, "hard", Origin("hatred jokers=4", 3724, "random random", 298)),  # 1 in 512, hold-back
    Puzzle(35, "hard", Origin("hatred any_start=yes", 1036, "random random", 305)),  # 1 in 549, higher-first
    Puzzle(36, "hard", Origin("hatred any_start=yes", 304, "random random", 290)),  # 1 in 558, higher-first
)

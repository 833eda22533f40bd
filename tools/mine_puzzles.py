"""Find puzzles in real games, and print the rows of hatred_nb/lessons/puzzles.py.

python tools/mine_puzzles.py
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from hatred_nb.engine.game import Game, moments
from hatred_nb.lessons.judge import LEARNER
from hatred_nb.lessons.puzzles import GRADES, Origin, best_line, grade, key_moves, real_game
from hatred_nb.solver import Solver, Unsolvable

PLAYERS = ("greedy greedy", "random random", "random greedy")
# For each set of rules: how many deals to play, and the most cards that a puzzle may have.
SOURCES = {
    "hatred": (3000, 40),
    "hatred jokers=4": (6000, 16),
    "quick jokers=4": (6000, 16),
    "easy": (3000, 13),
    "hatred any_start=yes": (2000, 13),
}
EACH_GRADE = 12


class Find(NamedTuple):
    origin: Origin
    chance: float
    ideas: list[str]
    turns: int  # the learner's


def finds(rules: str, deal: int, players: str, most_cards: int) -> Iterator[Find]:
    """The learner's turns that begin as a forced win, and that greedy would end as a forced loss."""
    solver = Solver()
    for moves, game in enumerate(real_game(rules, deal, players)):
        at = moments(game)[-1].position
        if at.stock or at.over or at.seat != LEARNER or at.has_played or at.has_taken:
            continue
        if max(map(len, at.piles)) > 1 or sum(map(len, at.hands + at.piles)) > most_cards:
            continue
        try:
            if (
                solver.winner(game.view(LEARNER))
                == LEARNER
                != solver.winner(_after_greedy(game).view(LEARNER))
            ):
                line = moments(best_line(solver, game))[moves:]
                yield Find(
                    Origin(rules, deal, players, moves),
                    solver.blind_chance(game.view(LEARNER)),
                    [key.idea for key in key_moves(solver, line, LEARNER)],
                    (line[-1].position.turn - at.turn) // 2 + 1,
                )
        except Unsolvable:
            continue


def _after_greedy(game: Game) -> Game:
    game = game.copy()
    while game.to_move == LEARNER:
        game.play(game.legal_moves[0])
    return game


def _suits_its_grade(find: Find) -> bool:
    """A low blind chance must not come from length alone, and an easy puzzle must be short."""
    return {
        "easy": bool(find.ideas) and find.turns <= 3,
        "medium": bool(find.ideas) and find.turns >= 2,
        "hard": len(find.ideas) >= 2 and find.turns >= 3,
    }[grade(find.chance)]


def choose(found: list[Find], level: str) -> list[Find]:
    """Picks puzzles one at a time, preferring the least represented idea and rules, and then the first found."""
    chosen: list[Find] = []
    left = [find for find in found if grade(find.chance) == level]

    def sameness(find: Find) -> int:
        return sum(
            (find.ideas[0] == other.ideas[0]) + (find.origin.rules == other.origin.rules) for other in chosen
        )

    while left and len(chosen) < EACH_GRADE:
        chosen.append(min(left, key=sameness))
        left.remove(chosen[-1])
    return chosen


def main() -> None:
    found: list[Find] = []
    for rules, (deals, most_cards) in SOURCES.items():
        games = [list(finds(rules, deal, PLAYERS[deal % len(PLAYERS)], most_cards)) for deal in range(deals)]
        print(f"{rules}: {sum(map(bool, games))} of {deals} games hold a puzzle", file=sys.stderr, flush=True)
        found += filter(None, (next(filter(_suits_its_grade, game), None) for game in games))
    chosen = [find for level in GRADES for find in choose(found, level)]
    for number, find in enumerate(sorted(chosen, key=lambda find: -find.chance), 1):
        row = f"Puzzle({number}, {grade(find.chance)!r}, Origin{tuple(find.origin)}),".replace("'", '"')
        print(f"    {row}  # 1 in {1 / find.chance:.0f}, {find.ideas[0]}")


if __name__ == "__main__":
    main()

"""Help in a step that is a whole game: the way to the goal that strays least from plain play."""

from collections.abc import Callable
from itertools import count

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import ask
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move

_MOST_MOVES = 8000  # tried for one hint, which takes a fraction of a second


class _Search:
    """A limited discrepancy search: ``plain`` plays every seat, but for so many of the learner's moves."""

    def __init__(self, seat: int, plain: Bot, is_met: Callable[[Game], bool]) -> None:
        self._seat, self._plain, self._is_met = seat, plain, is_met
        self.moves_left = _MOST_MOVES
        self.has_seen_all = False

    def line(self, game: Game, strays: int) -> tuple[Move, ...] | None:
        """All the moves of a game that meets the goal. ``game`` is played on."""
        forks: list[tuple[Game, Move]] = []
        while not game.over:
            if self.moves_left <= 0:
                return None
            self.moves_left -= 1
            move = game.legal_moves[0] if len(game.legal_moves) == 1 else ask(self._plain, game)
            if game.to_move == self._seat and len(game.legal_moves) > 1:
                if strays:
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
                if found := self.line(other, strays - 1):
                    return found
        return None


def good_move(game: Game, seat: int, plain: Bot, is_met: Callable[[Game], bool]) -> Move:
    """A move after which the game can still end with the goal met; or the plain one, if none is found."""
    search = _Search(seat, plain, is_met)
    for strays in count():
        search.has_seen_all = True
        if line := search.line(game.copy(), strays):
            return line[len(game.moves)]
        if search.has_seen_all or search.moves_left <= 0:
            break
    return ask(plain, game)

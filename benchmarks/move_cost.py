"""The cost of a move late in a long game, as a ratio to its cost early in the same game.

python -m benchmarks.move_cost
"""

import statistics
import time
from collections.abc import Callable

import hatred_nb as hn

RULES = hn.Rules(decks=16, pile_size=100)


def in_the_engine(game: hn.Game) -> Callable[[], None]:
    return lambda: game.play(game.view(game.to_move).legal_moves[0])


def at_a_table(game: hn.Game) -> Callable[[], None]:
    hn.Table(game)
    return lambda: game.play(game.legal_moves[0])


def main() -> None:
    for prepare in (in_the_engine, at_a_table):
        early, late = [], []
        for deal in range(10):
            game, times = hn.Game(RULES, deal=deal), []
            move = prepare(game)
            while not game.over:
                started = time.perf_counter()
                move()
                times.append(time.perf_counter() - started)
            tenth = len(times) // 10
            early += times[:tenth]
            late += times[-tenth:]
        first, last = statistics.median(early) * 1e6, statistics.median(late) * 1e6
        print(
            f"{prepare.__name__.replace('_', ' ')}: first tenth {first:.0f} µs, last tenth {last:.0f} µs, "
            f"ratio {last / first:.2f} ({len(game.moves)} moves in the last game)"
        )


if __name__ == "__main__":
    main()

"""Games between bots in Python: their speed as a ratio to the release's in the same run, and that they are the same games.

python -m benchmarks.python_bots [--rounds 15]

One process runs each version. They take turns, each round is on fresh deals, and the figures are medians of
processor time, the bots' own included. It fails if the two versions differ in any result or in any view.
"""

import argparse
from statistics import median

from benchmarks.release import CHECKOUT, RELEASE, released
from benchmarks.speed import Worker, worker_in

GAMES = 40  # in a round
CASES = {
    "simulate, the first legal move": "simulate({rules!r}, first, {games}, {seed})",
    "simulate, rng.choice": "simulate({rules!r}, chancy, {games}, {seed})",
    "simulate, a move as text": "simulate({rules!r}, wordy, {games}, {seed})",
    "match against greedy": "match({rules!r}, [first, 'greedy'], {games}, {seed})",
    "game.view and game.play": "by_hand({rules!r}, {games}, {seed})",
}
WATCHED = [
    *(f"hn.Rules.preset({name!r})" for name in ("hatred", "quick", "easy", "classic", "skipbo")),
    "hn.Rules(players=3, jokers=6, any_higher=True, centre_piles=6)",
    "hn.Rules(style='classic', players=4, jokers=4, any_start=True, any_higher=True, hand_size=3)",
]
WORKER = """
import dataclasses, hashlib, sys, time, hatred_nb as hn

def first(view, rng):
    return view.legal_moves[0]

def chancy(view, rng):
    return rng.choice(view.legal_moves)

def wordy(view, rng):
    return str(view.legal_moves[0])

def simulate(rules, bots, games, seed):
    results = hn.simulate(rules, bots, games=games, seed=seed, jobs=1, progress=False)
    return lambda: table(results)

def match(rules, bots, games, seed):
    results = hn.match(rules, bots, deals=games // 2, seed=seed, jobs=1, progress=False)
    return lambda: table(results)

def table(results):
    frame = results.to_frame()
    return frame.moves.sum(), (frame.to_csv(), results.game(0).moves)

def by_hand(rules, games, seed):
    ends = []
    for deal in range(seed * games, (seed + 1) * games):
        game, moves = hn.Game(rules, deal=deal), 0
        while not game.over:
            game.play(game.view(game.to_move).legal_moves[0])
            moves += 1
        ends.append((moves, game.turns, game.winner))
    return lambda: (sum(end[0] for end in ends), ends)

def watch(rules):
    seen = hashlib.sha256()

    def note(view):
        for field in dataclasses.fields(view):
            value = getattr(view, field.name)
            seen.update(repr((len(value), value[-6:]) if field.name == "history" else value).encode())

    def watcher(view, rng):
        note(view)
        seen.update(repr(rng.random()).encode())
        return view.legal_moves[0] if rng.random() < 0.7 else rng.choice(view.legal_moves)

    results = hn.simulate(rules, watcher, games=3, seed=1, jobs=1, progress=False)
    game = results.game(0)
    while game.moves:
        for seat in (None, *range(rules.players)):
            note(game.view(seat))
        game.undo()
    return lambda: (0, (seen.hexdigest(), table(results), list(results.game(1).view(0).history)))

print(hn.__file__)
for line in sys.stdin:
    began = time.process_time()
    report = eval(line)
    seconds = time.process_time() - began
    moves, result = report()
    print(seconds, moves, hashlib.sha256(repr(result).encode()).hexdigest())
"""


def compared(old: Worker, new: Worker, case: str) -> tuple[float, float, int]:
    """The seconds that each version took, and the moves made."""
    (before, *expected), (now, *found) = old.answer(case).split(), new.answer(case).split()
    if found != expected:
        raise SystemExit(f"{case} does not give what {RELEASE} gives.")
    return float(before), float(now), int(found[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help=f"of {GAMES} games, for each case")
    rounds = parser.parse_args().rounds
    with released() as folder, worker_in(folder, WORKER) as old, worker_in(CHECKOUT, WORKER) as new:
        for rules in ("hatred", "classic"):
            for name, case in CASES.items():
                calls = [case.format(rules=rules, games=GAMES, seed=seed) for seed in range(rounds)]
                times = [compared(old, new, call) for call in calls]
                print(
                    f"{rules:8}{name:32}{median(GAMES / now for _, now, _ in times):6.0f} games a second; "
                    f"a move {median(now / moves for _, now, moves in times) * 1e6:4.1f} µs "
                    f"against {median(before / moves for before, _, moves in times) * 1e6:4.1f}: "
                    f"{median(before / now for before, now, _ in times):.1f} times the speed of {RELEASE}",
                    flush=True,
                )
        for rules in WATCHED:
            compared(old, new, f"watch({rules})")
        print(f"All results are the same, and so is every view under {len(WATCHED)} sets of rules.")


if __name__ == "__main__":
    main()

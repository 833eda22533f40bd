"""Each tactic that the lessons teach or might, as a bot that follows it against one that does not.

python -m benchmarks.tactics [DEALS]
"""

import sys
from random import Random

import hatred_nb as hn
from hatred_nb.bots import Bot

greedy = hn.bot("greedy")


def stock_first(view: hn.View, rng: Random) -> hn.Move:
    takes = [move for move in view.legal_moves if move.kind == "take"]
    return takes[-1] if takes else view.legal_moves[0]


def stops_after_one(view: hn.View, rng: Random) -> hn.Move:
    return view.legal_moves[-1 if view.has_played else 0]


def holds_back(view: hn.View, rng: Random) -> hn.Move:
    stops = view.has_played and view.stock_size and all(card.rank != 13 for card in view.hand)
    return view.legal_moves[-1 if stops else 0]


def highest_first(view: hn.View, rng: Random) -> hn.Move:
    plays = [move for move in view.legal_moves if move.kind == "play"]
    return max(plays, key=lambda move: move.rank) if plays else view.legal_moves[0]


def joker_as_a_bridge(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but a joker goes where most of the hand can follow it."""
    held = {card.rank for card in view.hand}

    def followers(move: hn.Move) -> int:
        first = view.centre_ranks[move.to - 1] + 2
        return next(count for count in range(14) if first + count not in held)

    jokers = [move for move in view.legal_moves if move.rank == 0]
    return max(jokers, key=followers) if view.legal_moves[0] in jokers else view.legal_moves[0]


TACTICS: dict[str, tuple[hn.Rules, Bot, Bot]] = {
    "pile-first": (hn.Rules(), greedy, stock_first),
    "keep-playing": (hn.Rules(), greedy, stops_after_one),
    "hold-back": (hn.Rules(), holds_back, greedy),
    "lowest-first": (hn.Rules.preset("easy"), greedy, highest_first),
    "joker as a bridge (not taught)": (hn.Rules(jokers=4), joker_as_a_bridge, greedy),
}


def main() -> None:
    deals = int(sys.argv[1]) if sys.argv[1:] else 2000
    for lesson, (rules, follows, ignores) in TACTICS.items():
        match = hn.match(rules, [follows, ignores], deals=deals, seed=1, jobs=2)
        low, high = match.interval
        print(f"{lesson}: {match.win_rate:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()

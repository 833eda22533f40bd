"""Each tactic that the lessons teach or might, as a bot that follows it against one that does not.

python -m benchmarks.tactics [DEALS [LESSON ...]]
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from random import Random

import hatred_nb as hn
from hatred_nb.bots import Bot

greedy = hn.bot("greedy")
CLASSIC, KING = hn.Rules.preset("classic"), 13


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


def _greedy_among(view: hn.View, rng: Random, allowed: Callable[[hn.Move], bool]) -> hn.Move:
    moves = tuple(filter(allowed, view.legal_moves))
    return greedy(replace(view, legal_moves=moves or view.legal_moves), rng)


def any_side_pile(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but its card goes to a side pile chosen by chance."""
    move = greedy(view, rng)
    return replace(move, to=rng.randint(1, 4)) if move.kind == "discard" else move


def stacks_downwards(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but it discards on a card one rank higher if it can, else on an empty side pile, else anywhere."""
    move = any_side_pile(view, rng)
    if move.kind != "discard":
        return move
    tops = [side[-1].rank if side else None for side in view.side_piles[view.seat]]
    discards = [move for move in view.legal_moves if move.kind == "discard" and move.rank != KING]
    downwards = [move for move in discards if tops[move.to - 1] == move.rank + 1]
    return downwards[0] if downwards else replace(move, to=tops.index(None) + 1) if None in tops else move


def saves_kings(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but a king leaves the hand only to let the pile's top follow."""
    top = view.pile_tops[view.seat].rank

    def allowed(move: hn.Move) -> bool:
        return move.rank != KING or (
            move.kind == "play" and (view.centre_ranks[move.to - 1] + 1) % 12 + 1 == top
        )

    return _greedy_among(view, rng, allowed)


def gives_no_lift(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but it plays no card that the other pile's top could follow, unless its own pile gains."""
    own, other = view.pile_tops[view.seat].rank, view.pile_tops[1 - view.seat].rank

    def allowed(move: hn.Move) -> bool:
        if move.kind != "play" or move.source == "pile" or own == other:
            return True
        return (view.centre_ranks[move.to - 1] + 1) % 12 + 1 != other

    return _greedy_among(view, rng, allowed)


def hand_before_pile(view: hn.View, rng: Random) -> hn.Move:
    """Greedy, but the pile's top is played only when no other card fits."""
    others = any(move.kind == "play" and move.source != "pile" for move in view.legal_moves)
    return _greedy_among(view, rng, lambda move: not others or move.source != "pile")


TACTICS: dict[str, tuple[hn.Rules, Bot, Bot]] = {
    "pile-first": (hn.Rules(), greedy, stock_first),
    "keep-playing": (hn.Rules(), greedy, stops_after_one),
    "hold-back": (hn.Rules(), holds_back, greedy),
    "lowest-first": (hn.Rules.preset("easy"), greedy, highest_first),
    "joker as a bridge (not taught)": (hn.Rules(jokers=4), joker_as_a_bridge, greedy),
    "classic-pile-first": (CLASSIC, greedy, hand_before_pile),
    "side piles downwards (not taught)": (CLASSIC, stacks_downwards, any_side_pile),
    "classic-save-kings": (CLASSIC, saves_kings, greedy),
    "no lift for the other pile (not taught)": (CLASSIC, gives_no_lift, greedy),
}


def main() -> None:
    deals = int(sys.argv[1]) if sys.argv[1:] else 2000
    for lesson in sys.argv[2:] or TACTICS:
        rules, follows, ignores = TACTICS[lesson]
        match = hn.match(rules, [follows, ignores], deals=deals, seed=1, jobs=1)
        low, high = match.interval
        print(f"{lesson}: {match.win_rate:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()

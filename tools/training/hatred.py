"""Trains a network of the hatred policy by policy gradient, in games against itself and against simple bots.

python -m tools.training.hatred FAMILY [ROUNDS] [--to FILE]

It rewrites that family's file of weights, or writes FILE.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.hatred.kernels import policy, turn
from hatred_nb.fast.hatred.kernels.policy import features_of
from hatred_nb.fast.hatred.kernels.public import after_deal, make
from hatred_nb.fast.hatred.layout import END, MAX_CHOICES, PUBLIC, TABLE, empty_table
from hatred_nb.fast.hatred.networks import (
    FAMILIES,
    FEATURES,
    PARTS,
    by_part,
    file_of,
    named_parts,
    zero_weights,
)
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import INTEGERS, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array, Record

# Who sits in seat 1. The second ends its turn after one card while it has no king and the stock lasts.
RIVALS = GREEDY, HOLDS_BACK, STOPS_BY_CHANCE, ITSELF = range(4)

# One game. ``rules`` is an index into the tables, and ``luck`` seeds the drawing of the moves.
GAME = np.dtype([("deal", "u8"), ("luck", "u8"), ("rules", "i8"), ("rival", "i8"), ("winner", "i8")])

# A move that the policy scored. The last two are derivatives by that score: of the log chance of the move
# that was drawn, and of the entropy of the draw.
CHOICE = np.dtype([("game", "i4"), ("seat", "i4"), ("surprise", "f4"), ("variety", "f4")])


_RESOLUTION = 1 << 30
_NEGLIGIBLE = 0.002  # a surprise too small to be worth its gradient


@compiled
def _sample_choice(
    table: Record, public: Record, weights: Array, choices: int, luck: float, chances: Array
) -> Any:
    """Returns the index of a choice drawn from the softmax of the scores. The softmax is left in ``chances``."""
    best, total = -np.inf, 0.0
    for index in range(choices):
        chances[index] = policy.score(table, public, weights, np.int64(public.choices[index]))
        best = max(best, chances[index])
    for index in range(choices):
        chances[index] = np.exp(np.float32(max(chances[index] - best, -30)))
        total += chances[index]
    drawn = 0
    for index in range(choices):
        chances[index] /= total
        luck -= chances[index]
        drawn += luck > 0
    return min(drawn, choices - 1)


@compiled
def _record_choice(
    table: Record,
    public: Record,
    game: int,
    drawn: int,
    chances: Array,
    notes: Array,
    features: Array,
    noted: Array,
) -> None:
    """Stores what the gradient needs of each choice, until the arrays are full."""
    entropy = 0.0
    for chance in chances:
        entropy -= chance * np.log(np.float32(chance))
    for index in range(len(chances)):
        move, chance = np.int64(public.choices[index]), chances[index]
        part, surprise = policy.part_for(table, move), (index == drawn) - chance
        if policy.is_scored(move) and abs(surprise) > _NEGLIGIBLE and noted[part] < notes.shape[1]:
            note = notes[part, noted[part]]
            note.game, note.seat, note.surprise = game, table.seat, surprise
            note.variety = -chance * (np.log(np.float32(chance)) + entropy)
            for column, feature in enumerate(features_of(table, public, move)):
                features[part, noted[part], column] = feature
            noted[part] += 1


@entry_point(
    tables=array_of(TABLE),
    publics=array_of(PUBLIC),
    decks=array_of(np.uint8, 2),
    weights=array_of(np.float32, 2),
    games=array_of(GAME),
    notes=array_of(CHOICE, 2),
    features=array_of(np.float32, 3),
    noted=INTEGERS,
)
def play_round(
    tables: Array,
    publics: Array,
    decks: Array,
    weights: Array,
    games: Array,
    notes: Array,
    features: Array,
    noted: Array,
) -> None:
    """Plays the games, with seat 0 sampling from the policy. ``notes``, ``features`` and their count ``noted``
    go by part.
    """
    public, chances = publics[0], np.empty(MAX_CHOICES)
    for game in range(len(games)):
        record = games[game]
        table = tables[record.rules]
        fill_unshuffled(table, decks[0])
        turn.deal(table, record.deal, NOBODY, decks[0], decks[1])
        after_deal(table, public)
        public.greedy_seats, public.wary_seats = (
            2 * (record.rival == GREEDY),
            2 * (record.rival == HOLDS_BACK),
        )
        while table.winner == NOBODY:
            move, luck = (
                policy.plain_move(table, public),
                below(record.luck, table.moves + 1, _RESOLUTION) / _RESOLUTION,
            )
            is_scripted = table.seat == 1 and record.rival != ITSELF
            choices = 1 if is_scripted else policy.list_choices(table, public, move)
            if is_scripted and record.rival == STOPS_BY_CHANCE and table.has_played and luck < 0.3:
                move = END
            elif choices > 1:
                drawn = _sample_choice(table, public, weights, choices, luck, chances)
                move = np.int64(public.choices[drawn])
                if chances[drawn] < 1 - _NEGLIGIBLE:
                    _record_choice(table, public, game, drawn, chances[:choices], notes, features, noted)
            make(table, public, move)
        record.winner = table.winner


_DEALS_A_ROUND, _GAMES_A_DEAL = 256, 4
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these
_MAX_NOTES = 150_000  # for each part, in a round
_RIVALS = {
    "greedy": (GREEDY, 0.25),
    "holds back": (HOLDS_BACK, 0.3),
    "by chance": (STOPS_BY_CHANCE, 0.05),
    "itself": (ITSELF, 0.4),
}
_RATE, _VARIETY = 0.012, 0.001

_QUICK = {"decks": 1, "pile_size": 10}
# For each family, its rounds and the options that it is trained under, which take turns.
_SCHEDULES: dict[str, tuple[int, list[dict[str, int]]]] = {
    "plain": (7000, [{}] * 13 + [_QUICK, _QUICK, {"centre_piles": 3, "hand_size": 6, "pile_size": 15}]),
    "jokers": (1200, [{"jokers": jokers} for jokers in (1, 2, 4, 4, 4, 6, 8)] + [{"jokers": 2, **_QUICK}]),
    "any_start": (1200, [{}] * 5 + [{"jokers": 2}, {"jokers": 4}, _QUICK]),
    "any_higher": (
        1000,
        [
            {**more, "any_start": start}
            for start in (False, True)
            for more in ({}, {}, {}, {"jokers": 4}, _QUICK)
        ],
    ),
}


class _Optimizer:
    """Adam for one part, along the principal axes of its gradients, since many features nearly repeat others."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros(weights.shape), np.zeros(weights.shape)
        self._spreads = [np.zeros((size, size)) for size in weights.shape]
        self._axes = [np.eye(size) for size in weights.shape]

    def step(self, gradient: Array, rate: float) -> None:
        fresh = max(0.01, 1 / (self._steps + 1))
        for spread, product in zip(
            self._spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True
        ):
            spread += fresh * (product - spread)
        if self._steps < 20 or self._steps % 20 == 0:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        self._steps += 1
        rows, columns = self._axes
        self._mean += 0.1 * (gradient - self._mean)
        self._square += fresh * ((rows.T @ gradient @ columns) ** 2 - self._square)
        turned = rows.T @ self._mean @ columns / (np.sqrt(self._square) + 1e-3)
        self._weights += rate * (rows @ turned.clip(-1, 1) @ columns.T)


def _rules_of(family: str) -> list[Rules]:
    own = {family: True} if family.startswith("any") else {}
    return [Rules.preset("hatred", **own, **options) for options in _SCHEDULES[family][1]]


def _new_games(done: int, kinds_of_rules: int, rng: np.random.Generator) -> Array:
    """Returns a round's games, grouped by deal. The games of one deal differ only in how the moves are sampled."""
    games = np.zeros((_DEALS_A_ROUND, _GAMES_A_DEAL), GAME)
    numbers = done * _DEALS_A_ROUND + np.arange(_DEALS_A_ROUND)[:, None]
    rivals, shares = zip(*_RIVALS.values(), strict=True)
    games["deal"], games["rules"] = _FIRST_DEAL + numbers, numbers % kinds_of_rules
    games["rival"], games["luck"] = (
        rng.choice(rivals, numbers.shape, p=shares),
        rng.integers(1 << 62, size=games.shape),
    )
    return games


def _gradient(weights: Array, features: Array, slopes: Array) -> Array:
    """Returns the gradient of the sum of one part's scores, each multiplied by its slope."""
    sums = features @ weights[:FEATURES]
    active = (sums > 0) * slopes[:, None]
    hidden = features.T @ active
    return np.vstack([hidden * weights[FEATURES], (hidden * weights[:FEATURES]).sum(axis=0)])


def train(family: str, rounds: int) -> Array:
    """Returns trained weights. A game's reward is relative to the other games of its deal, which removes the
    deal's luck.
    """
    rng, weights = np.random.default_rng(0), zero_weights()
    weights[...] = rng.normal(0, 0.15, weights.shape)
    optimizers = [_Optimizer(part) for part in by_part(weights)]
    tables = np.concatenate([empty_table(rules) for rules in _rules_of(family)])
    publics, decks = np.zeros(1, PUBLIC), np.empty((2, MAX_CARDS), np.uint8)
    notes = np.empty((len(PARTS), _MAX_NOTES), CHOICE)
    features, recent = np.empty((*notes.shape, FEATURES), np.float32), []
    kernel = play_round.load(on_compile=lambda: None)
    for done in range(rounds):
        games, noted = _new_games(done, len(tables), rng), np.zeros(len(PARTS), np.int64)
        kernel(tables, publics, decks, weights, games.ravel(), notes, features, noted)
        won = (games["winner"] == 0).astype(np.float32)
        gains, to_go = (won - won.mean(axis=1, keepdims=True)).ravel(), 1 - done / rounds
        for part, count in enumerate(noted):
            made = notes[part, :count]
            slopes = (
                gains[made["game"]] * (1 - 2 * made["seat"]) * made["surprise"]
                + _VARIETY * to_go * made["variety"]
            )
            gradient = _gradient(by_part(weights)[part], features[part, :count], slopes.astype(np.float32))
            optimizers[part].step(gradient, _RATE * to_go)
        recent.append(games)
        if len(recent) == 200:
            print(f"round {done + 1}: {_win_rates(np.concatenate(recent))}", flush=True)
            recent.clear()
    return weights


def _win_rates(games: Array) -> str:
    rates = {
        name: np.mean(games["winner"][games["rival"] == rival] == 0) for name, (rival, _) in _RIVALS.items()
    }
    return ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("rounds", type=int, nargs="?")
    parser.add_argument("--to", type=Path)
    options = parser.parse_args(arguments)
    weights = train(options.family, options.rounds or _SCHEDULES[options.family][0])
    np.savez_compressed(options.to or file_of(options.family), **named_parts(weights))


if __name__ == "__main__":
    main()

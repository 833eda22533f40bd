"""Playing some deals of a plan, in the simulator or on the engine, and opening a row as a game."""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import play_out
from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.game import Game, start_of
from hatred_nb.engine.position import Position
from hatred_nb.fast.layout import NOBODY, OUTCOME, Array
from hatred_nb.stats.plan import Plan


class Played(NamedTuple):
    outcomes: Array
    # The moves of Python bots are kept, since nothing makes such a bot play the same way twice.
    records: list[bytes]


def play(plan: Plan, first: int, stop: int) -> Played:
    """All legs of the deals from ``first`` up to ``stop``."""
    rows = np.arange(first * plan.legs, stop * plan.legs)
    outcomes, records = np.empty(len(rows), OUTCOME), []
    if (policies := plan.policies) is not None:
        from hatred_nb.fast.styles import play_deals

        for leg in range(plan.legs):
            some, seated = rows[leg :: plan.legs], policies[plan.seating(leg)]
            games = play_deals(plan.rules, seated, plan.deals(some), plan.bot_seeds(some), plan.starter)
            as_bytes(outcomes)[leg :: plan.legs] = as_bytes(games)
    else:
        for index, (start, bots, bot_seed) in enumerate(_setups(plan, rows)):
            end, moves = play_out(start, bots, bot_seed)
            outcomes[index] = outcome_of(start, end, len(moves))
            records.append(zlib.compress("\n".join(moves).encode()))
    return Played(outcomes, records)


def as_bytes(outcomes: Array) -> Array:
    """numpy copies records field by field, which is slow."""
    return outcomes.view(f"V{OUTCOME.itemsize}")


def recorded_moves(record: bytes) -> list[str]:
    """As text, with "" for each move that was the first of the legal ones."""
    return zlib.decompress(record).decode().split("\n") if record else []


def open_row(plan: Plan, row: int, records: list[bytes]) -> Game:
    """A plan with records needs no bots, and a tournament's has none."""
    game = dealt(plan, row)
    if records:
        moves = recorded_moves(records[row])
    else:
        moves = play_out(
            start_of(game), [plan.bots[index] for index in plan.seating(row)], game.bot_seed
        ).moves
    for move in moves:
        game.play(move or game.legal_moves[0])
    return game


def dealt(plan: Plan, row: int) -> Game:
    rows = np.array([row])
    deal, bot_seed = int(plan.deals(rows)[0]), int(plan.bot_seeds(rows)[0])
    return Game(plan.rules, deal=deal, starter=plan.starter, bot_seed=bot_seed)


def _setups(plan: Plan, rows: Array) -> Iterator[tuple[Start, list[Bot], int]]:
    """For each row: the deal, the bot in each seat, and the bot seed."""
    deal_once = lru_cache(1)(lambda deal: deal_cards(plan.rules, deal, None, None, plan.starter))
    numbers = (rows.tolist(), plan.deals(rows).tolist(), plan.bot_seeds(rows).tolist())
    for row, deal, bot_seed in zip(*numbers, strict=True):
        yield deal_once(deal), [plan.bots[index] for index in plan.seating(row)], bot_seed


def outcome_of(start: Start, end: Position, moves: int) -> tuple[int, ...]:
    winner, cards_left = NOBODY if end.winner is None else end.winner, end.cards_left
    return (
        start.position.seat,
        winner,
        end.turn,
        moves,
        sum(left for seat, left in enumerate(cards_left) if seat != winner),
        end.blocked,
        all(cards_left),
    )

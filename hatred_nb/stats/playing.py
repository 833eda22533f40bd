"""Playing some deals of a plan, in the simulator or on the engine, and opening a row as a game."""

import zlib
from typing import NamedTuple

import numpy as np

from hatred_nb.bots.asking import BotError, ask
from hatred_nb.engine.game import Game
from hatred_nb.fast.layout import NOBODY, OUTCOME, Array
from hatred_nb.i18n import msg, say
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
        for index, row in enumerate(rows.tolist()):
            game, record = _play_on_engine(plan, row)
            outcomes[index] = _outcome(game)
            records.append(record)
    return Played(outcomes, records)


def as_bytes(outcomes: Array) -> Array:
    """numpy copies records field by field, which is slow."""
    return outcomes.view(f"V{OUTCOME.itemsize}")


def open_row(plan: Plan, row: int, records: list[bytes]) -> Game:
    if not records:
        return _play_on_engine(plan, row)[0]
    game = _dealt(plan, row)
    for move in zlib.decompress(records[row]).decode().split("\n"):
        game.play(move or game.legal_moves[0])
    return game


def _dealt(plan: Plan, row: int) -> Game:
    rows = np.array([row])
    deal, bot_seed = int(plan.deals(rows)[0]), int(plan.bot_seeds(rows)[0])
    return Game(plan.rules, deal=deal, starter=plan.starter, bot_seed=bot_seed)


def _play_on_engine(plan: Plan, row: int) -> tuple[Game, bytes]:
    game, seated = _dealt(plan, row), [plan.bots[index] for index in plan.seating(row)]
    moves = []
    while (seat := game.to_move) is not None:
        try:
            move = ask(seated[seat], game)
        except BotError as error:
            failure = BotError(
                msg("Deal {deal}, turn {turn}. {cause}", deal=game.deal, turn=game.turns, cause=error)
            )
            failure.add_note(say(msg("hn.check_bot shows the position in which a bot goes wrong.")))
            raise failure from error.__cause__
        moves.append("" if move is game.legal_moves[0] else str(move))
        game.play(move)
    return game, zlib.compress("\n".join(moves).encode())


def _outcome(game: Game) -> tuple[int, ...]:
    end = game.view(None)
    winner = NOBODY if game.winner is None else game.winner
    return (
        game.starter,
        winner,
        game.turns,
        len(game.moves),
        sum(left for seat, left in enumerate(end.cards_left) if seat != winner),
        end.blocked,
        all(end.cards_left),
    )

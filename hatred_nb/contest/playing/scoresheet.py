"""A match's games, as the results of ``hn.match`` hold them."""

import zlib
from collections.abc import Sequence

import numpy as np

from hatred_nb.engine.game import Game
from hatred_nb.fast.layout import NOBODY, OUTCOME
from hatred_nb.stats.playing import Played


def as_played(game: Game) -> Played:
    """A game that is not over has been lost by a fault of the seat to move."""
    end = game.view(None)
    winner = game.winner if game.to_move is None else 1 - game.to_move
    margin = sum(left for seat, left in enumerate(end.cards_left) if seat != winner)
    outcome = (game.starter, NOBODY if winner is None else winner, game.turns, len(game.moves), margin)
    outcomes = np.array([(*outcome, end.blocked, game.over and all(end.cards_left))], OUTCOME)
    record = zlib.compress("\n".join(map(str, game.moves)).encode()) if game.moves else b""
    return Played(outcomes, [record])


def joined(batches: Sequence[Played]) -> Played:
    records = [record for each in batches for record in each.records]
    return Played(np.concatenate([each.outcomes for each in batches]), records)

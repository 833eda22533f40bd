"""Playing games again in compiled code, to note what the player saw at each turn or move."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array
from hatred_nb.fast.loading import Kernel
from hatred_nb.fast.sights import SIGHT, written


class Games(NamedTuple):
    """Their moves come from the scripts, or if there are none, from the policies."""

    rules: Rules
    deals: Array
    bot_seeds: Array
    starter: int | None
    policies: Array  # by game, and then by seat
    scripts: Sequence[list[str]]  # each game's moves as text, with "" for the first legal one
    moves: Array  # how many each game has, which is too few to finish it if a bot lost it by a fault


class Replayer(NamedTuple):
    kernel: Kernel
    empty_table: Callable[[Rules], Array]

    def note(self, games: Games, every_move: bool, slots: Array, columns: Array, first_row: int) -> Array:
        """From ``first_row`` on, fill each column from its slot of a sight. Returns each game's count of rows."""
        unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
        sights, noted = np.zeros(1, SIGHT), np.zeros(len(games.deals), np.int64)
        self.kernel(
            self.empty_table(games.rules),
            unshuffled,
            deck,
            games.deals,
            games.bot_seeds,
            NOBODY if games.starter is None else games.starter,
            games.policies,
            np.fromiter(map(written, chain.from_iterable(games.scripts)), np.int64),
            games.moves.astype(np.int64),
            int(every_move),
            sights,
            sights.view(np.int32),
            slots,
            columns,
            first_row,
            noted,
        )
        return noted

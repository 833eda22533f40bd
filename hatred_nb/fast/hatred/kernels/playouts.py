"""The search of the hatred style: each candidate move, played out on each sample. It allocates nothing."""

import numpy as np

from hatred_nb.fast.hatred.kernels import policy
from hatred_nb.fast.hatred.kernels.sampling import deal_unseen
from hatred_nb.fast.hatred.layout import GAP, PUBLIC, TABLE
from hatred_nb.fast.kernels.bits import has
from hatred_nb.fast.kernels.compiling import INTEGER, INTEGERS, SEEDS, array_of, entry_point
from hatred_nb.fast.layout import NOBODY, Array


@entry_point(
    tables=array_of(TABLE),
    publics=array_of(PUBLIC),
    gaps=array_of(GAP),
    unseen=INTEGERS,
    pool=INTEGERS,
    weights=array_of(np.float32, 2),
    heavy_seats=INTEGER,
    moves=INTEGERS,
    keys=SEEDS,
    winners=array_of(np.int8, 2),
    usual=INTEGERS,
)
def play_samples(
    tables: Array,
    publics: Array,
    gaps: Array,
    unseen: Array,
    pool: Array,
    weights: Array,
    heavy_seats: int,
    moves: Array,
    keys: Array,
    winners: Array,
    usual: Array,
) -> None:
    """Table 0 holds what is known, table 1 a sample, and table 2 a playout.

    ``usual`` gets the move that the playouts' own play would make now.
    """
    table, public = tables[2], publics[1]
    for sample in range(len(keys)):
        tables[1] = tables[0]
        deal_unseen(tables[1], gaps, unseen, pool, keys[sample])
        for index in range(len(moves)):
            tables[2], publics[1] = tables[1], publics[0]
            while table.winner == NOBODY:
                move = policy.next_move(table, public, weights, has(heavy_seats, table.seat) != 0)
                if not table.moves:
                    usual[0], move = move, moves[index]
                policy.make(table, public, move)
            winners[sample, index] = table.winner

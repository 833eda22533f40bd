"""What is counted in a playout of the hatred style, for the coach to say how two moves differ."""

import numpy as np

SOON = 5  # rounds, counting the present turn's

TALLY = np.dtype(
    [
        # Kings in hand and pile when the stock runs out, or the game ends if that is sooner. Of the
        # other seats, the one with the fewest counts.
        ("own_kings", "i8"),
        ("rival_kings", "i8"),
        # Cards taken from piles in the SOON rounds: by the seat, and by all the others.
        ("own_pile", "i8"),
        ("rival_pile", "i8"),
    ]
)

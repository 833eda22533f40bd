"""What is counted in a playout of the classic style, for the coach to say how two moves differ."""

import numpy as np

# Cards played from piles: by the seat, if only as its next turn's plan, and by all the others.
TALLY = np.dtype([("own_pile", "i8"), ("rival_pile", "i8")])

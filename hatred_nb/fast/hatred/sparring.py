"""The games that the policy is trained on, as the trainer and its kernel hold them."""

import numpy as np

# Who sits in seat 1. The second ends its turn after one card while it has no king and the stock lasts.
RIVALS = GREEDY, HOLDS_BACK, STOPS_BY_CHANCE, ITSELF = range(4)

# One game. ``rules`` is an index into the tables, and ``luck`` seeds the drawing of the moves.
BOUT = np.dtype([("deal", "u8"), ("luck", "u8"), ("rules", "i8"), ("rival", "i8"), ("winner", "i8")])

# A move that the policy scored. The last two are derivatives by that score: of the log chance of the move
# that was drawn, and of the entropy of the draw.
CHOICE = np.dtype([("game", "i4"), ("seat", "i4"), ("surprise", "f4"), ("variety", "f4")])

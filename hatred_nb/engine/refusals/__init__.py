"""Why a move is not allowed, and what the player can do instead."""

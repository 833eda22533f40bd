"""Packing a move into one number, and reading its parts back."""

from typing import Any

from hatred_nb.fast import layout
from hatred_nb.fast.kernels.compiling import compiled

move_of = compiled(layout.move_of)


@compiled
def move_kind(move: Any) -> Any:
    return move >> 12


@compiled
def move_rank(move: Any) -> Any:
    return move >> 8 & 15


@compiled
def move_place(move: Any) -> Any:
    return move >> 4 & 15


@compiled
def move_counts_as(move: Any) -> Any:
    """The rank that the card counts as, which is its own unless it is wild."""
    return move & 15

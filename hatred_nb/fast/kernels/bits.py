"""Bit operations: masks (bit r stands for rank r), packed moves, and the generator of ``engine/splitmix.py``."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from hatred_nb.engine import splitmix
from hatred_nb.fast import layout
from hatred_nb.fast.kernels.compiling import compiled

GAMMA = np.uint64(splitmix.GAMMA)
_U = np.uint64


def _lowest(_context: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _highest(_context: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], context.get_constant(types.boolean, False))
        return builder.sub(context.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit


def _count(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


lowest: Any = intrinsic(_lowest)  # the lowest rank in a mask
highest: Any = intrinsic(_highest)
count: Any = intrinsic(_count)  # how many ranks a mask has


@compiled
def has(mask: Any, rank: Any) -> Any:
    """Returns 1 if the mask has this rank, and 0 if not."""
    return mask >> rank & 1


@compiled
def without_lowest(mask: Any) -> Any:
    return mask & mask - 1


@compiled
def nth_bit(mask: int, n: int) -> Any:
    for _ in range(n):
        mask = without_lowest(mask)
    return lowest(mask)


@compiled
def mix(state: Any) -> Any:
    z = (state ^ state >> _U(30)) * _U(0xBF58476D1CE4E5B9)
    z = (z ^ z >> _U(27)) * _U(0x94D049BB133111EB)
    return z ^ z >> _U(31)


@compiled
def below(start: Any, draw: int, n: int) -> Any:
    """Returns draw number ``draw`` (from 1) of ``SplitMix64(start).below(n)``, without making the earlier draws."""
    return np.int64((mix(start + GAMMA * _U(draw)) >> _U(32)) * _U(np.uint32(n)) >> _U(32))


@compiled
def bot_key(bot_seed: Any, seat: int, move_count: int) -> Any:
    return mix(mix(bot_seed + GAMMA * _U(seat + 1)) + GAMMA * _U(move_count + 1))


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
    """Returns the rank that the card counts as, which is its own unless it is wild."""
    return move & 15

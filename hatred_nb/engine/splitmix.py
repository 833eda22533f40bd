"""The random generator that turns a deal number into cards. It must never change, or saved games would replay
differently.
"""

from typing import TypeVar

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15

T = TypeVar("T")


def mix(state: int) -> int:
    z = state & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


class SplitMix64:
    def __init__(self, state: int) -> None:
        self.state = state

    def next(self) -> int:
        self.state = (self.state + GAMMA) & MASK
        return mix(self.state)

    def below(self, n: int) -> int:
        return (self.next() >> 32) * n >> 32

    def shuffled(self, items: tuple[T, ...]) -> tuple[T, ...]:
        """Returns a Fisher-Yates shuffle of the items. The calls of ``below`` are inlined for speed."""
        order, state = list(items), self.state
        for i in range(len(order) - 1, 0, -1):
            state = (state + GAMMA) & MASK
            z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
            z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
            j = (z >> 32 ^ z >> 63) * (i + 1) >> 32
            order[i], order[j] = order[j], order[i]
        self.state = state
        return tuple(order)

"""The generator behind deal numbers. It must never change: a deal number lasts for ever."""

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
        """Each item from the last down is swapped with ``below(i + 1)``, which is written out here for speed."""
        order, state = list(items), self.state
        for i in range(len(order) - 1, 0, -1):
            state = (state + GAMMA) & MASK
            z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
            z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
            j = (z >> 32 ^ z >> 63) * (i + 1) >> 32
            order[i], order[j] = order[j], order[i]
        self.state = state
        return tuple(order)

"""The random numbers that a bot is handed."""

from random import Random
from typing import Any

from hatred_nb.engine.splitmix import GAMMA, MASK, SplitMix64, mix


def bot_key(bot_seed: int, seat: int, move_count: int) -> int:
    """The generator's state for one decision. It owes nothing to the deal, so it betrays no card."""
    return mix(mix(bot_seed + GAMMA * (seat + 1)) + GAMMA * (move_count + 1))


class BotRandom(Random):
    """A ``random.Random`` over SplitMix64, which compiled code can repeat exactly."""

    def __init__(self, state: int = 0) -> None:
        self._generator = SplitMix64(state)
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._generator.state = a & MASK if isinstance(a, int) else Random(a).getrandbits(64)
        self.gauss_next = None

    def random(self) -> float:
        return (self._generator.next() >> 11) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(-(-k // 64)):
            bits = bits << 64 | self._generator.next()
        return bits >> (-k % 64)

    def getstate(self) -> tuple[Any, ...]:
        return self._generator.state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._generator.state, self.gauss_next = state

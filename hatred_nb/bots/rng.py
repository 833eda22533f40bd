"""The random generator that a bot is given for each decision."""

from random import Random
from typing import Any

from hatred_nb.engine.splitmix import GAMMA, MASK, mix


def bot_key(bot_seed: int, seat: int, move_count: int) -> int:
    """Returns the generator's state for one decision. It is independent of the deal, so it reveals no card."""
    return mix(mix(bot_seed + GAMMA * (seat + 1)) + GAMMA * (move_count + 1))


class BotRandom(Random):
    """A ``random.Random`` over SplitMix64, which compiled code can repeat exactly."""

    _state: int | None = None  # None until it is computed from ``_decision``
    _decision: tuple[int, int, int]
    _deferred_draws = 0  # counts the choices from one item, whose draws are made only if a real draw follows
    gauss_next = None

    def __init__(self, state: int = 0) -> None:
        self._state = state

    def _current_state(self) -> int:
        if self._state is None:
            self._state = bot_key(*self._decision)
            for _ in range(self._deferred_draws):
                super().choice([0])
        return self._state

    def _next(self) -> int:
        self._state = state = ((self._state or self._current_state()) + GAMMA) & MASK
        return mix(state)

    def choice(self, seq: Any) -> Any:
        if self._state is None and len(seq) == 1:  # most moves are forced, so skip the draw for now
            self._deferred_draws += 1
            return seq[0]
        return Random.choice(self, seq)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._state = a & MASK if isinstance(a, int) else Random(a).getrandbits(64)
        self.gauss_next = None

    def random(self) -> float:
        return (self._next() >> 11) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        if 0 < k <= 64:
            return self._next() >> 64 - k
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(-(-k // 64)):
            bits = bits << 64 | self._next()
        return bits >> (-k % 64)

    def getstate(self) -> tuple[Any, ...]:
        return self._current_state(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._state, self.gauss_next = state


class _LazyBotRandom(BotRandom):
    __slots__ = ("_decision",)
    __init__ = object.__init__


def rng_for(bot_seed: int, seat: int, move_count: int) -> BotRandom:
    """Equals ``BotRandom(bot_key(...))``, but computes the key at the first draw, since most decisions draw nothing."""
    rng: BotRandom = _LazyBotRandom()
    rng._decision = bot_seed, seat, move_count
    return rng

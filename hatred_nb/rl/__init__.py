"""Reinforcement learning: three environments that share one encoding, and a way from a policy to a bot.

The environments need the ``rl`` extra. The rest needs only numpy, so a trained bot plays without it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hatred_nb.i18n import msg, say
from hatred_nb.rl.observations import encoding, observe
from hatred_nb.rl.policies import as_bot

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode
    from pettingzoo import AECEnv

    from hatred_nb.bots import Bot
    from hatred_nb.engine.rules import Rules
    from hatred_nb.rl.single_agent import GymEnv
    from hatred_nb.rl.vector import CompiledVectorEnv

__all__ = ["as_bot", "encoding", "gym_env", "observe", "pettingzoo_env", "vector_env"]


def gym_env(
    rules: Rules | str = "hatred",
    opponent: Bot | str = "greedy",
    *,
    ask_forced: bool = False,
    render_mode: str | None = None,
) -> GymEnv:
    """A ``gymnasium.Env`` in which the agent has seat 0, and any bot has the others.

    The reward comes at the end: 1 for a win, -1 for a loss and 0 for a draw. The agent is asked only where it has a
    real choice, unless ``ask_forced`` is true. An action that the mask forbids raises ``IllegalMove``.

    >>> env = hn.rl.gym_env("quick")
    >>> observation, info = env.reset(seed=1)
    >>> action = env.action_space.sample(observation["action_mask"])
    >>> observation, reward, terminated, truncated, info = env.step(action)
    """
    with _needing_the_extra():
        from hatred_nb.rl.single_agent import GymEnv
    return GymEnv(rules, opponent, ask_forced, render_mode)


def pettingzoo_env(
    rules: Rules | str = "hatred", *, ask_forced: bool = False, render_mode: str | None = None
) -> AECEnv:
    """A ``pettingzoo.AECEnv`` with an agent in every seat, from ``player_0`` on. The rest is as in ``gym_env``.

    >>> env = hn.rl.pettingzoo_env(hn.Rules(players=3))
    >>> env.reset(seed=1)
    >>> env.agents
    ['player_0', 'player_1', 'player_2']
    """
    with _needing_the_extra():
        from hatred_nb.rl.multi_agent import wrapped
    return wrapped(rules, ask_forced, render_mode)


def vector_env(
    rules: Rules | str = "hatred",
    num_envs: int = 1024,
    opponent: Bot | str = "greedy",
    *,
    ask_forced: bool = False,
    autoreset_mode: AutoresetMode | str = "SameStep",
) -> CompiledVectorEnv:
    """A ``gymnasium.vector.VectorEnv``: so many games of ``gym_env`` in compiled code, against "greedy" or "random".

    A game that ends is dealt again in the same step, or in the next with ``autoreset_mode="NextStep"``, which
    Gymnasium's observation wrappers need. With ``"Disabled"`` it waits for ``reset(options={"reset_mask": ...})``.

    >>> envs = hn.rl.vector_env("hatred", 64)
    >>> observations, info = envs.reset(seed=1)
    >>> actions = observations["action_mask"].argmax(axis=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(actions)
    >>> rewards.shape
    (64,)
    """
    with _needing_the_extra():
        from hatred_nb.rl.vector import CompiledVectorEnv
    return CompiledVectorEnv(rules, num_envs, opponent, ask_forced, autoreset_mode)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:  # of the package, or of a name that an old release of it lacks
        package = (error.name or "").partition(".")[0]
        if package not in ("gymnasium", "pettingzoo"):
            raise
        text = msg(
            "This environment needs {package}, which is missing or too old. Install it with: pip install --upgrade {package}",
            package=package,
        )
        raise ImportError(say(text), name=package) from error

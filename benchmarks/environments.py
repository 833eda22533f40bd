"""Agent steps a second on one core, with observations and masks, beside OpenSpiel's Crazy Eights.

python -m benchmarks.environments

It needs the rl extra, and the package open-spiel for the baseline. Every agent makes random legal moves, and the
time to choose them is counted. Contenders take turns, and each keeps its best processor time.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
from gymnasium.vector import VectorEnv

import hatred_nb as hn

ROUNDS = 5
BASELINE = "OpenSpiel's Crazy Eights, two players"


def crazy_eights(steps: int = 50_000) -> int:
    """A step is a player's move, after its observation and its legal actions have been read."""
    game, rng = pyspiel.load_game("crazy_eights", {"players": 2}), random.Random(1)
    state, done = game.new_initial_state(), 0
    while done < steps:
        if state.is_terminal():
            state = game.new_initial_state()
        elif state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            done += 1
    return steps


def vector(envs: VectorEnv, steps: int = 300) -> int:
    seen, _ = envs.reset(seed=1)
    rng = np.random.default_rng(1)
    for _ in range(steps):
        mask = seen["action_mask"]
        lots = rng.bit_generator.random_raw(mask.size // 8).view(np.uint8).reshape(mask.shape) | 1
        seen, *_ = envs.step((lots * mask.view(np.uint8)).argmax(axis=1))
    return steps * envs.num_envs


def single(rules: str, steps: int = 2000) -> int:
    env, rng = hn.rl.gym_env(rules), random.Random(1)
    seen, _ = env.reset(seed=1)
    for _ in range(steps):
        seen, _, over, _, _ = env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
        if over:
            seen, _ = env.reset()
    return steps


def zoo(rules: str, steps: int = 2000) -> int:
    env, rng = hn.rl.pettingzoo_env(rules), random.Random(1)
    env.reset(seed=1)
    for _ in range(steps):
        env.step(rng.choice(np.flatnonzero(env.observe(env.agent_selection)["action_mask"])))
        if any(env.terminations.values()):
            env.reset()
    return steps


def main() -> None:
    work: dict[str, Callable[[], int]] = {BASELINE: crazy_eights}
    for rules in ("hatred", "classic"):
        for opponent in ("greedy", "random"):
            work[f"vector_env, {rules}, against {opponent}"] = partial(
                vector, hn.rl.vector_env(rules, 1024, opponent)
            )
        work[f"gym_env, {rules}"] = partial(single, rules)
        work[f"pettingzoo_env, {rules}"] = partial(zoo, rules)
    best = dict.fromkeys(work, 0.0)
    for _ in range(ROUNDS):
        for name, run in work.items():
            began = time.process_time()
            steps = run()
            best[name] = max(best[name], steps / (time.process_time() - began))
    for name, rate in best.items():
        print(f"{name:40} {rate:12,.0f} steps a second {rate / best[BASELINE]:8.2f} times the baseline")


if __name__ == "__main__":
    main()

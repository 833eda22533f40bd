"""An agent in every seat, as a PettingZoo environment."""

from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.rl.episode import RENDER_MODES, Episode, checked_render_mode, new_game
from hatred_nb.rl.observations import Encoding, Observation, encoding
from hatred_nb.rl.spaces import observation_space


class PettingZooEnv(AECEnv):
    """See ``hn.rl.pettingzoo_env``."""

    metadata = {  # noqa: RUF012
        "name": f"hatred_v{Encoding.version}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules | str, ask_forced: bool, render_mode: str | None) -> None:
        super().__init__()
        self.encoding = code = encoding(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(code.rules.players)]
        self.observation_spaces = {agent: observation_space(code) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(code.moves)) for agent in self.possible_agents}
        self.render_mode = checked_render_mode(render_mode)
        self._ask_forced = ask_forced
        self._random, _ = seeding.np_random()

    @property
    def game(self) -> Game:
        """The game being played, hidden cards and all: for a replay or a review, and not for the agents."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        self._episode = Episode(new_game(self.encoding.rules, self._random, options), {}, self._ask_forced)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._update_from_episode()

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        if self._episode.terminated or self._episode.truncated:
            self._was_dead_step(action)
            return
        self._episode.step(action)
        self.rewards = {agent: self._episode.reward(seat) for seat, agent in enumerate(self.agents)}
        self._accumulate_rewards()
        self._update_from_episode()

    def render(self) -> str | None:
        return repr(self.game.view(self._episode.seat)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _update_from_episode(self) -> None:
        self.agent_selection = self.possible_agents[self._episode.seat]
        self.terminations = dict.fromkeys(self.agents, self._episode.terminated)
        self.truncations = dict.fromkeys(self.agents, self._episode.truncated)


def wrapped(rules: Rules | str, ask_forced: bool, render_mode: str | None) -> AECEnv:
    """Returns the environment in PettingZoo's wrapper that refuses calls made before ``reset``."""
    return OrderEnforcingWrapper(PettingZooEnv(rules, ask_forced, render_mode))

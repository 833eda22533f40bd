"""One agent against bots, as a Gymnasium environment."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from hatred_nb.bots import Bot, as_bot
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.environment import AGENT
from hatred_nb.fast.layout import Array
from hatred_nb.rl.episode import RENDER_MODES, Episode, checked_render_mode, new_game, reset_needed
from hatred_nb.rl.observations import Encoding, Observation, encoding
from hatred_nb.rl.spaces import LegalActions, observation_space


class GymEnv(gymnasium.Env[Observation, Any]):
    """See ``hn.rl.gym_env``."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    action_space: LegalActions

    def __init__(
        self, rules: Rules | str, opponent: Bot | str, ask_forced: bool, render_mode: str | None
    ) -> None:
        self.encoding = encoding(rules)
        self.observation_space = observation_space(self.encoding)
        self.action_space = LegalActions(len(self.encoding.moves))
        self.render_mode = checked_render_mode(render_mode)
        arguments = {
            "rules": rules,
            "opponent": opponent,
            "ask_forced": ask_forced,
            "render_mode": render_mode,
        }
        self.spec = EnvSpec(f"Hatred-v{Encoding.version}", f"{__name__}:GymEnv", kwargs=arguments)
        self._bots = dict.fromkeys(range(AGENT + 1, self.encoding.rules.players), as_bot(opponent))
        self._ask_forced = ask_forced
        self._episode: Episode | None = None

    @property
    def game(self) -> Game:
        """The game being played, hidden cards and all: for a replay or a review, and not for the agent."""
        return self._current_episode().game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        game = new_game(self.encoding.rules, self.np_random, options)
        self._episode = Episode(game, self._bots, self._ask_forced)
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._current_episode()
        if episode.terminated or episode.truncated or episode.seat != AGENT:  # the last, if a bot has failed
            raise reset_needed()
        episode.step(self.action_space.up_to_date(action))
        return self._observe(), episode.reward(AGENT), episode.terminated, episode.truncated, {}

    def action_masks(self) -> Array:
        """Which actions are legal now, as booleans. sb3-contrib looks for a method of this name."""
        return self._current_episode().mask(AGENT).astype(bool)

    def render(self) -> Any:
        return repr(self.game.view(AGENT)) if self.render_mode else None

    def _observe(self) -> Observation:
        observation = self._current_episode().observe(AGENT)
        self.action_space.mask = observation["action_mask"].copy()
        return observation

    def _current_episode(self) -> Episode:
        if self._episode is None:
            raise reset_needed()
        return self._episode

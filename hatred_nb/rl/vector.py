"""One agent in many games at once, as a Gymnasium vector environment that steps in compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.bots.asking import MAX_TURN_MOVES
from hatred_nb.engine.errors import IllegalMove, Refusal, RulesError, whole_number
from hatred_nb.engine.rules import Rules
from hatred_nb.fast import POLICIES
from hatred_nb.fast.environment import AGENT, Batch
from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.fast.styles import compiled_for
from hatred_nb.i18n import N_, HatredError, either, msg, quoted
from hatred_nb.rl.episode import draw_games, not_one_of, reset_needed
from hatred_nb.rl.observations import Observation, checked_action, encoding
from hatred_nb.rl.spaces import LegalBatches, observation_space

MAX_GAMES = 16_384  # a classic game takes 45 kB

_MODES = (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP, AutoresetMode.DISABLED)


class CompiledVectorEnv(VectorEnv):
    """See ``hn.rl.vector_env``."""

    action_space: LegalBatches

    def __init__(
        self, rules: Rules | str, num_envs: int, opponent: Bot | str, ask_forced: bool, autoreset_mode: Any
    ) -> None:
        self.encoding = code = encoding(rules)
        if code.rules.house_rules:
            raise RulesError(
                msg("The compiled environment cannot obey house rules. Use hn.rl.gym_env, which does.")
            )
        self.num_envs = whole_number("num_envs", as_int(num_envs), 1, MAX_GAMES)
        self.metadata = {"autoreset_mode": _checked_mode(autoreset_mode)}
        self.single_observation_space = observation_space(code)
        self.single_action_space = Discrete(len(code.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = LegalBatches(np.full(self.num_envs, len(code.moves)))
        self._batch = Batch(
            compiled_for(code.rules).stepper(code.rules, self.num_envs),
            self.num_envs,
            opponent=_compiled_policy(as_bot(opponent)),
            ask_forced=bool(ask_forced),
            moves=code.moves,
            fields=code.fields,
            divisors=code.divisors.copy(),
        )
        self._rows = np.arange(self.num_envs)
        self._ended = np.zeros(self.num_envs, bool)  # and not yet dealt again
        self._steps_in_turn = np.zeros(self.num_envs, np.int64)
        self._own_generators: dict[int, np.random.Generator] = {}  # of the rows that had a seed of their own

    @property
    def deals(self) -> Array:
        """The deal number of each game. It discloses every card, so it is not for the agent."""
        return self._batch.slots["deal"].astype(np.int64)

    @property
    def bot_seeds(self) -> Array:
        """With its deal and the agent's moves, a game's ``bot_seed`` lets the engine repeat it."""
        return self._batch.slots["bot_seed"].astype(np.int64)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Given a list of seeds, environment i deals the same games as ``gym_env`` reset with ``seed[i]``.

        ``options={"reset_mask": mask}`` deals again only where the mask is true.
        """
        chosen = self._rows_to_reset(options or {})
        if isinstance(seed, int | np.integer) and not options:
            super().reset(seed=int(seed))
            self._own_generators.clear()
        elif seed is not None:
            self._own_generators |= self._generators(seed, chosen)
        observations, masks = self._new_arrays()
        self._batch.observe(np.flatnonzero(~chosen), observations, masks)
        if not chosen.all():
            masks[~chosen] = self._masks()[~chosen]
        self._deal(np.flatnonzero(chosen), observations, masks)
        return self._as_observation(observations, masks), {}

    def _rows_to_reset(self, options: dict[str, Any]) -> Array:
        for name in options.keys() - {"reset_mask"}:
            raise HatredError(msg("The vector environment has no option “{name}”.", name=quoted(name)))
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise HatredError(
                msg("reset_mask must be an array of booleans, of shape {shape}.", shape=str((self.num_envs,)))
            )
        if not chosen.all() and self.action_space.masks is None:
            raise reset_needed()
        return chosen

    def _generators(self, seed: Any, chosen: Array) -> dict[int, np.random.Generator]:
        """Returns a generator for each seeded row. As in Gymnasium, a single seed is increased by one for each row."""
        seeds = range(seed, seed + self.num_envs) if isinstance(seed, int | np.integer) else seed
        if np.shape(seeds) != (self.num_envs,):
            raise HatredError(
                msg("Give one seed, or a list with one for each game: {count} in all.", count=self.num_envs)
            )
        return {
            row: np_random(own)[0]
            for row, own in enumerate(np.array(seeds, object).tolist())
            if chosen[row] and own is not None
        }

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        playing, slots, mode = ~self._ended, self._batch.slots, self.metadata["autoreset_mode"]
        if mode is AutoresetMode.DISABLED and self._ended.any():
            raise reset_needed()
        actions, turns = self._checked(actions, playing), slots["turn"].copy()
        observations, masks = self._new_arrays()
        self._batch.act(np.flatnonzero(playing), actions, observations, masks)
        self._steps_in_turn = (self._steps_in_turn + 1) * (slots["turn"] == turns)
        terminated = playing & (slots["over"] != 0)
        truncated = playing & ~terminated & (self._steps_in_turn >= MAX_TURN_MOVES)
        winners = slots["winner"]
        rewards = np.where(playing & (winners != NOBODY), np.where(winners == AGENT, 1.0, -1.0), 0.0)
        ended, info = terminated | truncated, {}
        if mode is not AutoresetMode.SAME_STEP:
            self._deal(np.flatnonzero(~playing), observations, masks)
            self._ended = ended
        elif ended.any():
            info = _final_info(ended, observations, masks)
            self._deal(np.flatnonzero(ended), observations, masks)
        return self._as_observation(observations, masks), rewards, terminated, truncated, info

    def action_masks(self) -> Array:
        """Which actions are legal now in each game, as booleans."""
        return self._masks().astype(bool)

    def _masks(self) -> Array:
        if self.action_space.masks is None:
            raise reset_needed()
        return self.action_space.masks

    def _new_arrays(self) -> tuple[Array, Array]:
        """Returns new arrays for observations and masks. They are not reused, since a learner keeps the old ones."""
        games, code = self.num_envs, self.encoding
        return np.empty((games, code.size), np.float32), np.empty((games, len(code.moves)), np.int8)

    def _deal(self, rows: Array, observations: Array, masks: Array) -> None:
        deals, bot_seeds = draw_games(self.np_random, len(rows))
        for index, row in enumerate(rows.tolist() if self._own_generators else ()):
            if own := self._own_generators.get(row):
                (deals[index],), (bot_seeds[index],) = draw_games(own, 1)
        self._batch.deal(rows, deals, bot_seeds, observations, masks)
        masks[rows[self._batch.slots["over"][rows] != 0], -1] = 1  # over already: see Episode
        self._ended[rows], self._steps_in_turn[rows] = False, 0

    def _as_observation(self, observations: Array, masks: Array) -> Observation:
        self.action_space.masks = masks.copy()
        return {"observation": observations, "action_mask": masks}

    def _checked(self, given: Any, playing: Array) -> Array:
        """Checks all the actions before any is played, so that an error leaves every game unchanged."""
        masks, actions = self._masks(), np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            text = N_(
                "Give one whole number for each game: an array of shape {wanted}, not {dtype} of shape {shape}."
            )
            found = {"dtype": str(actions.dtype), "shape": str(actions.shape)}
            raise IllegalMove(Refusal("not-an-action", text, wanted=str((self.num_envs,)), **found))
        within = actions.astype(np.int64).clip(0, masks.shape[1] - 1)
        for row in np.flatnonzero(playing & ((within != actions) | (masks[self._rows, within] == 0))):
            try:
                checked_action(actions[row], masks[row], self.encoding.moves)
            except IllegalMove as error:
                text = N_("Game {row}: {cause}")
                raise IllegalMove(Refusal(error.code, text, row=int(row), cause=error)) from None
        return within


def _final_info(ended: Array, observations: Array, masks: Array) -> dict[str, Any]:
    """Returns the last observations of the games that have ended, in the layout of Gymnasium's vector environments."""
    finals = np.empty(len(ended), object)
    finals[ended] = [
        {"observation": observation, "action_mask": mask}
        for observation, mask in zip(observations[ended], masks[ended], strict=True)
    ]
    return {"final_obs": finals, "_final_obs": ended, "final_info": {}, "_final_info": ended.copy()}


def _checked_mode(mode: Any) -> AutoresetMode:
    for known in _MODES:
        if mode in (known, known.value):
            return known
    raise not_one_of("autoreset_mode", mode, [known.value for known in _MODES])


def _compiled_policy(opponent: Bot) -> int:
    for name, policy in POLICIES.items():
        if opponent is BOTS[name]:
            return policy
    raise HatredError(
        msg(
            "The vector environment plays only against {names}. To play against {name}, use gym_env.",
            names=either(POLICIES),
            name=bot_name(opponent),
        )
    )

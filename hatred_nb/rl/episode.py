"""What the environments share: an episode on the engine, and the errors for a wrong call or mode."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from hatred_nb.bots import Bot
from hatred_nb.bots.asking import MAX_TURN_MOVES, ask
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.environment import AGENT
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import HatredError, either, msg, quoted, say
from hatred_nb.rl.observations import Observation, checked_action, encoding, mask_of, observe
from hatred_nb.rl.policies import forced_move


def draw_games(random: np.random.Generator, count: int) -> tuple[Array, Array]:
    """Returns random deal numbers and bot seeds for ``count`` games."""
    numbers = random.integers(LAST_DEAL + 1, size=(count, 2))
    return numbers[:, 0], numbers[:, 1]


def new_game(rules: Rules, random: np.random.Generator, options: Mapping[str, Any] | None) -> Game:
    """Returns a new game. Options other than ``deal`` are ignored, as PettingZoo requires."""
    (deal,), (bot_seed,) = draw_games(random, 1)
    return Game(rules, deal=(options or {}).get("deal", deal), bot_seed=bot_seed)


class Episode:
    """One game, played automatically between the decisions of its agents, which are the seats with no bot.

    An episode has at least one step. So if the game ends before any agent has a choice, seat 0 is still asked,
    and may only ``end``.
    """

    def __init__(self, game: Game, bots: Mapping[int, Bot], ask_forced: bool) -> None:
        self.game, self._bots, self._ask_forced = game, bots, ask_forced
        self.terminated = self.truncated = False
        self._steps_in_turn = 0
        self._play_until_agent_moves()

    @property
    def seat(self) -> int:
        """The seat of the agent that is to act."""
        return AGENT if self.game.to_move is None else self.game.to_move

    def observe(self, seat: int) -> Observation:
        observation = observe(self.game.view(seat))
        return observation | {"action_mask": self.mask(seat)} if self.game.over else observation

    def mask(self, seat: int) -> Array:
        mask = mask_of(self.game.view(seat))
        mask[-1] |= self.game.over and not self.terminated and seat == AGENT
        return mask

    def reward(self, seat: int) -> float:
        return 0.0 if self.game.winner is None else 1.0 if self.game.winner == seat else -1.0

    def step(self, action: Any) -> None:
        game, moves = self.game, encoding(self.game.rules).moves
        move, turn = moves[checked_action(action, self.mask(self.seat), moves)], game.turns
        if not game.over:
            game.play(move)
            self._play_until_agent_moves()
        self._steps_in_turn = self._steps_in_turn + 1 if game.turns == turn else 0
        self.terminated = game.over
        self.truncated = not game.over and self._steps_in_turn >= MAX_TURN_MOVES

    def _play_until_agent_moves(self) -> None:
        game = self.game
        while (seat := game.to_move) is not None:
            if seat in self._bots:
                game.play(ask(self._bots[seat], game))
            elif not self._ask_forced and (move := forced_move(game.view(seat))):
                game.play(move)
            else:
                return


RENDER_MODES = ["ansi"]


def reset_needed() -> ResetNeeded:
    return ResetNeeded(say(msg("No game is in progress. Call reset() to start one.")))


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise not_one_of("render_mode", mode, [None, *RENDER_MODES])
    return mode


def not_one_of(name: str, value: object, allowed: list[str | None]) -> HatredError:
    return HatredError(
        msg(
            "{name} must be {allowed}, not {value}.",
            name=name,
            allowed=either(map(repr, allowed)),
            value=quoted(repr(value)),
        )
    )

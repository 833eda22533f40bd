import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import hatred_nb as hn
from hatred_nb.engine.choices import distinct_moves
from tests.helpers import warnings_fail
from tests.rl.agents import at_random, first

SOME_RULES = ["hatred", "classic", hn.Rules(players=3, jokers=4, pile_size=5, any_higher=True)]


def play(env, policy, **start):
    observation, _ = env.reset(**start)
    rewards, over = [], False
    while not over:
        observation, reward, over, truncated, _ = env.step(policy(observation))
        assert not truncated
        rewards.append(reward)
    return rewards


@warnings_fail
@pytest.mark.parametrize("ask_forced", [False, True])
@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_gymnasiums_check(rules, ask_forced):
    check_env(hn.rl.gym_env(rules, ask_forced=ask_forced))


# PettingZoo excuses a dictionary with a mask only in its own games, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@warnings_fail
@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_pettingzoos_checks(rules):
    api_test(hn.rl.pettingzoo_env(rules), num_cycles=300)
    seed_test(lambda: hn.rl.pettingzoo_env(rules), num_cycles=30)


@pytest.mark.parametrize("ask_forced", [False, True])
def test_an_episode_is_the_game_that_the_engine_plays(ask_forced):
    env, asked = hn.rl.gym_env("quick", ask_forced=ask_forced), []

    def policy(observation):
        view = env.game.view(0)
        np.testing.assert_equal(observation, hn.rl.observe(view))
        assert list(env.action_masks()) == list(observation["action_mask"])
        asked.append(len(distinct_moves(view)))
        return first(observation)

    *zeros, last = play(env, policy, options={"deal": 7})
    game = hn.Game("quick", deal=7)
    while not game.over:
        game.play(game.legal_moves[0])
    assert (env.game, set(zeros), last) == (game, {0}, 1 if game.winner == 0 else -1)
    assert min(asked) == (1 if ask_forced else 2)


def test_any_bot_fills_the_other_seats_and_a_seed_repeats_its_chances():
    seats = set()

    def dice(view, rng):
        seats.add(view.seat)
        return rng.choice(view.legal_moves)

    env, games = hn.rl.gym_env(hn.Rules(players=3, pile_size=3), dice), []
    for seed in (1, 1, None):
        play(env, first, seed=seed)
        games.append(env.game)
    assert (seats, games[0] == games[1], games[1] == games[2]) == ({1, 2}, True, False)


def test_every_agent_is_told_the_result():
    env, rewards, rng = hn.rl.pettingzoo_env(SOME_RULES[2]), {}, np.random.default_rng(1)
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        assert over or (agent == f"player_{env.game.to_move}" and observation["action_mask"].sum() > 1)
        env.step(None if over else at_random(observation, rng))
    assert rewards == {f"player_{seat}": 1 if seat == env.game.winner else -1 for seat in range(3)}


def test_a_game_that_ends_before_any_choice_still_counts():
    env = hn.rl.gym_env(hn.Rules.preset("classic", pile_size=1, any_start=True))
    seed = next(seed for seed in range(50) if env.reset(seed=seed) and env.game.over)
    observation, _ = env.reset(seed=seed)
    assert [env.encoding.moves[action] for action in np.flatnonzero(observation["action_mask"])] == ["end"]
    observation, *result, _ = env.step(first(observation))
    assert (result, observation["action_mask"].any()) == ([-1, True, False], False)


@pytest.mark.parametrize("make", [hn.rl.gym_env, hn.rl.pettingzoo_env])
@pytest.mark.parametrize(
    ("action", "code", "words"),
    [
        (54, "masked-action", r"Action 54 \(end\) is masked out.*such as \d+ \("),
        (np.int64(54), "masked-action", "masked out"),
        *(
            (bad, "not-an-action", "from 0 to 54")
            for bad in (55, -1, 1.0, True, "end", None, np.zeros(2, int))
        ),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(make, action, code, words):
    env = make("hatred")
    env.reset(options={"deal": 1})
    before = env.game.copy()
    with pytest.raises(hn.IllegalMove, match=words) as refused:
        env.step(action)
    assert (refused.value.code, env.game) == (code, before)


def test_a_sample_is_legal_but_an_equal_number_is_not_excused():
    env = hn.rl.gym_env("quick")
    env.action_space.seed(1)
    play(env, lambda _: int(env.action_space.sample()), seed=1)
    env.reset(seed=1)
    sample = env.action_space.sample()
    next(seed for seed in range(50) if not env.reset(seed=seed)[0]["action_mask"][sample])
    with pytest.raises(hn.IllegalMove):
        env.step(np.int64(int(sample)))
    env.step(sample)


def test_a_step_needs_a_game_in_progress():
    fresh, finished = hn.rl.gym_env("quick"), hn.rl.gym_env("quick")
    broken = hn.rl.gym_env("quick", lambda view, rng: view.legal_moves[0] if view.turns < 20 else "resign")
    play(finished, first, seed=1)
    with pytest.raises(ValueError, match="returned “resign”"):
        play(broken, first, seed=1)
    for env in (fresh, finished, broken):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(twin_of):
    env = hn.rl.gym_env("quick", "random")
    observation, _ = env.reset(seed=1)
    twin = twin_of(env)
    np.testing.assert_equal(twin.step(first(observation)), env.step(first(observation)))


def test_rendering_gives_the_agents_view():
    env = hn.rl.gym_env(render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == repr(env.game.view(0))
    with pytest.raises(ValueError, match="None or 'ansi', not 'human'"):
        hn.rl.pettingzoo_env(render_mode="human")


@pytest.mark.parametrize(
    ("make", "package"),
    [(hn.rl.gym_env, "gymnasium"), (hn.rl.vector_env, "gymnasium"), (hn.rl.pettingzoo_env, "pettingzoo")],
)
def test_a_missing_extra_is_named(make, package, monkeypatch):
    for name in list(sys.modules):
        if name.startswith(
            (f"{package}.", "hatred_nb.rl.single_agent", "hatred_nb.rl.vector", "hatred_nb.rl.multi_agent")
        ):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ImportError, match=rf"needs {package}.*pip install --upgrade {package}"):
        make("hatred")

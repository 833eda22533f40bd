import gymnasium
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.rl import episode, vector
from hatred_nb.rl.episode import Episode
from tests.rl.agents import at_random, first, never_ends_its_turn
from tests.strategies import either_style

pytestmark = pytest.mark.slow

SHORT = hn.Rules.preset("classic", pile_size=1, any_start=True)  # often over before the agent is asked
STUCK = hn.Rules(style="classic", decks=1, pile_size=20, hand_size=2, centre_piles=1)  # and so often drawn
ENDLESS = hn.Rules(style="classic", jokers=32, any_start=True, any_higher=True, centre_piles=12)


def assert_same(batch, row, observation):
    for key, wanted in observation.items():
        assert batch[key].dtype == wanted.dtype
        assert batch[key][row].tolist() == wanted.tolist(), key


def held_to_the_engine(rules, opponent="greedy", ask_forced=False, *, policy=None, games=2, steps=60, seed=1):
    """Steps compiled games beside the engine's, and gives the reward and the truncation of each that ends."""
    envs, rng = hn.rl.vector_env(rules, games, opponent, ask_forced=ask_forced), np.random.default_rng(seed)
    rules, endings = envs.encoding.rules, []

    def twin(row):
        game = hn.Game(rules, deal=envs.deals[row], bot_seed=envs.bot_seeds[row])
        return Episode(game, dict.fromkeys(range(1, rules.players), hn.bot(opponent)), ask_forced)

    seen, _ = envs.reset(seed=seed)
    twins = [twin(row) for row in range(games)]
    for _ in range(steps):
        for row, each in enumerate(twins):
            assert_same(seen, row, each.observe(0))
        actions = policy(seen, envs.encoding) if policy else at_random(seen, rng)
        seen, rewards, terminated, truncated, info = envs.step(actions)
        for row, each in enumerate(twins):
            each.step(actions[row])
            assert (rewards[row], terminated[row], truncated[row]) == (
                each.reward(0),
                each.terminated,
                each.truncated,
            )
            if each.terminated or each.truncated:
                np.testing.assert_equal(info["final_obs"][row], each.observe(0))
                endings.append((rewards[row], truncated[row]))
                twins[row] = twin(row)
    return endings


@settings(max_examples=30)
@given(either_style, st.sampled_from(["greedy", "random"]), st.booleans(), st.integers(0, 2**32))
@example(
    hn.Rules(decks=16, players=8, jokers=32, pile_size=2, hand_size=13, centre_piles=12), "random", False, 1
)
def test_any_rules_are_played_as_the_engine_plays_them(rules, opponent, ask_forced, seed):
    held_to_the_engine(rules, opponent, ask_forced, games=1, steps=100, seed=seed)


@pytest.mark.parametrize("opponent", ["greedy", "random"])
@pytest.mark.parametrize(
    "rules", ["hatred", "easy", hn.Rules(decks=1, jokers=4, pile_size=5), "classic", SHORT], ids=str
)
def test_whole_games_are_played_as_the_engine_plays_them(rules, opponent):
    assert len(held_to_the_engine(rules, opponent, steps=250)) >= 2


def test_a_draw_gives_no_reward():
    assert {reward for reward, _ in held_to_the_engine(STUCK, "random", steps=300)} == {-1, 0, 1}


def test_an_endless_turn_is_truncated(monkeypatch):
    for module in (episode, vector):
        monkeypatch.setattr(module, "MAX_TURN_MOVES", 20)
    assert (0, True) in held_to_the_engine(ENDLESS, policy=never_ends_its_turn)


def test_one_game_with_the_next_step_mode_is_gymnasiums_own_vector_of_gym_env():
    ours = hn.rl.vector_env("quick", 1, "random", autoreset_mode="NextStep")
    theirs = gymnasium.vector.SyncVectorEnv([lambda: hn.rl.gym_env("quick", "random")])
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    result, ended = ours.reset(seed=5), 0
    np.testing.assert_equal(result, theirs.reset(seed=5))
    for _ in range(100):
        actions = first(result[0])
        np.testing.assert_equal(result := ours.step(actions), theirs.step(actions))
        ended += result[2].sum()
    assert ended > 2


@pytest.mark.parametrize("rules", ["quick", SHORT], ids=["hatred", "classic"])
@pytest.mark.parametrize("mode", ["SameStep", "NextStep", "Disabled"])
def test_with_a_list_of_seeds_and_a_reset_mask_it_is_gymnasiums_own_vector(rules, mode):
    ours = hn.rl.vector_env(rules, 3, "random", autoreset_mode=mode)
    theirs = gymnasium.vector.SyncVectorEnv(
        [lambda: hn.rl.gym_env(rules, "random")] * 3, autoreset_mode=gymnasium.vector.AutoresetMode(mode)
    )
    result, ended = ours.reset(seed=[5, 9, 5]), 0
    np.testing.assert_equal(result, theirs.reset(seed=[5, 9, 5]))
    for step in range(90):
        actions = first(result[0])
        np.testing.assert_equal((result := ours.step(actions))[:4], theirs.step(actions)[:4])
        ended += result[2].sum()
        mask = np.array([False, step % 40 == 9, False]) | (result[2] & (mode == "Disabled"))
        if mask.any():
            seed = [None, step, [None, 7, None]][step % 3]
            result = ours.reset(seed=seed, options={"reset_mask": mask})
            np.testing.assert_equal(result, theirs.reset(seed=seed, options={"reset_mask": mask}))
    assert ended > 2


def test_with_no_autoreset_a_game_that_has_ended_cannot_be_stepped():
    envs = hn.rl.vector_env(SHORT, 8, autoreset_mode="Disabled")
    seen, _ = envs.reset(seed=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        for _ in range(100):
            seen, *_ = envs.step(first(seen))


@pytest.mark.parametrize("mode", ["SameStep", gymnasium.vector.AutoresetMode.NEXT_STEP])
def test_gymnasiums_statistics_see_whole_games_and_samples_are_legal(mode):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        hn.rl.vector_env("quick", 8, autoreset_mode=mode)
    )
    envs.reset(seed=1)
    envs.action_space.seed(1)
    steps = np.zeros(8, int)
    for _ in range(100):
        seen, _, ended, _, info = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        steps += 1
        if ended.any():
            assert info["episode"]["l"][ended].tolist() == steps[ended].tolist()
            steps[ended] = 0 if mode == "SameStep" else -1
    assert set(envs.return_queue) == {-1, 1}


def test_what_is_handed_over_is_the_agents_to_keep_or_to_spoil():
    envs = hn.rl.vector_env("hatred", 4)
    seen, _ = envs.reset(seed=1)
    kept = seen["observation"].copy()
    later, *_ = envs.step(first(seen))
    assert (seen["observation"] == kept).all()
    masked = later["action_mask"].argmin(axis=1)
    later["action_mask"][:] = 1
    with pytest.raises(hn.IllegalMove, match="masked out"):
        envs.step(masked)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda actions: [*actions[:2], 0], r"Game 2: Action 0 \(A to 1\) is masked out"),
        (lambda actions: [actions[0], 55, actions[2]], "Game 1: .* from 0 to 54, not 55"),
        (lambda actions: [-1, *actions[1:]], "Game 0: .* not -1"),
        (lambda actions: actions[:2], r"shape \(3,\), not int64 of shape \(2,\)"),
        (lambda actions: actions / 1, "not float64"),
    ],
)
def test_a_bad_action_is_refused_and_no_game_moves(spoil, words):
    envs, untouched = hn.rl.vector_env("hatred", 3), hn.rl.vector_env("hatred", 3)
    actions = first(envs.reset(seed=1)[0])
    untouched.reset(seed=1)
    with pytest.raises(hn.IllegalMove, match=words):
        envs.step(spoil(actions))
    np.testing.assert_equal(envs.step(actions), untouched.step(actions))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hn.rl.vector_env("hatred", 0), "num_envs must be a whole number from 1 to 16384"),
        (lambda: hn.rl.vector_env("classic", 10**9), "num_envs must be"),
        (
            lambda: hn.rl.vector_env(opponent="expert"),
            "only against greedy or random. To play against expert",
        ),
        (lambda: hn.rl.vector_env(autoreset_mode="Never"), "'NextStep' or 'Disabled'"),
        (lambda: hn.rl.vector_env("hatred", 2).reset(seed=[1]), "2 in all"),
        (lambda: hn.rl.vector_env("hatred", 2).reset(options={"reset_mask": [1, 0]}), "array of booleans"),
        (lambda: hn.rl.vector_env("hatred", 2).reset(options={"reset_mask": [True, False]}), "Call reset"),
        (lambda: hn.rl.vector_env().reset(options={"deal": 7}), "no option “deal”"),
        (lambda: hn.rl.vector_env("hatred", 1).step([0]), "Call reset"),
    ],
)
def test_misuse_is_explained(call, words):
    with pytest.raises((ValueError, gymnasium.error.ResetNeeded), match=words):
        call()

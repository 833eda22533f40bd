import random

import numpy as np
import pytest

import hatred_nb as hn
from tests.processes import python
from tests.rl.agents import first

ENTRY = """
import hatred_nb as hn

def choose(observation):
    return observation["action_mask"].argmax()

bot = hn.rl.as_bot(choose)
"""


def linear(rules):
    code = hn.rl.encoding(rules)
    weights = np.random.default_rng(1).normal(size=(code.size, len(code.moves)))

    def learner(observation):
        return np.where(observation["action_mask"], observation["observation"] @ weights, -np.inf).argmax()

    return learner


@pytest.mark.parametrize("ask_forced", [False, True])
@pytest.mark.parametrize("rules", ["quick", "classic"])
def test_the_bot_plays_as_its_policy_does_in_the_environment(rules, ask_forced):
    policy, env = linear(rules), hn.rl.gym_env(rules, ask_forced=ask_forced)
    (observation, _), over = env.reset(options={"deal": 7}), False
    while not over:
        observation, _, over, _, _ = env.step(policy(observation))
    game, bots = hn.Game(rules, deal=7), [hn.rl.as_bot(policy, ask_forced=ask_forced), hn.bot("greedy")]
    while not game.over:
        game.play(bots[game.to_move](game.view(game.to_move), random.Random(1)))
    assert game == env.game


def test_it_passes_the_check_and_sits_at_a_table():
    bot = hn.rl.as_bot(linear("quick"))
    assert hn.check_bot(bot, rules="quick", games=2)
    game = hn.Table("quick", opponent=bot, deal=7).game
    while not game.over:
        assert game.to_move == 0
        game.play(game.legal_moves[0])


@pytest.mark.slow
def test_a_match_with_several_jobs_gives_what_one_job_gives():
    bots = [hn.rl.as_bot(linear("quick")), "greedy"]
    one, two = (hn.match("quick", bots, deals=6, seed=1, jobs=jobs, progress=False) for jobs in (1, 2))
    assert one.to_frame().equals(two.to_frame())
    assert "learner" in repr(two)


@pytest.mark.slow
def test_it_enters_a_contest_from_a_file(tmp_path):
    for name in ("anna.py", "boris.py"):
        (tmp_path / name).write_text(ENTRY)
    contest = hn.tournament("quick", tmp_path, deals=2, seed=1, progress=False)
    assert contest.forfeits == {}
    assert list(contest.to_frame()["win_rate"]) == [0.5, 0.5]


@pytest.mark.slow
def test_it_needs_neither_the_extra_nor_the_compiler():
    code = f"""
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, numba=None)
{ENTRY}
print(bool(hn.check_bot(bot, games=1)))
"""
    assert python(code) == ["True"]


def test_misuse_is_explained():
    view = hn.position(hand="3H 7S", centre="2 6 - -").view(0)
    with pytest.raises(hn.IllegalMove, match=r"54 \(end\) is masked out.* 8 \(3 to 1\) or 25 \(7 to 2\)"):
        hn.rl.as_bot(lambda observation: 54)(view, random.Random())
    with pytest.raises(ValueError, match="no move to choose"):
        hn.rl.as_bot(first)(hn.position(hand="3H").view(1), random.Random())
    with pytest.raises(ValueError, match="not ndarray"):
        hn.rl.as_bot(np.zeros(3))

"""The Gymnasium environment."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gridloom
from own_code import Easy
from support import THREE_JOBS, real_data, save


def make(**arguments):
    return gymnasium.make("gridloom/Batch-v0", **arguments)


def play(env, seed, choose=lambda observation, mask: 0):
    observation, info = env.reset(seed=seed)
    total = 0.0
    is_over = False
    while not is_over:
        assert observation in env.observation_space
        observation, reward, is_over, _, info = env.step(choose(observation, info["action_mask"]))
        total += reward
    return total


@pytest.mark.parametrize("backfill", [True, False])
def test_it_passes_gymnasiums_checker(backfill):
    check_env(make(jobs=200, backfill=backfill).unwrapped)


def test_it_passes_the_checker_on_a_real_log():
    check_env(make(trace=real_data("swf/KTH-SP2-1996-2.1-cln.swf.gz")).unwrapped)


@pytest.mark.parametrize("reward", ["bounded_slowdown", "wait", "turnaround", "utilization"])
@pytest.mark.parametrize(("backfill", "policy"), [(True, "EASY"), (False, "FCFS")])
def test_always_the_oldest_job_is_the_built_in_policy(reward, backfill, policy):
    env = make(jobs=300, processors=32, slots=4, backfill=backfill, reward=reward)
    scores = env.unwrapped.score([policy], seeds=range(4))
    assert scores[policy].nunique() == 4
    assert [play(env, seed) for seed in range(4)] == pytest.approx(list(scores[policy]), rel=1e-12)


def test_an_episode_worked_by_hand():
    env = make(trace=save("three.csv", THREE_JOBS), jobs=None, processors=8, slots=3, backfill=False, reward="wait")
    env.reset(seed=0)
    observation, reward, _, _, info = env.step(0)

    # At 1,200 s, A holds 6 processors until 3,600 s. B has waited 600 s and does not fit, and C has just come.
    def scaled(seconds):
        return math.log2(1 + seconds) / 24

    expected = [
        [scaled(600), scaled(7200), 1, 0, scaled(2400), 0.25, 0.4],
        [0, scaled(1800), 0.25, 1, 0, 0.25, 0.4],
        [0] * 7,
    ]
    np.testing.assert_allclose(observation, expected, rtol=1e-6)
    assert (reward, list(info["action_mask"])) == (0, [1, 1, 0])
    assert list(env.unwrapped.action_masks()) == [True, True, False]
    assert env.step(1)[1:3] == (0, False)
    assert env.step(2)[1:3] == (-1000, True)
    assert list(env.unwrapped.result().jobs().starting_time) == [0, 3600, 1200]


def test_a_random_agents_rewards_add_up_to_its_result_on_the_scored_jobs():
    log = gridloom.simulate(gridloom.generate(jobs=2000, processors=32)).jobs()
    env = make(trace=log, jobs=200, processors=32)
    env.action_space.seed(0)
    first_jobs = set()
    for seed in range(3):
        total = play(env, seed, lambda _, mask: env.action_space.sample(mask))
        result = env.unwrapped.result()
        assert total == pytest.approx(-result.metrics.mean_bounded_slowdown["Agent"])
        again = gridloom.simulate(result.jobs(), sites=32).metrics.mean_bounded_slowdown["EASY"]
        assert list(env.unwrapped.score(["EASY", Easy], [seed]).loc[seed]) == pytest.approx([-again] * 2)
        assert len(result.jobs()) == 200
        first_jobs.add(result.jobs().job_id[0])
    assert len(first_jobs) == 3


def test_a_drawn_episode_repeats_from_its_seed_also_in_a_copy():
    env = make(jobs=100).unwrapped
    env.reset(seed=1)
    drawn, info = env.reset()
    assert not np.array_equal(drawn, env.reset()[0])
    assert np.array_equal(drawn, pickle.loads(pickle.dumps(env)).reset(seed=info["seed"])[0])


def test_vector_environments_step_through_several_episodes():
    envs = gymnasium.make_vec("gridloom/Batch-v0", num_envs=2, vectorization_mode="sync", jobs=20)
    envs.reset(seed=0)
    ends = sum(envs.step(np.zeros(2, dtype=int))[2].sum() for _ in range(100))
    assert ends >= 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reward": "speed"}, "The choices are bounded_slowdown"),
        ({"slots": -1}, "slots must be from 1"),
        ({"trace": "three.csv"}, "the workload has 3"),
        ({"settings": {"grid.sites": [8, 8]}}, "one site"),
    ],
)
def test_a_mistake_is_refused_at_once(arguments, message):
    save("three.csv", THREE_JOBS)
    with pytest.raises(gridloom.SettingsError, match=message):
        make(**arguments)


def test_an_action_outside_the_space_is_refused():
    env = make(slots=4).unwrapped
    env.reset(seed=0)
    with pytest.raises(gymnasium.error.InvalidAction, match="from 0 to 3"):
        env.step(4)


def test_another_thread_is_told_to_reset():
    env = make().unwrapped
    env.reset(seed=0)
    with ThreadPoolExecutor() as pool, pytest.raises(gymnasium.error.ResetNeeded, match="on the thread"):
        pool.submit(env.step, 0).result()

"""`observation="planes"`, beside the same games seen as views."""

import pickle

import numpy as np
import pytest

import fastsweep as fs

SETTINGS = {"level": (5, 7, 4), "max_wasted_clicks": 3, "action_mask": True}


def planes_of(views):
    planes = [*(views == count for count in range(9)), views == fs.HIDDEN, views <= fs.MINE]
    return np.stack(planes, axis=-3).astype(np.uint8)


def assert_shows(planes, views):
    """Two results of a step or a reset are the same, but for the form of the observations."""
    assert planes[0].dtype == np.uint8 and (planes[0].sum(axis=-3) == 1).all()
    if "final_obs" in views[-1]:
        planes[-1]["final_obs"] = list(planes[-1]["final_obs"])
        views[-1]["final_obs"] = [
            it if it is None else planes_of(it) for it in views[-1]["final_obs"]
        ]
    np.testing.assert_equal(planes, (planes_of(views[0]), *views[1:]))


@pytest.mark.parametrize("level", [(1, 1, 0), (1, 70, 9), (3, 3, 8), (5, 7, 20), "expert"])
def test_one_environment(make, level, rng):
    settings = SETTINGS | {"level": level}
    planes, views = make(observation="planes", **settings), make(**settings)
    assert_shows(planes.reset(seed=0), views.reset(seed=0))
    for action in rng.integers(views.action_space.n, size=100):
        outcome = planes.step(action)
        assert_shows(outcome, views.step(action))
        assert outcome[0] in planes.observation_space
        if outcome[2] or outcome[3]:
            assert_shows(planes.reset(), views.reset())


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_many_environments_and_their_pickles(make_vec, mode, copy, rng):
    settings = SETTINGS | {"autoreset_mode": mode, "copy": copy}
    planes, views = make_vec(70, observation="planes", **settings), make_vec(70, **settings)
    assert_shows(planes.reset(seed=0), views.reset(seed=0))
    for step, actions in enumerate(rng.integers(35, size=(12, 70))):
        if step == 5:
            planes = pickle.loads(pickle.dumps(planes))
        outcome = planes.step(actions)
        assert_shows(outcome, views.step(actions))
        assert outcome[0] in planes.observation_space
        if mode == "Disabled":
            options = {"reset_mask": outcome[2] | outcome[3]}
            assert_shows(planes.reset(options=options), views.reset(options=options))


def test_each_thread_writes_its_own_planes_of_graded_boards(make_vec):
    envs = make_vec(5, observation="planes", difficulty="hard", threads=3)
    batch = fs.Batch("beginner", 5, difficulty="hard", seed=0)
    envs.reset(seed=0)
    batch.step([40] * 5)
    assert np.array_equal(envs.step([40] * 5)[0], planes_of(batch.views))


def test_it_passes_gymnasiums_checks_and_still_renders_the_view(make, gymnasium):
    from gymnasium.utils.env_checker import check_env

    env = make(observation="planes", difficulty="medium", render_mode="ansi").unwrapped
    assert env.observation_space == gymnasium.spaces.Box(0, 1, (11, 9, 9), np.uint8)
    check_env(env)
    game = fs.Game("beginner", difficulty="medium", seed=4)
    _ = env.reset(seed=4), env.step(0), game.reveal((0, 0))
    assert env.render() == str(game)


@pytest.mark.parametrize("observation", ["plane", None, ["planes"]])
def test_another_observation_is_refused(make, make_vec, observation):
    for maker in (make, make_vec):
        with pytest.raises(ValueError, match="observation is 'view' or 'planes', not"):
            maker(observation=observation)

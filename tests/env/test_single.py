import contextlib
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs

REWARDS = {"reward_progress": 3, "reward_win": 20, "reward_loss": -7, "reward_wasted": -0.5}


def first_views(env, seed=None):
    """The view after one click, in each of four games."""
    views = []
    for game in range(4):
        env.reset(seed=None if game else seed)
        views.append(env.step(40)[0].tolist())
    return views


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"level": "expert", "first_click": "any", "render_mode": "rgb_array"},
        {"level": (5, 6, 3), "no_guess": True, "action_mask": True, "render_mode": "ansi"},
    ],
)
def test_check_env_has_nothing_to_say(make, keywords):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**keywords).unwrapped)


def test_episodes_follow_game_and_the_documented_rewards(make, rng):
    env = make(level=(4, 4, 2), first_click="any", max_wasted_clicks=5, **REWARDS)
    endings = set()
    for index in range(150):
        view, info = env.reset(seed=None if index else 9)
        game, wasted = fs.Game((4, 4, 2), first_click="any", seed=9, index=index), 0
        while not info:
            assert np.array_equal(env.unwrapped.action_masks(), view.ravel() == fs.HIDDEN)
            action = rng.integers(16)
            changed = len(game.reveal(divmod(action, 4)))
            wasted += not changed
            expected = {"lost": -7, "won": 20 + 3 * changed / 14, "playing": 3 * changed / 14}
            view, reward, terminated, truncated, info = env.step(action)
            assert np.array_equal(view, game.view) and view in env.observation_space
            assert reward == pytest.approx(expected[game.status] if changed else -0.5)
            assert (terminated, truncated) == (game.status != "playing", wasted == 5)
            assert info == ({"is_success": game.status == "won"} if terminated or truncated else {})
            assert terminated or view.min() >= fs.HIDDEN
        endings.add(game.status)
    assert endings == {"won", "lost", "playing"}


def test_clicking_one_cell_for_ever_is_truncated(make, gymnasium):
    env = make()
    env.reset(seed=0)
    steps = [env.step(0)[1:4] for _ in range(82)]
    assert steps[1:] == [(-0.1, False, False)] * 80 + [(-0.1, False, True)]
    with pytest.raises(gymnasium.error.ResetNeeded, match="over"):
        env.step(0)


def test_the_mask_in_info_suits_sample(make):
    env = make(action_mask=True)
    _, info = env.reset(seed=0)
    while "is_success" not in info:
        view, reward, _, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert reward != -0.1
        assert np.array_equal(info["action_mask"], view.ravel() == fs.HIDDEN)


def test_the_games_follow_gymnasiums_generator(make):
    env, one, other = make(), make(), make()
    assert first_views(env) == first_views(make(), env.unwrapped.np_random_seed)
    assert first_views(make()) != first_views(make())
    assert first_views(env, np.int64(3)) == first_views(env, 3) != first_views(env, 4)
    one.np_random, other.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert first_views(one) == first_views(other)


def test_a_generator_that_is_assigned_later_seeds_the_games_too(make):
    used, fresh = make(), make()
    first_views(used, 0)
    used.np_random, fresh.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert first_views(used) == first_views(fresh)
    with pytest.raises(TypeError, match="Generator, not int"):
        used.np_random = 1


def test_a_reset_keeps_a_game_that_has_had_no_click(make):
    env = make()
    env.reset(seed=0)
    assert first_views(env) == first_views(env, 0)


def test_an_unknown_option_gets_a_warning(make):
    with pytest.warns(UserWarning, match="ignores 'level'") as caught:
        make().unwrapped.reset(options={"level": "expert"})
    assert caught[0].filename == __file__
    with pytest.raises(TypeError, match="options must be a dict"):
        make().unwrapped.reset(options="expert")


def test_the_level_cannot_be_changed(make, make_vec):
    for env in (make().unwrapped, make_vec(2)):
        env.level = "beginner"
        with pytest.raises(AttributeError, match="make another with level='expert'"):
            env.level = "expert"
        assert env.level == (9, 9, 10)


def test_the_mask_in_info_is_that_of_a_subclass(gymnasium):
    from fastsweep.env import MinesweeperEnv

    class Cornerless(MinesweeperEnv):
        def action_masks(self):
            return super().action_masks() & (np.arange(4) > 0)

    _, info = Cornerless((2, 2, 1), action_mask=True).reset()
    assert info["action_mask"].tolist() == [0, 1, 1, 1]


def test_threads_that_share_an_environment_get_whole_steps(make, gymnasium):
    env = make(level=(20, 20, 0), action_mask=True).unwrapped

    def play(_):
        wins = 0
        for _ in range(300):
            assert env.reset()[1]["action_mask"].all()
            with contextlib.suppress(gymnasium.error.ResetNeeded):  # another thread won it
                view, reward, terminated, _, info = env.step(0)
                assert (reward, terminated, info["is_success"]) == (2, True, True)
                assert not view.any() and not info["action_mask"].any()
                wins += 1
        return wins

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(play, range(4))) > 0


def test_a_pickle_resumes(make):
    env = make(max_wasted_clicks=2)
    env.reset(seed=0)
    env.step(0), env.step(0)
    other = pickle.loads(pickle.dumps(env))
    assert other.step(0)[3]
    assert first_views(other) == first_views(env)


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (81, IndexError),
        (-1, IndexError),
        (2**70, ValueError),
        (1.0, TypeError),
        ((1, 2), TypeError),
    ],
)
def test_a_bad_action_is_refused(make, action, error):
    env = make().unwrapped
    env.reset()
    with pytest.raises(error, match="action"):
        env.step(action)
    assert env.action_masks().all()


@pytest.mark.parametrize(
    ("keyword", "value", "error"),
    [
        ("level", "hard", ValueError),
        ("reward_win", "1", TypeError),
        ("reward_loss", -np.inf, ValueError),
        ("max_wasted_clicks", 0, ValueError),
        ("render_mode", "svg", ValueError),
    ],
)
def test_a_bad_keyword_is_named(gymnasium, keyword, value, error):
    from fastsweep.env import MinesweeperEnv

    with pytest.raises(error, match=keyword):
        MinesweeperEnv(**{keyword: value})


def test_without_gymnasium_the_error_names_the_extra(python):
    result = python("import sys; sys.modules['gymnasium'] = None; import fastsweep.env")
    assert ".[gym]" in result.stderr.splitlines()[-1]

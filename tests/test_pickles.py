"""What 1.0 pickled opens for ever. pickles-1.0/ holds what that release made of these functions."""

import pickle
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import fastsweep as fs

FOLDER = Path(__file__).with_name("pickles-1.0")
FUNCTIONS = """
    analyse bbbv best_move deal is_solvable mine_probabilities neighbour_counts opening_map
    opening_probability reveal sample_layouts show_config simulate to_array to_board to_layout
    to_lists to_view updateBoard Batch.reset Batch.step Game.chord Game.copy Game.flag Game.reveal
    Game.save Game.undo formats.read_board formats.read_layout formats.read_layouts
    formats.read_position formats.write_board formats.write_layout formats.write_layouts
    formats.write_position
"""
SETTINGS = {"level": (4, 5, 3), "reward_win": 5, "max_wasted_clicks": 3, "action_mask": True}


def functions():
    return [attrgetter(name)(fs) for name in FUNCTIONS.split()]


def results():
    return fs.Result(10, 4, 7, (0, 0)), fs.analyse([[-1, 1, -1]], 1), fs.GameOver("it is won")


def single_environment():
    env = pytest.importorskip("fastsweep.env").MinesweeperEnv(**SETTINGS)
    env.reset(seed=1)
    env.step(0)
    env.reset()
    env.step(19)
    env.step(19)
    return env


def vector_environment():
    envs = pytest.importorskip("fastsweep.env").MinesweeperVectorEnv(
        6, max_episode_steps=4, **SETTINGS
    )
    envs.reset(seed=[1, 2, 3, 4, 5, 6])
    for action in (0, 0, 7):
        envs.step((action + np.arange(6)) % 20)
    return envs


def stored(make):
    return pickle.loads((FOLDER / f"{make.__name__}.pickle").read_bytes())


def test_functions_are_found_where_they_now_live():
    assert stored(functions) == functions()


def test_results_and_errors():
    (result, analysis, error), new = stored(results), results()
    assert result == new[0] and str(result) == str(new[0])
    np.testing.assert_equal(vars(analysis), vars(new[1]))
    assert (type(error), error.args) == (fs.GameOver, new[2].args)


def test_the_single_environment_resumes(rng):
    new, old = single_environment(), stored(single_environment)
    for action in [19, 19, *rng.integers(20, size=100)]:
        outcome = old.step(action)
        np.testing.assert_equal(outcome, new.step(action))
        if outcome[2] or outcome[3]:
            np.testing.assert_equal(old.reset(), new.reset())


def test_the_vector_environment_resumes(rng):
    new, old = vector_environment(), stored(vector_environment)
    for actions in rng.integers(20, size=(60, 6)):
        np.testing.assert_equal(old.step(actions), new.step(actions))

"""What a release pickled opens for ever. pickles-*/ hold what each made of these functions."""

import pickle
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import fastsweep as fs

RELEASES = ["1.0", "1.1"]
FUNCTIONS = """
    analyse bbbv best_move deal is_solvable mine_probabilities neighbour_counts opening_map
    opening_probability reveal sample_layouts show_config simulate to_array to_board to_layout
    to_lists to_view updateBoard Batch.reset Batch.step Game.chord Game.copy Game.flag Game.reveal
    Game.save Game.undo formats.read_board formats.read_layout formats.read_layouts
    formats.read_position formats.write_board formats.write_layout formats.write_layouts
    formats.write_position
"""
ADDED_IN_1_1 = """
    advise difficulty explain judge measure number_probabilities review win_chances
    formats.read_replay Game.from_layout Game.load Proof.Step Replay.game Result.compare Solution
"""
SETTINGS = {"level": (4, 5, 3), "reward_win": 5, "max_wasted_clicks": 3, "action_mask": True}


def functions():
    return [attrgetter(name)(fs) for name in FUNCTIONS.split()]


def later_functions():
    return [attrgetter(name)(fs) for name in ADDED_IN_1_1.split()]


def later_results():
    view, game = [[1, -1, 1, -1]], fs.Game((4, 5, 3), difficulty="easy", seed=1)
    game.reveal((0, 0))
    replay = fs.Replay(game.layout, "Ann", 1.5, ((0.0, "reveal", (0, 0)),), 1, 0, 0)
    verdict, advice, proof = fs.judge(view, 1, (0, 1)), fs.advise(view, 1), fs.explain(view, 1)
    kept = fs.simulate((4, 4, 2), 20, seed=1, keep=True)
    return game, replay, kept, verdict, advice, proof, fs.review(game), fs.LEVELS["expert"]


def additions_of_1_2():
    game = fs.Game((3, 5, 5), guesses="forgiven", seed=3)
    batch = fs.Batch((3, 5, 5), 4, guesses="strict", seed=3)
    for cell in (0, 3):
        game.reveal((0, cell))
        batch.step([cell] * 4)
    made = fs.puzzles((8, 8, 10), 1, seed=0)[0], fs.fewest_clicks(game.layout)
    functions = fs.fewest_clicks, fs.puzzle_reward, fs.puzzles, fs.to_planes
    return game, batch, *made, fs.Uncounted(0.1, ["top"]), functions, fs.formats.write_replay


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


def stored(make, release):
    path = Path(__file__).with_name(f"pickles-{release}") / f"{make.__name__}.pickle"
    skip_unless_numpy_reads(path)
    return pickle.loads(path.read_bytes())


def skip_unless_numpy_reads(path):
    if np.__version__.startswith("1.") and b"numpy.random._pcg64" in path.read_bytes():
        pytest.skip("numpy 1 cannot open a random generator that numpy 2 pickled")


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).parent.glob("pickles-*/*.pickle")),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_a_pickle_opens_before_anything_is_imported(python, path):
    if "environment" in path.name:
        pytest.importorskip("gymnasium")
    skip_unless_numpy_reads(path)
    run = python(f"import pickle; pickle.load(open({str(path)!r}, 'rb'))")
    assert (run.returncode, run.stderr) == (0, "")


def test_functions_are_found_where_they_now_live(release):
    assert stored(functions, release) == functions()


def test_the_functions_and_results_that_came_with_1_1():
    assert stored(later_functions, "1.1") == later_functions()
    (game, replay, kept, *rest), new = stored(later_results, "1.1"), later_results()
    assert (game.moves, game.difficulty, str(game)) == (new[0].moves, "easy", str(new[0]))
    assert (repr(replay), replay.game().moves) == (repr(new[1]), game.moves)
    assert kept.compare(new[2]) == new[2].compare(new[2])
    assert rest == list(new[3:]) and list(map(type, rest)) == list(map(type, new[3:]))


def test_what_came_with_1_2(rng):
    (game, batch, puzzle, clearing, *rest), new = (
        stored(additions_of_1_2, "1.2"),
        additions_of_1_2(),
    )
    assert game.__getstate__() == new[0].__getstate__() and rest == list(new[4:])
    assert (puzzle.answer, puzzle.reward(new[2].solution)) == (new[2].answer, 1)
    assert (len(clearing.moves), clearing.proven) == (len(new[3].moves), True)
    for actions in rng.integers(15, size=(10, 4)):
        np.testing.assert_equal(batch.step(actions), new[1].step(actions))
    assert np.array_equal(batch.layouts, new[1].layouts)


def test_results_and_errors(release):
    (result, analysis, error), new = stored(results, release), results()
    assert result == new[0] and str(result) == str(new[0])
    np.testing.assert_equal(vars(analysis), vars(new[1]))
    assert (type(error), error.args) == (fs.GameOver, new[2].args)


def test_the_single_environment_resumes(rng, release):
    new, old = single_environment(), stored(single_environment, release)
    for action in [19, 19, *rng.integers(20, size=100)]:
        outcome = old.step(action)
        np.testing.assert_equal(outcome, new.step(action))
        if outcome[2] or outcome[3]:
            np.testing.assert_equal(old.reset(), new.reset())


def test_the_vector_environment_resumes(rng, release):
    new, old = vector_environment(), stored(vector_environment, release)
    for actions in rng.integers(20, size=(60, 6)):
        np.testing.assert_equal(old.step(actions), new.step(actions))

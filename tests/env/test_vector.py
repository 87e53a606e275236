import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs

MODES = ["NextStep", "SameStep", "Disabled"]
SMALL = {"level": (4, 4, 2), "max_wasted_clicks": 3}


def assert_same(ours, theirs):
    """Two results of a step or a reset. An info's entries count where its "_key" is true."""
    for mine, other in zip(ours[:-1], theirs[:-1], strict=True):
        assert mine.dtype == other.dtype and np.array_equal(mine, other)
    assert_same_info(ours[-1], theirs[-1])


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key, value in ours.items():
        if isinstance(value, dict):
            assert_same_info(value, theirs[key])
        elif key.startswith("_"):
            assert np.array_equal(value, theirs[key])
        else:
            present = ours[f"_{key}"]
            assert value.dtype == theirs[key].dtype
            assert np.array_equal(list(value[present]), list(theirs[key][present]))


def test_make_vec_is_native_and_restarts_on_the_next_step(make_vec, gymnasium):
    from fastsweep.env import MinesweeperVectorEnv

    make_vec(2, autoreset_mode="Disabled")
    envs, sync = make_vec(3), make_vec(3, vectorization_mode="sync")
    assert type(envs) is MinesweeperVectorEnv
    assert envs.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    assert (envs.observation_space, envs.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    assert gymnasium.make_vec(envs.spec).num_envs == 3


@pytest.mark.parametrize("more", [{}, {"action_mask": True}])
@pytest.mark.parametrize("mode", MODES)
def test_it_does_what_gymnasiums_own_vector_environment_does(make_vec, mode, more, rng):
    ours = make_vec(5, autoreset_mode=mode, **SMALL, **more)
    theirs = make_vec(5, "sync", {"autoreset_mode": mode}, **SMALL, **more)
    assert ours.metadata == theirs.metadata
    assert_same(ours.reset(seed=[3, 1, 4, 1, 5]), theirs.reset(seed=[3, 1, 4, 1, 5]))
    for step in range(200):
        actions = rng.integers(16, size=5)
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        assert np.array_equal(ours.action_masks(), theirs.call("action_masks"))
        mask = (rng.random(5) < 0.05) | ((result[2] | result[3]) & (mode == "Disabled"))
        if mask.any():
            seed = [step, None, 7, None, 2**70] if step % 2 else None
            assert_same(
                *(envs.reset(seed=seed, options={"reset_mask": mask}) for envs in (ours, theirs))
            )


def test_a_step_limit_does_what_gymnasiums_wrapper_does(make_vec, rng):
    both = [make_vec(3, mode, max_episode_steps=3, **SMALL) for mode in (None, "sync")]
    for envs in both:
        envs.reset(seed=[0, 1, 2])
    for actions in rng.integers(16, size=(60, 3)):
        np.testing.assert_equal(*(envs.step(actions)[:4] for envs in both))


def test_one_seed_gives_the_games_of_a_batch_every_time(make_vec, rng):
    envs = make_vec(6, autoreset_mode="SameStep")
    envs.reset(seed=[1] * 6)
    for _ in range(2):
        envs.reset(seed=0)
        batch = fs.Batch("beginner", 6, seed=0)
        for actions in rng.integers(81, size=(40, 6)):
            _, won, lost = batch.step(actions)
            batch.reset(won | lost)
            assert np.array_equal(envs.step(actions)[0], batch.views)


@pytest.mark.parametrize("mode", MODES[:2])
def test_what_was_returned_never_changes(make_vec, mode, rng):
    envs = make_vec(4, autoreset_mode=mode, action_mask=True, **SMALL)
    results = [envs.reset(seed=0)]
    then = [pickle.dumps(results[0])]
    for actions in rng.integers(16, size=(30, 4)):
        results.append(envs.step(actions))
        then.append(pickle.dumps(results[-1]))
    envs.reset()
    assert [pickle.dumps(result) for result in results] == then


def test_without_copy_the_observations_are_live(make_vec):
    envs = make_vec(2, copy=False)
    views, _ = envs.reset()
    envs.step([0, 0])
    assert (views[:, 0, 0] >= 0).all()


def test_without_copy_a_wrapper_may_write_into_the_observations(make_vec, gymnasium, rng):
    def flipped(copy):
        envs = make_vec(3, copy=copy, **SMALL)
        return gymnasium.wrappers.vector.VectorizeTransformObservation(
            envs,
            gymnasium.wrappers.TransformObservation,
            func=lambda view: view[::-1].copy(),
            observation_space=envs.single_observation_space,
        )

    both = flipped(True), flipped(False)
    np.testing.assert_equal(*(envs.reset(seed=0) for envs in both))
    for actions in rng.integers(16, size=(30, 3)):
        np.testing.assert_equal(*(envs.step(actions)[:4] for envs in both))


def test_a_generator_that_is_assigned_seeds_the_automatic_restarts(make_vec):
    used, fresh = (make_vec(3, max_episode_steps=2) for _ in range(2))
    used.reset(seed=0)
    views = used.step([40] * 3)[0]
    used.np_random, fresh.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert np.array_equal(used.step([40] * 3)[0], views)
    assert np.array_equal(used.step([40] * 3)[0], fresh.reset()[0])
    for _ in range(7):
        assert_same(used.step([40] * 3), fresh.step([40] * 3))


def test_an_unknown_option_gets_a_warning(make_vec):
    with pytest.warns(UserWarning, match="ignores 'mask': .* only 'reset_mask'"):
        make_vec(2).reset(options={"mask": [True, False]})


@pytest.mark.parametrize("mode", MODES[:2])
def test_threads_that_share_an_environment_take_turns(make_vec, mode):
    shared, alone = (make_vec(200, autoreset_mode=mode, action_mask=True) for _ in range(2))
    shared.reset(seed=0), alone.reset(seed=0)

    def step(envs):
        views, rewards, terminated, truncated, info = envs.step(np.arange(200) % 81)
        arrays = views, rewards, terminated, truncated, info["action_mask"]
        return b"".join(array.tobytes() for array in arrays)

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(step, [shared] * 200)) == sorted(map(step, [alone] * 200))


def test_threads_within_a_step_fill_in_all_the_observations(make_vec, rng):
    both = [make_vec(5, no_guess=True, threads=threads) for threads in (1, 3)]
    assert_same(*(envs.reset(seed=0) for envs in both))
    for actions in rng.integers(81, size=(20, 5)):
        assert_same(*(envs.step(actions) for envs in both))


def test_a_damaged_pickle_is_refused(make_vec):
    envs = make_vec(2, level=(2, 3, 1))
    data = pickle.dumps(envs)
    assert data.count(b"\xff" * 12) == 1
    with pytest.raises(ValueError, match="environment is damaged: in game 1"):
        pickle.loads(data.replace(b"\xff" * 12, b"\xff" * 11 + b"\x01"))


@pytest.mark.parametrize("mode", MODES)
def test_episode_statistics_hold_over_partial_resets(make_vec, gymnasium, mode, rng):
    if mode == "SameStep" and gymnasium.__version__ < "1.4":
        pytest.skip("this wrapper takes every environment for next-step")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        make_vec(5, autoreset_mode=mode, **SMALL)
    )
    envs.reset(seed=0)
    returns, lengths, waiting = np.zeros(5), np.zeros(5), np.zeros(5, bool)
    for actions in rng.integers(16, size=(200, 5)):
        _, rewards, terminated, truncated, info = envs.step(actions)
        returns, lengths, ended = returns + rewards, lengths + ~waiting, terminated | truncated
        if ended.any():
            assert info["episode"]["r"][ended] == pytest.approx(returns[ended])
            assert np.array_equal(info["episode"]["l"][ended], lengths[ended])
        mask = (rng.random(5) < 0.1) | (ended & (mode == "Disabled"))
        if mask.any():
            envs.reset(options={"reset_mask": mask})
        returns[ended | mask] = lengths[ended | mask] = 0
        waiting = ended & ~mask & (mode == "NextStep")
    assert envs.episode_count > 50


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("FlattenObservation", ()),
        ("DtypeObservation", (np.float32,)),
        ("NormalizeObservation", ()),
        ("NormalizeReward", ()),
        ("ClipReward", (-0.5, 0.5)),
        ("DictInfoToList", ()),
    ],
)
def test_wrappers_give_what_they_give_over_gymnasiums_own(
    make_vec, gymnasium, name, arguments, rng
):
    wrapper = getattr(gymnasium.wrappers.vector, name)
    both = [wrapper(make_vec(3, mode, **SMALL), *arguments) for mode in (None, "sync")]
    for envs in both:
        envs.reset(seed=[0, 1, 2])
    for actions in rng.integers(16, size=(30, 3)):
        ours, theirs = (envs.step(actions) for envs in both)
        np.testing.assert_equal(ours, theirs)


def test_a_pickle_resumes(make_vec, rng):
    envs = make_vec(8, max_episode_steps=5, **SMALL)
    envs.reset()
    for actions in rng.integers(16, size=(40, 8)):
        other = pickle.loads(pickle.dumps(envs))
        assert_same(other.step(actions), envs.step(actions))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda envs: envs.step([0, 81]), IndexError, "game 1 is 81"),
        (lambda envs: envs.reset(seed=-1), ValueError, "seed"),
        (lambda envs: envs.reset(seed=[1]), ValueError, "needs 2"),
        (lambda envs: envs.reset(seed=[1, 0.5]), TypeError, "seed 1"),
        (lambda envs: envs.reset(seed=1, options={"reset_mask": [0, 1]}), TypeError, "reset_mask"),
    ],
)
def test_a_bad_call_changes_nothing(make_vec, call, error, message):
    envs = make_vec(2)
    envs.reset(seed=0)
    envs.step([0, 0])
    before = pickle.dumps(envs)
    with pytest.raises(error, match=message):
        call(envs)
    assert pickle.dumps(envs) == before


def test_a_missing_reset_is_named(make_vec, gymnasium):
    envs = make_vec(2, level=(1, 2, 1), autoreset_mode="Disabled")
    with pytest.raises(gymnasium.error.ResetNeeded, match="before the first step"):
        envs.step([0, 0])
    envs.reset()
    envs.step([0, 0])
    envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(gymnasium.error.ResetNeeded, match="environment 1"):
        envs.step([0, 0])


def test_an_unknown_autoreset_mode_lists_the_known(make_vec):
    with pytest.raises(ValueError, match="'NextStep', 'SameStep', 'Disabled', not 'same'"):
        make_vec(2, autoreset_mode="same")


def test_make_vec_takes_what_make_does():
    envs = pytest.importorskip("gymnasium").make_vec(
        "fastsweep/Minesweeper-v0", 2, disable_env_checker=True
    )
    assert envs.reset(seed=0)[0].shape == (2, 9, 9)


@pytest.mark.parametrize("rule", ["forgiven", "strict"])
@pytest.mark.parametrize("mode", MODES[:2])
def test_a_rule_for_guesses_holds_across_episodes_and_pickles(make_vec, rng, rule, mode):
    """Each game of the vector is compared with a single environment, and with a `Game`."""
    settings = {"level": (4, 5, 6), "guesses": rule, "autoreset_mode": mode}
    envs = make_vec(3, **settings)
    single = {"level": (4, 5, 6), "guesses": rule}
    sync = make_vec(3, **single, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert_same(envs.reset(seed=[0, 1, 2]), sync.reset(seed=[0, 1, 2]))
    game, ends = fs.Game(**single, seed=0), 0
    for step in range(300):
        envs = pickle.loads(pickle.dumps(envs)) if step % 50 == 9 else envs
        actions = rng.integers(20, size=3)
        ours = envs.step(actions)
        assert_same(ours, sync.step(actions))
        if game.status == "playing":
            game.reveal(divmod(actions[0], 5))
        if game.status != "playing" and (ours[0][0] == fs.HIDDEN).all():
            game, ends = fs.Game(**single, seed=0, index=game.index + 1), ends + 1
        assert np.array_equal(ours[0][0], game.view)
    assert ends > 10

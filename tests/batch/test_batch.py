import copy
import pickle
import signal
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._batch import kernel
from fastsweep._core import threads as threads_module

OLD_PICKLE = Path(__file__).parents[1] / "pickles-1.0" / "batch.pickle"


def play(batch, steps, seed=0):
    """Click at random, restart what ends, and return all that was seen."""
    rng, seen = np.random.default_rng(seed), []
    for _ in range(steps):
        opened, won, lost = batch.step(rng.integers(batch.views[0].size, size=batch.size))
        seen.append((opened.tolist(), won.tolist(), lost.tolist(), batch.views.tobytes()))
        batch.reset(won | lost)
    return seen


@pytest.mark.parametrize(
    ("level", "size", "rules"),
    [
        ((4, 5, 2), 131, {}),
        ((1, 1, 0), 3, {}),
        ((1, 9, 2), 64, {"first_click": "any"}),
        ((3, 3, 8), 5, {"first_click": "windows"}),
        ("beginner", 9, {"first_click": "opening"}),
        ("expert", 7, {}),
        ((35, 70, 150), 3, {}),
        ((6, 6, 5), 9, {"no_guess": True, "threads": 2}),
    ],
)
def test_each_slot_plays_as_a_game_does(level, size, rules, rng):
    batch = fs.Batch(level, size, seed=5, **rules)
    rules = {name: value for name, value in rules.items() if name != "threads"}
    indices = list(range(size))
    games = [fs.Game(level, seed=5, index=index, **rules) for index in indices]
    for _ in range(50):
        actions = rng.integers(batch.views[0].size, size=size)
        opened, won, lost = batch.step(actions)
        layouts = batch.layouts
        for j, game in enumerate(games):
            before = (game.view >= 0).sum()
            if game.status == "playing":
                game.reveal(divmod(actions[j], batch.level.cols))
            assert np.array_equal(batch.views[j], game.view)
            assert np.array_equal(layouts[j], game.layout)
            assert opened[j] == (game.view >= 0).sum() - before
            assert (won[j], lost[j]) == (game.status == "won", game.status == "lost")
        mask = rng.random(size) < np.where(won | lost, 0.6, 0.05)
        batch.reset(mask)
        assert np.array_equal(batch.layouts, layouts & ~mask[:, None, None])
        assert np.array_equal(copy.copy(batch).views, batch.views)
        for j in np.flatnonzero(mask):
            indices[j] += size
            games[j] = fs.Game(level, seed=5, index=indices[j], **rules)
    assert max(indices) >= size


@pytest.mark.parametrize("rule", ["any", "safe", "opening", "windows"])
@pytest.mark.parametrize("level", [(4, 5, 0), (4, 5, 11), (20, 20, 257), (128, 128, 9000)])
def test_games_dealt_four_at_a_time_get_their_own_layouts(level, rule, rng):
    """On the last level, about one deal in a hundred throws a draw away."""
    batch, cells = (
        fs.Batch(level, 150, first_click=rule, seed=3),
        rng.integers(level[:2], size=(150, 2)),
    )
    batch.step(cells)
    for index, (cell, layout) in enumerate(zip(cells, batch.layouts, strict=True)):
        assert np.array_equal(layout, fs.deal(level, cell, first_click=rule, seed=3, index=index))


def test_layouts_are_a_new_stack_with_no_mines_before_the_deal():
    batch = fs.Batch("beginner", 3, seed=0)
    layouts = batch.layouts
    assert (layouts.shape, layouts.dtype, layouts.any()) == ((3, 9, 9), np.bool_, False)
    batch.step([0] * 3)
    batch.layouts[:] = True
    assert not layouts.any()
    assert np.array_equal(batch.layouts, fs.deal("beginner", (0, 0), seed=0, count=3))


def test_a_game_without_a_click_is_not_skipped():
    batch = fs.Batch("beginner", 4, seed=1)
    batch.reset()
    assert play(batch, 10) == play(fs.Batch("beginner", 4, seed=1), 10)


def test_a_seed_starts_over_and_a_drawn_seed_can_be_replayed():
    batch = fs.Batch("beginner", 8)
    first = play(batch, 10)
    batch.reset(seed=batch.seed)
    assert play(batch, 10) == first
    batch.reset(seed=batch.seed ^ 1)
    assert play(batch, 10) != first


def test_a_seed_with_a_mask_leaves_the_other_slots_alone():
    batch, old, new = (fs.Batch("expert", 2, seed=seed) for seed in (1, 1, 2**64 - 1))
    batch.reset([False, True], seed=2**64 - 1)
    for each in (batch, old, new):
        play(each, 30)
        each.step([0, 0])
    assert np.array_equal(batch.views, [old.views[0], new.views[1]])


@pytest.mark.parametrize("threads", [2, 3, 7])
def test_results_do_not_depend_on_threads(threads, monkeypatch):
    def counted(jobs, on_error):
        sizes.add(len(jobs))
        run_together(jobs, on_error)

    sizes, run_together = set(), threads_module.run_together
    monkeypatch.setattr(kernel, "THREAD_WORK", 1)
    monkeypatch.setattr(threads_module, "run_together", counted)
    batch, before = fs.Batch("beginner", 300, seed=0, threads=threads), threading.active_count()
    assert play(batch, 20) == play(fs.Batch("beginner", 300, seed=0), 20)
    assert sizes == {threads} and threading.active_count() == before


def test_a_step_lets_other_threads_run():
    batch, actions = fs.Batch("expert", 20_000, seed=0), np.zeros(20_000, int)
    views, interval, half_done = batch.views, sys.getswitchinterval(), False
    sys.setswitchinterval(1e-5)
    try:
        for _ in range(100):
            stepper = threading.Thread(target=batch.step, args=(actions,))
            stepper.start()
            while stepper.is_alive() and not half_done:
                half_done = views[0, 0, 0] >= 0 > views[-1, 0, 0]
            stepper.join()
            batch.reset()
            if half_done:
                break
    finally:
        sys.setswitchinterval(interval)
    assert half_done


def test_a_step_allocates_only_its_results():
    batch, actions = fs.Batch("expert", 10_000, seed=0), np.zeros(10_000, int)
    tracemalloc.start()
    results = batch.step(actions)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < sum(array.nbytes for array in results) + 5_000


def test_views_are_live_and_read_only_and_results_are_not():
    batch = fs.Batch((2, 3, 0), 2)
    views = batch.views
    assert (views.shape, views.dtype) == ((2, 2, 3), np.int8)
    opened, won, _ = batch.step([0, 5])
    assert not views.any()
    batch.reset()
    assert (opened.tolist(), won.tolist()) == ([6, 6], [True, True])
    batch.step([0, 5]), batch.step([0, 5])
    assert opened.tolist() == [6, 6]
    with pytest.raises(ValueError, match="WRITEABLE"):
        views.flags.writeable = True


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8"])
def test_actions_may_be_any_integers_in_any_layout(dtype):
    one, other = (fs.Batch("beginner", 3, seed=0) for _ in range(2))
    one.step([80, 40, 0])
    other.step(np.array([0, 9, 40, 9, 80], dtype)[::-2])
    assert np.array_equal(one.views, other.views)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.step([0, 1, 81]), IndexError, "game 2 is 81; cells go from 0 to 80"),
        (lambda b: b.step([0, -1, 81]), IndexError, "game 1 is -1"),
        (lambda b: b.step([0, 0, 2**32]), IndexError, "game 2 is 4294967296"),
        (lambda b: b.step(np.full(3, 2**64 - 1, "u8")), IndexError, "is 18446744073709551615"),
        (lambda b: b.step([0.0, 1.0, 2.0]), TypeError, "integers.*float64"),
        (lambda b: b.step([True] * 3), TypeError, "integers.*bool"),
        (lambda b: b.step([(0, 0, 0)] * 3), ValueError, r"\(3,\) or \(3, 2\), not \(3, 3\)"),
        (lambda b: b.step(0), ValueError, "shape"),
        (lambda b: b.reset([0, 1, 2]), TypeError, "boolean"),
        (lambda b: b.reset([True]), ValueError, "shape"),
        (lambda b: b.reset(seed=-1), ValueError, "seed"),
    ],
)
def test_a_bad_call_changes_nothing(call, error, message):
    batch = fs.Batch("beginner", 3, seed=0)
    batch.step([40] * 3)
    before = pickle.dumps(batch)
    with pytest.raises(error, match=message):
        call(batch)
    assert pickle.dumps(batch) == before


@pytest.mark.parametrize(
    ("level", "size", "keywords", "message"),
    [
        ("beginner", 0, {}, "size"),
        ("beginner", 2**62, {}, "size"),
        ("beginner", 1, {"threads": 0}, "threads"),
        ("beginner", 1, {"first_click": "kind"}, "first_click"),
        ((4, 4, 8), 1, {"first_click": "opening"}, "room for 7 mines"),  # a corner could be dealt
        ((2, 2, 1), 1, {"no_guess": True}, "any first click"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(level, size, keywords, message):
    with pytest.raises(ValueError, match=message):
        fs.Batch(level, size, **keywords)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_during_long_deals_moves_no_game(python, threads):
    program = f"""
        import signal, fastsweep as fs
        batch = fs.Batch("expert", 100_000, no_guess=True, seed=0, threads={threads})
        actions = [0] * batch.size
        signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        try:
            batch.step(actions)
        except KeyboardInterrupt:
            print(batch.views.max())
    """
    assert python(program).stdout.split() == [str(fs.HIDDEN)]


@pytest.mark.parametrize(
    ("level", "size", "threads"), [("expert", 50_000, 3), ((1, 2**23, 0), 2, 1)], ids=str
)
def test_ctrl_c_among_the_moves_lets_every_game_move(level, size, threads, monkeypatch):
    def with_ctrl_c(jobs, on_error):
        def interrupted():
            signal.raise_signal(signal.SIGINT)
            jobs[0]()

        run_together([interrupted, *jobs[1:]], on_error)

    batch, run_together = (
        fs.Batch(level, size, seed=0, threads=threads),
        threads_module.run_together,
    )
    monkeypatch.setattr(threads_module, "run_together", with_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        batch.step(np.zeros(size, int))
    assert (batch.views[:, 0, 0] >= 0).all()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
@pytest.mark.parametrize("rules", [{"first_click": "any"}, {"no_guess": True, "threads": 2}])
def test_a_copy_resumes_exactly(clone, rules):
    batch = fs.Batch((6, 7, 6), 20, **rules)
    play(batch, 5)
    batch.reset(np.arange(20) < 5, seed=3)
    batch.step(np.arange(20))
    other = clone(batch)
    assert (other.level, other.size, other.seed) == ((6, 7, 6), 20, 3)
    assert play(other, 30) == play(batch, 30)


def batch_of_the_old_pickle():
    batch = fs.Batch((4, 5, 3), 6, first_click="windows", seed=2**63 + 1, threads=2)
    for action in (0, 19, 7, 12):
        _, won, lost = batch.step((action + np.arange(6)) % 20)
        batch.reset((won | lost) & (np.arange(6) < 3))
    return batch


def test_a_pickle_of_the_first_release_resumes():
    assert play(pickle.loads(OLD_PICKLE.read_bytes()), 30) == play(batch_of_the_old_pickle(), 30)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer"),
        ({"size": 3}, "do not fit"),
        ({"size": 2**40}, "do not fit"),
        ({"level": "expert"}, "do not fit"),
        ({"arrays": {}}, "damaged: it lacks 'views'"),
        ({"arrays": None}, "damaged"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(change, message):
    state = fs.Batch("beginner", 2).__getstate__() | change
    with pytest.raises(ValueError, match=message):
        fs.Batch.__new__(fs.Batch).__setstate__(state)


@pytest.mark.parametrize("name", ["views", "layouts", "safe_left", "won", "lost", "strides"])
def test_damage_to_any_byte_of_a_game_is_named(name):
    batch = fs.Batch((2, 3, 2), 4, seed=1)
    batch.step([0] * 4)
    _, lost_layout, won_layout, _ = batch.layouts
    for safe in np.flatnonzero(~won_layout):
        _, won, lost = batch.step([0, lost_layout.argmax(), safe, 0])
    batch.reset([False, False, False, True])
    assert won[2] and lost[1] and not (won | lost)[0]
    state = batch.__getstate__()
    stored = state["arrays"][name]
    for place, flip in product(range(len(stored)), (1, 2, 3, 0x80, 0xFF)):
        game = 4 * place // len(stored)
        if (name, game) == ("layouts", 3):
            continue  # a new game has no layout yet
        damaged = stored[:place] + bytes([stored[place] ^ flip]) + stored[place + 1 :]
        with pytest.raises(ValueError, match=f"batch is damaged: in game {game}"):
            batch.__setstate__(state | {"arrays": state["arrays"] | {name: damaged}})
    assert batch.__getstate__() == state


def test_a_step_after_ctrl_c_stopped_the_deals_is_a_whole_one(monkeypatch):
    def stopped(jobs, on_error):
        on_error()
        raise KeyboardInterrupt

    batch, other = (fs.Batch((9, 9, 35), 8, no_guess=True, seed=0, threads=n) for n in (2, 1))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(threads_module, "run_together", stopped)
        batch.step([0] * 8)
    assert not batch.layouts.any()
    assert play(batch, 3) == play(other, 3)


def test_threads_that_share_a_batch_take_turns():
    batch, other = (fs.Batch("expert", 2000, seed=0) for _ in range(2))
    actions = np.arange(2000) % 480
    with ThreadPoolExecutor(8) as pool:
        opened = sum(result[0] for result in pool.map(batch.step, [actions] * 32))
    assert np.array_equal(opened, other.step(actions)[0])
    assert np.array_equal(batch.views, other.views)

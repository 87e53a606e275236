"""Calls that meet: from threads, from a signal handler, and in a forked child."""

import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._core import threads

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and an interval timer")
ENVIRONMENT = "from fastsweep import env; thing = env.{}; thing.reset(seed=0)"


@pytest.fixture(autouse=True)
def eager_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def together(*jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def unless_busy(call, *arguments):
    try:
        return call(*arguments)
    except fs.GameOver:
        return None
    except RuntimeError as error:
        assert "on another thread" in str(error)


def test_threads_that_share_a_game_see_only_whole_moves():
    game = fs.Game((20, 70, 100), seed=0)
    game.reveal((0, 0))
    game.undo()
    layout = game.layout

    def move(seed):
        net = 0
        for row, col in np.random.default_rng(seed).integers((20, 70), size=(400, 2)):
            made = unless_busy((game.reveal, game.flag)[col % 2], (row, col))
            net += made is not None and len(made) > 0
            undone = unless_busy(game.undo) if row % 4 else None
            net -= undone is not None and len(undone) > 0
        return net

    def watch():
        for _ in range(100):
            if (view := unless_busy(getattr, game, "view")) is not None:
                fs.Game.from_layout(layout, view)  # which raises unless it fits
            if (twin := unless_busy(game.copy)) is not None:
                assert str(pickle.loads(pickle.dumps(twin))) == str(twin)
            unless_busy(getattr, game, "mines_left")
        return 0

    assert sum(together(lambda: move(0), lambda: move(1), watch)) == len(game.moves)
    while len(game.undo()):
        pass
    assert (game.view == fs.HIDDEN).all() and game.status == "playing"


@pytest.mark.parametrize("size", [2, 300])
def test_threads_that_share_a_batch_see_only_whole_steps(size):
    batch = fs.Batch((4, 5, 0), size, seed=0)

    def play():
        for _ in range(200):
            opened, won, _ = batch.step(np.zeros(size, int))
            assert won.all() and set(opened.tolist()) in ({0}, {20})
            batch.reset()

    def watch():
        for _ in range(50):
            assert np.ptp(pickle.loads(pickle.dumps(batch)).views) == 0
            assert not batch.layouts.any()

    together(play, play, watch)


def test_a_handler_sees_the_batch_before_a_step_that_is_dealing_and_cannot_move_it(monkeypatch):
    batch = fs.Batch("beginner", 4, no_guess=True, seed=0, threads=2)
    before, run_together, seen = pickle.dumps(batch), threads.run_together, []

    def handler(*_):
        for call in (pickle.dumps, lambda it: it.layouts.sum(), fs.Batch.reset):
            try:
                seen.append(call(batch))
            except RuntimeError as error:
                seen.append("signal handler" in str(error) and "refused")

    def run_and_signal(jobs, on_error):
        run_together(jobs, on_error)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(threads, "run_together", run_and_signal)
    usual = signal.signal(signal.SIGINT, handler)
    try:
        opened, _, _ = batch.step([0] * 4)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert seen == [before, 0] + ["refused"] * 4
    assert opened.all()


@posix
@pytest.mark.parametrize(
    "setup",
    [
        "thing = fs.Batch('expert', 2000, seed=0); tidy = thing.reset",
        ENVIRONMENT.format("MinesweeperVectorEnv(2000, 'expert')") + "; tidy = tuple",
    ],
    ids=["batch", "environment"],
)
def test_a_handler_can_pickle_during_ordinary_steps(python, setup):
    if "env" in setup:
        pytest.importorskip("gymnasium")
    program = f"""
        import pickle, signal, numpy as np, fastsweep as fs
        {setup}
        kept, actions = [], np.arange(2000) % 480
        def keep(*_):
            kept.append(pickle.dumps(thing))
            if len(kept) < 10:
                signal.setitimer(signal.ITIMER_REAL, 0.002)
        signal.signal(signal.SIGALRM, keep)
        keep()
        while len(kept) < 10:
            thing.step(actions), tidy()
        print(sum(type(pickle.loads(data)) is type(thing) for data in kept))
    """
    assert python(program).stdout.split() == ["10"]


@posix
@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("thing = fs.Game((1000, 1000, 200_000), no_guess=True, seed=0)", "reveal((0, 0))"),
        ("thing = fs.Batch('expert', 10**4, no_guess=True)", "step([0] * 10**4)"),
        (
            ENVIRONMENT.format("MinesweeperVectorEnv(10**4, 'expert', no_guess=True)"),
            "step([0] * 10**4)",
        ),
    ],
    ids=["game", "batch", "environment"],
)
def test_a_child_forked_during_a_call_is_told_so_and_can_use_what_was_idle(python, setup, call):
    if "env" in setup:
        pytest.importorskip("gymnasium")
    program = f"""
        import os, signal, threading, time, fastsweep as fs
        {setup}
        idle = fs.Batch((1, 2, 0), 1)
        threading.Thread(target=lambda: thing.{call}, daemon=True).start()
        time.sleep(0.05)
        if os.fork() == 0:
            signal.alarm(20)
            try:
                thing.{call}
            except RuntimeError as error:
                print(error, idle.step([0])[0], flush=True)
        else:
            os.wait()
        os._exit(0)
    """
    output = python(program).stdout
    assert "when this process forked" in output and output.endswith("[2]\n")

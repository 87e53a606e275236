import _thread
import multiprocessing
import os
import signal
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from scipy import stats

import fastsweep as fs
from fastsweep._core.kernel import Stop, Stopped
from fastsweep._simulation.pieces import Job, play_piece


def safest(view, mines):
    """The least risk; among equals a corner, then an edge, then the first."""
    risks = fs.mine_probabilities(view, mines)
    ties = np.argwhere(risks < np.nanmin(risks) + 1e-12)
    return ties[((ties == 0) | (ties == np.array(view.shape) - 1)).sum(axis=1).argmax()]


@pytest.mark.parametrize(("name", "function"), [("best", fs.best_move), ("safest", safest)])
@pytest.mark.parametrize(
    ("level", "rule", "games"),
    [((6, 7, 10), "safe", 300), ((1, 9, 2), "any", 60), ((5, 5, 6), "windows", 100),
     ("expert", "opening", 12)],
)  # fmt: skip
def test_the_compiled_players_move_as_their_functions_do(name, function, level, rule, games):
    compiled = fs.simulate(level, games, player=name, first_click=rule, seed=0)
    assert compiled == fs.simulate(level, games, player=function, first_click=rule, seed=0)
    assert 0 < compiled.wins < games


def test_the_seed_and_click_replay_each_game():
    result = fs.simulate((8, 8, 14), 1)
    replayed = []
    for index in range(40):
        game = fs.Game((8, 8, 14), seed=result.seed, index=index)
        game.reveal(result.click)
        while game.status == "playing":
            game.reveal(fs.best_move(game.view, 14))
        replayed.append(game.status == "won")
    assert fs.simulate((8, 8, 14), 40, seed=result.seed, keep=True).won.tolist() == replayed


def test_no_guess_games_are_all_won():
    assert fs.simulate("intermediate", 200, player="safest", no_guess=True, seed=0).wins == 200


def test_best_beats_safest_on_the_same_layouts():
    best, other = (fs.simulate((9, 9, 20), 4000, player=p, seed=0) for p in ("best", "safest"))
    assert best.wins > other.wins + 40


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (411, 1000), (1, 3)])
def test_the_interval_is_wilsons(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert fs.Result(games, wins, 0, (0, 0)).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize("player", ["best", safest])
def test_every_executor_gives_the_same_wins(player):
    expected = fs.simulate("beginner", 150, player=player, seed=5)
    spawn = multiprocessing.get_context("spawn")
    pools = [ThreadPoolExecutor(1)] + [ProcessPoolExecutor(2, spawn)] * (player == "best")
    for pool in pools:
        with pool:
            assert fs.simulate("beginner", 150, player=player, seed=5, executor=pool) == expected


def test_dask_gives_the_same_wins_though_a_worker_dies():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        victim, pieces = next(iter(client.run(os.getpid).values())), []

        def kill_a_worker(games):
            pieces.append(games)
            if len(pieces) == 4:
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

        executor = client.get_executor()
        result = fs.simulate("beginner", 5000, seed=5, executor=executor, progress=kill_a_worker)
        # The cluster replaces the worker, and may fail to close while that is under way.
        deadline = time.monotonic() + 60
        while len({*client.run(os.getpid, on_error="ignore").values()} - {victim}) < 2:
            assert time.monotonic() < deadline, "the dead worker was not replaced"
            time.sleep(0.1)
    assert len(pieces) > 4 and sum(pieces) == 5000
    assert result == fs.simulate("beginner", 5000, seed=5)


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ((0, 0), ValueError, "already open"),
        ((9, 9), IndexError, "outside"),
        (None, TypeError, "pair"),
    ],
)
def test_a_bad_move_is_an_error_that_names_the_game(move, error, message):
    with pytest.raises(error, match=f"game 0 of seed 3: .*{message}"):
        fs.simulate("beginner", 10, player=lambda view, mines: move, seed=3)


@pytest.mark.parametrize("player", ["best", safest])
def test_ctrl_c_ends_an_endless_run_and_its_threads(player):
    def give_up(games):
        assert time.monotonic() < deadline, "Ctrl-C went unanswered"

    threads, deadline = threading.active_count(), time.monotonic() + 60
    timer = threading.Timer(0.2, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        fs.simulate("expert", 10**18, player=player, progress=give_up)
    timer.join()
    assert threading.active_count() <= threads


def test_a_piece_that_is_told_to_stop_leaves_its_deal():
    job = Job(fs.Level(300, 300, 45_000), "safe", True, (3, 3), 0, "best")
    stop = Stop()
    with pytest.raises(Stopped):
        stop.run(lambda: (stop.set(), play_piece(job, 0, 1)))


@pytest.mark.parametrize(("name", "value"), [("executor", 4), ("progress", True)])
def test_a_number_of_workers_or_a_switch_is_refused_before_any_game(name, value):
    with pytest.raises(TypeError, match=f"{name} is a"):
        fs.simulate("beginner", 1, **{name: value})


def test_memory_does_not_grow_with_the_games():
    used = []
    tracemalloc.start()
    try:
        fs.simulate(
            (2, 2, 0), 2_000_000, progress=lambda _: used.append(tracemalloc.get_traced_memory()[0])
        )
    finally:
        tracemalloc.stop()
    # Against the first half, since a free-threaded Python gives each new thread large tables.
    assert max(used) - max(used[: len(used) // 2]) < 300_000


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"games": 0}, "games must be"), ({"games": 1, "player": "Best"}, "'safest'.* or a func")],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        fs.simulate("beginner", **settings)


@pytest.mark.parametrize("guesses_only", [False, True])
def test_a_difficulty_gives_the_games_of_that_grade(guesses_only):
    level, views = (6, 6, 7), []

    def player(view, mines):
        views.append(view)
        return fs.best_move(view, mines)

    graded = {"difficulty": "hard", "seed": 1, "keep": True}
    result = fs.simulate(level, 5, player=player, guesses_only=guesses_only, **graded)
    assert result.wins == fs.simulate(level, 5, **graded).wins == 5
    game = fs.Game(level, difficulty="hard", seed=1)
    game.reveal((0, 0))
    assert not views if guesses_only else (views[0] == game.view).all()
    with pytest.raises(ValueError, match="difficulty is 'hard' in one and None in the other"):
        result.compare(fs.simulate(level, 5, no_guess=True, seed=1, keep=True))


def test_progress_is_called_on_the_calling_thread_and_its_error_ends_the_run():
    callers = set()
    fs.simulate("beginner", 500, progress=lambda _: callers.add(threading.get_ident()))
    assert callers == {threading.get_ident()}
    with pytest.raises(ZeroDivisionError):
        fs.simulate("beginner", 10**12, progress=lambda _: 1 / 0)

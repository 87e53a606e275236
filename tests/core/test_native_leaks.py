"""The kernels give back what they take from malloc, whether a call ends well or in an error.

tracemalloc cannot see that memory. The sanitizer counts it to the byte, so this is for the checked
build.
"""

import ctypes
import gc
import pickle
import sys

import numpy as np
import pytest
from reference import lattice, view_of

import fastsweep as fs
from fastsweep._deal.kernel import Dealer
from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.kernel import Autoplay

REPEATS = 25
clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
SANITIZER = None if sys.platform == "win32" else ctypes.CDLL(None)
allocated = getattr(SANITIZER, "__sanitizer_get_current_allocated_bytes", None)
checked = pytest.mark.skipif(allocated is None, reason="needs the checked build")


def bytes_kept_a_call(work):
    """The least of a few rounds, since caches fill and Python's tables grow now and then."""
    allocated.restype = ctypes.c_size_t
    totals = np.zeros(4, np.int64)  # a list of ints would itself grow
    for i in range(len(totals)):
        for _ in range(REPEATS):
            assert work()
        clear_caches()  # in which Python keeps each name that a pickle looked up
        gc.collect()
        totals[i] = allocated()
    return np.diff(totals).min() / REPEATS


def failing(kind, function, *arguments, **keywords):
    def work():
        try:
            function(*arguments, **keywords)
        except kind:
            return True
        raise AssertionError(f"there was no {kind.__name__}")

    return work


def play_a_game():
    game = fs.Game((9, 9, 20), no_guess=True, seed=0)
    game.reveal((4, 4))
    return len(pickle.loads(pickle.dumps(game.copy())).undo()) > 1


def play_a_batch():
    return pickle.loads(pickle.dumps(fs.Batch((20, 70, 30), 3, seed=0))).step([0, 1, 2])[0].all()


def move_mines():
    game = fs.Game.from_layout(
        np.eye(150, dtype=bool), guesses="strict", seed=0
    )  # too large to pool
    game.reveal((0, 0))
    batch = fs.Batch((3, 3, 8), 2, first_click="any", guesses="forgiven", seed=0)
    return game.status == "playing" and batch.step([0, 1])[1].all()


def solve():
    """Each size of view has a workspace made, and the last one freed."""
    return all(
        fs.analyse(view, mines).probabilities.shape == view.shape
        and fs.sample_layouts(view, mines, 2).sum() == 2 * mines
        and view[tuple(fs.best_move([view], mines)[0])] == fs.HIDDEN
        for view, mines in [(lattice(5, 7, 8), 8), (view_of("#1#1#1#"), 2), (lattice(5, 5, 5), 5)]
    )


# Each returns something true if it got as far as it should.
WORK = {
    "lists": lambda: fs.updateBoard([["E"] * 200 for _ in range(20)], (0, 0))[-1][-1] == "B",
    "array": lambda: fs.reveal(np.full((40, 200), ord("E"), np.uint8), (0, 0)) == 8000,
    "3BV": lambda: fs.bbbv(np.eye(70, dtype=bool)) > 2,
    "game": play_a_game,
    "batch": play_a_batch,
    "moved mines": move_mines,
    "solver": solve,
    "impossible": failing(fs.ImpossiblePosition, fs.mine_probabilities, view_of("#1#"), 2),
    "past the budget": failing(
        fs.BudgetExceeded, fs.mine_probabilities, lattice(11, 15, 34), 34, budget=10_000
    ),
    "solvable": lambda: fs.is_solvable(np.eye(9, dtype=bool), (0, 8)) is False,
    "simulation": lambda: Autoplay(
        Dealer((6, 6, 9), "safe", False), (0, 0), 0, PLAYERS["best"]
    ).play(0, 3),
    "guesses": lambda: fs.simulate((4, 4, 4), 2, player=fs.best_move, guesses_only=True, seed=0),
    "proof": lambda: fs.explain(view_of("121", "###", "###"), 3).steps,
    "difficulty": lambda: fs.deal((6, 6, 7), (0, 0), difficulty="medium", seed=0).sum() == 7,
    "verdict": lambda: fs.judge(view_of("#1#1#1#"), 2, (0, 0)).risk == 0.5,
    "perfect play": lambda: fs.win_chances(view_of("###", "###"), 2).all(),
    "play-outs": lambda: fs.win_chances(view_of("###", "###"), 2, games=2, seed=0).any(),
    "ZiNi": lambda: fs.measure(np.eye(9, dtype=bool)).openings == 2,
    "fewest clicks": lambda: fs.fewest_clicks(fs.deal((6, 6, 7), (0, 0), seed=0)).proven,
}


@pytest.mark.parametrize("name", WORK)
def test_the_work_runs(name):
    assert WORK[name]()


@checked
@pytest.mark.parametrize("name", WORK)
def test_nothing_is_kept(name):
    assert bytes_kept_a_call(WORK[name]) < 1


@checked
def test_a_leak_of_one_byte_would_show():
    assert bytes_kept_a_call(lambda: SANITIZER.malloc(1)) >= 1

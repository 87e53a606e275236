"""Plain Python loops on two threads, beside the same on one. They need a free-threaded Python."""

import sysconfig
from concurrent.futures import ThreadPoolExecutor

import boards
import numpy as np
import pytest

import fastsweep as fs

JOBS = 8

pytestmark = [
    pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL"),
    pytest.mark.parametrize("who", ["fastsweep", "fastsweep, one thread"]),
]


@pytest.fixture
def race_jobs(race, who):
    """Time `job` on each of the things that `fresh` makes. Threads must not change the results."""

    def race_jobs(work, job, fresh):
        with ThreadPoolExecutor(2 if who == "fastsweep" else 1) as pool:

            def run(things):
                return list(pool.map(job, things))

            results = race(f"{work}, two threads", who, run, fresh=fresh, rounds=12, units=JOBS)
        assert results == list(map(job, fresh()))

    return race_jobs


def test_lists(race_jobs):
    layout = boards.random_layout(500, 1)
    board, click = fs.to_lists(fs.to_board(layout)), boards.largest_opening(layout)
    race_jobs(
        "lists, 500x500",
        lambda board: fs.updateBoard(board, click),
        lambda: [[row[:] for row in board] for _ in range(JOBS)],
    )


def test_games(race_jobs):
    def play(seed):
        wins = 0
        for index in range(20):
            game = fs.Game("expert", seed=seed, index=index)
            game.reveal((0, 0))
            while game.status == "playing":
                game.reveal(fs.best_move(game.view, 99))
            wins += game.status == "won"
        return wins

    race_jobs("20 expert games", play, lambda: range(JOBS))


def test_positions(race_jobs):
    layouts = fs.deal("expert", (8, 15), first_click="opening", seed=0, count=JOBS * 1000)
    games = list(map(fs.Game.from_layout, layouts))
    for game in games:
        game.reveal((8, 15))
    views = np.array([game.view for game in games]).reshape(JOBS, -1, 16, 30)
    race_jobs(
        "1,000 positions",
        lambda views: [float(fs.mine_probabilities(view, 99)[0, 0]).hex() for view in views],
        lambda: [some.copy() for some in views],
    )

import collections
import itertools
import pickle
import traceback
from concurrent.futures import CancelledError, Executor, Future

import pytest

import fastsweep as fs
from fastsweep._simulation import schedule

LEVEL = (4, 4, 3)
LOST = AttributeError("'int' object has no attribute 'with_traceback'")


class Flaky(Executor):
    """Plays each piece at once, as if elsewhere, but loses it the first few times."""

    def __init__(self, losses, error=LOST):
        self.losses, self.error, self.attempts = losses, error, collections.Counter()

    def submit(self, function, job, start, *rest):
        future = Future()
        self.attempts[start] += 1
        if self.attempts[start] > self.losses:
            try:
                future.set_result(function(job, start, *rest))
            except Exception as error:
                future.set_exception(pickle.loads(pickle.dumps(error)))
        elif self.error is None:
            future.cancel()
            future.set_running_or_notify_cancel()
        else:
            future.set_exception(self.error)
        return future


@pytest.mark.parametrize("error", [LOST, None], ids=["failed", "cancelled"])
def test_a_lost_piece_is_played_again_and_counted_once(error):
    pieces = []
    result = fs.simulate(LEVEL, 300, seed=1, executor=Flaky(3, error), progress=pieces.append)
    assert result == fs.simulate(LEVEL, 300, seed=1) and sum(pieces) == 300


def test_a_piece_that_is_always_lost_ends_the_run():
    executor = Flaky(10**9)
    with pytest.raises(AttributeError, match="with_traceback"):
        fs.simulate(LEVEL, 300, executor=executor)
    assert max(executor.attempts.values()) == 4


@pytest.mark.parametrize("executor", [None, Flaky(0)], ids=["here", "elsewhere"])
def test_a_players_error_comes_through_at_once_and_names_its_game(executor):
    games = itertools.count()

    def player(view, mines):  # On this board it is asked once a game.
        if next(games) == 7:
            raise KeyError("only once")
        return fs.best_move(view, mines)

    with pytest.raises(KeyError, match="only once") as caught:
        fs.simulate((1, 3, 1), 50, player=player, click=(0, 1), seed=3, executor=executor)
    assert "game 7 of seed 3" in "".join(traceback.format_exception(caught.value))


def test_a_deal_that_fails_is_not_tried_again():
    executor = Flaky(0)
    with pytest.raises(fs.BudgetExceeded):
        fs.simulate((2, 2, 1), 1, no_guess=True, executor=executor)
    assert executor.attempts == {0: 1}


def test_an_executor_that_is_shut_down_ends_the_run(monkeypatch):
    """Its waiting futures are cancelled, and `wait` is not told."""

    class Closing(Executor):
        def __init__(self):
            self.closed = False

        def submit(self, *call):
            if self.closed:
                raise RuntimeError("cannot schedule new futures after shutdown")
            future, self.closed = Future(), True
            future.cancel()
            return future

    wait = schedule.wait
    monkeypatch.setattr(schedule, "wait", lambda futures, _, when: wait(futures, 0, when))
    with pytest.raises(CancelledError):
        fs.simulate(LEVEL, 1, executor=Closing())


def test_two_runs_on_dask_share_no_task():
    distributed = pytest.importorskip("distributed")
    settings = {
        "processes": False,
        "protocol": "tcp",
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with distributed.Client(n_workers=1, threads_per_worker=1, **settings) as client:
        submit, keys = client.submit, []

        def noting(*call, **options):
            keys.append((future := submit(*call, **options)).key)
            return future

        client.submit = noting
        for executor in client, client.get_executor(), client.get_executor(pure=True):
            result = fs.simulate(LEVEL, 3, seed=1, executor=executor)
            assert result == fs.simulate(LEVEL, 3, seed=1)
        assert len(set(keys)) == len(keys) == 9
        with pytest.raises(ZeroDivisionError) as caught:
            fs.simulate("expert", 1, player=lambda view, mines: 1 / 0, seed=2, executor=client)
        assert "game 0 of seed 2" in "".join(traceback.format_exception(caught.value))
        assert len(keys) == 10

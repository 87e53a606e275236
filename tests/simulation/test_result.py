import copy
import dataclasses
import pickle

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._simulation.pieces import Job
from fastsweep._simulation.result import kept

RUN = {"level": (5, 5, 6), "games": 50, "seed": 1, "keep": True}


def result_of(won):
    job = Job(fs.Level(5, 5, 6), "safe", False, (0, 0), 1, "best")
    return kept(fs.Result(len(won), int(sum(won)), 1, (0, 0)), job, np.array(won, bool).tobytes())


def test_keeping_changes_nothing_else_of_a_result():
    result, plain = fs.simulate(**RUN), fs.simulate(**RUN | {"keep": False})
    assert (result, hash(result), repr(result)) == (plain, hash(plain), repr(plain))
    assert dataclasses.astuple(result) == (50, plain.wins, 1, (0, 0))
    assert plain.won is None and result.won.shape == (50,) and result.won.sum() == plain.wins


def test_the_games_survive_a_pickle_and_cannot_be_changed():
    result = fs.simulate(**RUN)
    assert b"fastsweep._" not in pickle.dumps(result)
    for other in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert other.won.tolist() == result.won.tolist() and not other.won.flags.writeable
        assert other.compare(result)[0] == 0


def test_the_interval_is_that_of_bonett_and_price():
    ours = result_of([1] * 30 + [1] * 12 + [0] * 5 + [0] * 53)
    theirs = result_of([1] * 30 + [0] * 12 + [1] * 5 + [0] * 53)
    a, b = 13 / 102, 6 / 102
    reach = 1.959964 * ((a + b - (a - b) ** 2) / 102) ** 0.5
    assert ours.compare(theirs) == pytest.approx((0.07, a - b - reach, a - b + reach))
    assert theirs.compare(ours) == pytest.approx((-0.07, b - a - reach, b - a + reach))
    assert result_of([1]).compare(result_of([0]))[::2] == (1, 1)


@pytest.mark.parametrize(("games", "ours", "theirs"), [(20, 0.05, 0), (300, 0.1, 0.06)])
def test_the_interval_holds_the_truth_as_often_as_it_says(rng, games, ours, theirs):
    held = 0
    for luck in rng.random((1000, games)):
        won, rival_won = luck < 0.4 + ours, (luck < 0.4) | (luck > 1 - theirs)
        _, low, high = result_of(won.tolist()).compare(result_of(rival_won.tolist()))
        held += low <= ours - theirs <= high
    assert held > 935


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": (5, 5, 7)}, r"level is \(5, 5, 6\) in one and \(5, 5, 7\) in the other"),
        ({"first_click": "windows"}, "first_click is 'safe'"),
        ({"no_guess": True}, "no_guess is False"),
        ({"seed": 2}, "seed is 1"),
        ({"games": 49}, "games is 50"),
        ({"click": (2, 2)}, r"click is \(0, 0\)"),
        ({"keep": False}, "keep=True"),
    ],
)
def test_runs_on_different_games_are_not_compared(change, message):
    with pytest.raises(ValueError, match=message):
        fs.simulate(**RUN).compare(fs.simulate(**RUN | change))


def test_first_clicks_are_compared_where_the_deal_ignores_them():
    corner, middle = (fs.simulate(**RUN, first_click="any", click=(i, i)) for i in (0, 2))
    assert corner.compare(middle)[0] == (corner.wins - middle.wins) / 50


def test_what_cannot_be_kept_or_compared():
    with pytest.raises(MemoryError, match="no room to keep"):
        fs.simulate("beginner", 2**64 - 1, keep=True)
    with pytest.raises(TypeError, match="another Result"):
        fs.simulate(**RUN).compare(0.5)

"""Verdicts, beside the probabilities of ms-toollib, from which only the risks could be read."""

import numpy as np
import pytest
from boards import positions_of_expert_games
from toollib import COUNTER

import fastsweep as fs


@pytest.mark.parametrize("who", ["fastsweep", COUNTER])
def test_a_verdict_in_expert_games(race, race_toollib, who):
    """The positions of test_solver.py, one call each. The cell is any hidden one, so it is mostly a
    guess, which takes longest to judge. The peer must give the same two risks."""
    work, views = "judge, 100 expert games", positions_of_expert_games()
    rng = np.random.default_rng(0)
    moves = [(view, tuple(rng.choice(np.argwhere(view < 0)).tolist())) for view in views]

    def ours():
        return [fs.judge(view, 99, cell) for view, cell in moves]

    if who == "fastsweep":
        race(work, who, ours, units=len(views))
        return
    calls = [(np.where(view < 0, 10, view).tolist(), 99) for view in views]
    answers = [np.array(risks) for risks, _ in race_toollib(work, who, calls, 2)]
    for (view, cell), verdict, risks in zip(moves, ours(), answers, strict=True):
        assert verdict[1:] == pytest.approx((risks[cell], risks[view < 0].min()), abs=1e-9)

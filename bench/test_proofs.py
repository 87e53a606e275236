"""Proofs, beside the probabilities of ms-toollib, which give no reason."""

import numpy as np
import pytest
from boards import positions_of_expert_games
from toollib import COUNTER

import fastsweep as fs


@pytest.mark.parametrize("who", ["fastsweep", COUNTER])
def test_the_easiest_safe_cell_of_expert_games(race, race_toollib, who):
    """The positions of test_solver.py, one call each, those without a safe cell too. The peer must
    find each proved cell safe, and no safe cell where there is no proof."""
    work, views = "explain, 100 expert games", positions_of_expert_games()

    def ours():
        return [fs.explain(view, 99) for view in views]

    if who == "fastsweep":
        race(work, who, ours, units=len(views))
        return
    calls = [(np.where(view < 0, 10, view).tolist(), 99) for view in views]
    answers = race_toollib(work, who, calls, 2)
    for view, proof, (risks, _) in zip(views, ours(), answers, strict=True):
        safe = (view < 0) & (np.array(risks) < 1e-9)
        assert safe[proof.cell] if proof else not safe.any()

"""3BV on expert, beside ms-toollib, a Rust engine.

ms-toollib takes one board a call, as lists that hold the numbers and -1 for a mine. Its input is
put in that form outside the timing.
"""

import numpy as np
import pytest

import fastsweep as fs

ms_toollib = pytest.importorskip("ms_toollib")


@pytest.mark.parametrize("who", ["fastsweep", "ms_toollib.cal_bbbv"])
def test_bbbv(race, who):
    """One call for a stack of 10,000, and one for each of its first 500."""
    layouts = fs.deal("expert", (8, 15), seed=0, count=10_000)
    numbers = fs.neighbour_counts(layouts[:500]).astype(int)
    boards = np.where(layouts[:500], -1, numbers).tolist()

    def ours():
        return fs.bbbv(layouts)

    def theirs():
        return list(map(ms_toollib.cal_bbbv, boards))

    assert ours()[:500].tolist() == theirs()
    run, units = (ours, 10_000) if who == "fastsweep" else (theirs, 500)
    race("3BV, expert", who, run, units=units, rounds=10)

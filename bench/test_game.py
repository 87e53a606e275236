"""Dealing and the first click on expert, beside ms-toollib, a Rust engine.

ms-toollib takes and returns lists of lists, one board a call; its boards hold the numbers, with
-1 for a mine and 10 for a hidden cell. Its input is put in that form outside the timing.
"""

import numpy as np
import pytest

import fastsweep as fs

ms_toollib = pytest.importorskip("ms_toollib")
CLICK = (8, 15)


@pytest.mark.parametrize("who", ["fastsweep", "ms_toollib.laymine"])
def test_deal(race, who):
    """A layout with a safe first click: one call for 10,000, and one call for each of 1,000."""

    def ours():
        return fs.deal("expert", CLICK, count=10_000)

    def theirs():
        for _ in range(1000):
            board = ms_toollib.laymine(16, 30, 99, *CLICK)
        return board

    run, units = (ours, 10_000) if who == "fastsweep" else (theirs, 1000)
    result = race("deal, expert", who, run, units=units)
    layout = result[-1] if who == "fastsweep" else np.array(result) == -1
    assert layout.shape == (16, 30) and layout.sum() == 99 and not layout[CLICK]


@pytest.mark.parametrize("who", ["fastsweep", "laymine + refresh_board"])
def test_first_click(race, who):
    """A new game with a new seed, and a click in the middle. The peer reuses its hidden view."""
    hidden = [[10] * 30 for _ in range(16)]

    def ours():
        for _ in range(500):
            fs.Game("expert").reveal(CLICK)

    def theirs():
        for _ in range(500):
            ms_toollib.refresh_board(ms_toollib.laymine(16, 30, 99, *CLICK), hidden, [CLICK])

    for _ in range(100):
        board = ms_toollib.laymine(16, 30, 99, *CLICK)
        game = fs.Game.from_layout(np.array(board) == -1)
        game.reveal(CLICK)
        view = np.where(game.view < 0, 10, game.view).tolist()
        assert view == ms_toollib.refresh_board(board, hidden, [CLICK])
    run = ours if who == "fastsweep" else theirs
    race("a new game and its first click, expert", who, run, units=500)


@pytest.mark.parametrize(("who", "size"), [("fastsweep", 4000), ("fastsweep on 16x16", 16)])
def test_a_move_costs_what_it_opens(race, who, size):
    """The same 5x5 opening, revealed and undone, on a large board and on a small one."""
    layout = np.ones((size, size), bool)
    layout[5:10, 5:10] = layout[0, 0] = False
    game = fs.Game.from_layout(layout)

    def play():
        for _ in range(1000):
            changed = game.reveal((7, 7))
            game.undo()
        return changed

    assert len(race("reveal and undo 25 cells, 4000x4000", who, play, units=1000)) == 25

"""Dealing, starting and playing a game of expert, mostly beside ms-toollib, a Rust engine.

ms-toollib takes and returns lists of lists, one board a call, and converting them is a part of its
time that its interface does not let a caller avoid. Its boards hold the numbers, with -1 for a mine
and 10 for a hidden cell. Its input is put in that form outside the timing.
"""

import numpy as np
import pytest

import fastsweep as fs

CLICK = (8, 15)


@pytest.fixture
def ms_toollib():
    return pytest.importorskip("ms_toollib")


@pytest.mark.parametrize("who", ["fastsweep", "numpy"])
def test_deal(race, who):
    """A stack of layouts with a safe first click. numpy mines the cells with the lowest draws."""
    rng, count = np.random.default_rng(0), 1000

    def ours():
        return fs.deal("expert", CLICK, count=count)

    def theirs():
        draws = rng.integers(2**23 - 1, size=(count, 480), dtype=np.uint32)
        draws <<= 9
        draws |= np.arange(480, dtype=np.uint32)  # so that no two are equal
        draws[:, CLICK[0] * 30 + CLICK[1]] = 2**32 - 1
        return (draws < np.partition(draws, 99)[:, 99:100]).reshape(count, 16, 30)

    layouts = race("deal, expert", who, ours if who == "fastsweep" else theirs, units=count)
    assert (layouts.sum(axis=(1, 2)) == 99).all() and not layouts[:, CLICK[0], CLICK[1]].any()


@pytest.mark.parametrize("who", ["fastsweep", "ms_toollib.laymine"])
def test_deal_with_numbers(race, who, ms_toollib):
    """`laymine` also counts the neighbours, so fastsweep does too. It has no form for a stack."""
    count = 1000

    def ours():
        layouts = fs.deal("expert", CLICK, count=count)
        return layouts[-1], fs.neighbour_counts(layouts)[-1]

    def theirs():
        for _ in range(count):
            board = ms_toollib.laymine(16, 30, 99, *CLICK)
        return np.array(board) == -1, np.array(board)

    run = ours if who == "fastsweep" else theirs
    layout, numbers = race("deal with the numbers, expert", who, run, units=count)
    assert layout.shape == (16, 30) and layout.sum() == 99 and not layout[CLICK]
    assert np.array_equal(numbers[~layout], fs.neighbour_counts(layout)[~layout])


@pytest.mark.parametrize("who", ["fastsweep", "laymine + refresh_board"])
def test_first_click(race, who, ms_toollib):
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


@pytest.mark.parametrize("who", ["fastsweep", "game.copy()"])
def test_from_layout(race, who):
    """A game from a layout and a view, both checked, beside a copy of one that has no moves."""
    layout = fs.deal("expert", CLICK, first_click="opening", seed=0)
    view = np.where(
        layout | (np.arange(30) > 15), fs.HIDDEN, fs.neighbour_counts(layout).view("i1")
    )
    game = fs.Game.from_layout(layout, view)

    def ours():
        for _ in range(1000):
            twin = fs.Game.from_layout(layout, view)
        return twin

    def theirs():
        for _ in range(1000):
            twin = game.copy()
        return twin

    twin = race("Game.from_layout, expert", who, ours if who == "fastsweep" else theirs, units=1000)
    assert np.array_equal(twin.view, view) and np.array_equal(twin.layout, layout)


@pytest.mark.parametrize(("who", "size"), [("fastsweep", 4000), ("fastsweep on 100x100", 100)])
def test_a_move_costs_what_it_opens(race, who, size):
    """The same 5x5 opening, revealed and undone, on a large board and on a small one.

    Boards of classic size have a shorter flood of their own, which would hide what size costs.
    """
    layout = np.ones((size, size), bool)
    layout[5:10, 5:10] = layout[0, 0] = False
    game = fs.Game.from_layout(layout)

    def play():
        for _ in range(1000):
            changed = game.reveal((7, 7))
            game.undo()
        return changed

    assert len(race("reveal and undo 25 cells, 4000x4000", who, play, units=1000)) == 25

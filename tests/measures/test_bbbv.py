import _thread
import functools
import json

import numpy as np
import pytest
from reference import counts, layout_of, update_board

import fastsweep as fs
from fastsweep._measures.kernel import count_clicks


def plain_bbbv(layout):
    """Click the blank cells first, and then whatever is left."""
    board, numbers, clicks = np.where(layout, "M", "E"), np.array(counts(layout)), 0
    for cell in np.argwhere(numbers == 0):
        if board[tuple(cell)] == "E":
            board, clicks = np.array(update_board(board.tolist(), cell.tolist())), clicks + 1
    return clicks + (board == "E").sum()


@pytest.mark.parametrize(
    ("picture", "clicks"),
    [(".", 1), ("*", 0), (".*.", 2), ("..*..", 2), (".*...*.", 3), ("..* ... *..", 2)],
)
def test_small_layouts(picture, clicks):
    result = fs.bbbv(layout_of(*picture.split()).tolist())
    assert type(result) is int and result == clicks


@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (5, 5), (16, 30), (17, 65), (35, 130)])
def test_a_stack_matches_the_plain_count(rng, shape):
    densities = np.array([0, 0.02, 0.06, 0.12, 0.2, 0.5, 1]).reshape(-1, 1, 1)
    layouts = rng.random((7, *shape)) < densities
    expected = [plain_bbbv(layout) for layout in layouts]
    assert fs.bbbv(layouts).tolist() == expected
    assert fs.bbbv(layouts.transpose(0, 2, 1)).tolist() == expected
    assert fs.bbbv((layouts * np.uint8(255)).view(bool)).tolist() == expected


@pytest.mark.parametrize(
    "shape", [(9, 9), (16, 16), (16, 30), (30, 16), (22, 21), (8, 63), (512, 1)]
)
def test_openings_that_ring_other_cells_are_counted_once(rng, shape):
    """On a classic board the openings are found from their Euler number, which a ring lowers."""
    layouts = rng.random((12, *shape)) < np.linspace(0.005, 0.12, 12).reshape(-1, 1, 1)
    assert fs.bbbv(layouts).tolist() == [plain_bbbv(layout) for layout in layouts]


def test_an_opening_within_a_ring_of_mines():
    layout = np.zeros((15, 15), bool)
    layout[3:12, 3:12] = True
    layout[4:11, 4:11] = False
    layout[7, 7] = True
    assert fs.bbbv(layout) == 2


def test_played_boards(shared_data):
    boards = json.loads(shared_data("played-boards-3bv.json").read_text())
    assert len(boards) == 16
    assert [fs.bbbv(layout_of(*board["rows"])) for board in boards] == [b["bbbv"] for b in boards]


def test_empty_and_bad_layouts():
    assert fs.bbbv(np.zeros((0, 3, 3), bool)).shape == (0,)
    assert fs.bbbv(np.zeros((2, 0, 3), bool)).tolist() == [0, 0]
    with pytest.raises(ValueError, match=r"cell \(0, 1\) is 2"):
        fs.bbbv([[0, 2]])


def test_ctrl_c_stops_a_long_stack():
    """No Python code runs between the two calls, so only the kernel can be the one to raise."""
    calls = [(_thread.interrupt_main,), (count_clicks, np.zeros((30, 1024, 1024), bool))]
    with pytest.raises(KeyboardInterrupt) as caught:
        list(map(functools.partial.__call__, [functools.partial(*call) for call in calls]))
    assert "check_interrupt" in caught.traceback[-1].name

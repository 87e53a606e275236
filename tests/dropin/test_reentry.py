"""Python code that runs in the middle of a click, and changes the board, cannot crash it.

A stray read need not crash, so these tests say most on the build with sanitizers.
"""

import contextlib
import itertools

import numpy as np
import pytest

import fastsweep as fs


def clear_rows(board):
    for row in board:
        row.clear()


def grow_rows(board):
    for row in board:
        row.extend("E" * 1000)


def halve_rows(board):
    for row in board:
        del row[len(row) // 2 :]


def replace_rows(board):
    board[:] = [["M"] * len(row) for row in board]


def replace_rows_by_strings(board):
    board[:] = ["E"] * len(board)


def replace_cells(board):
    for row in board:
        row[:] = [object() for _ in row]


def click_again(board):
    fs.updateBoard(board, (0, 0))


MISCHIEF = [
    list.clear,
    list.pop,
    clear_rows,
    grow_rows,
    halve_rows,
    replace_rows,
    replace_rows_by_strings,
    replace_cells,
    click_again,
]
PLACES = [(0, 0), (0, 1), (1, 1), (3, 63), (3, 64), (15, 5), (16, 69), (19, 69)]


def cell_that_acts_in_eq(act):
    class Cell(str):
        def __eq__(self, other):
            act()
            return other == "E"

    return Cell("E")


def cell_that_acts_in_del(act):
    class Cell(str):
        def __del__(self):
            act()

    return Cell("E")


def once(function, argument):
    """A call that happens the first time only, as `calls` then shows."""

    def act():
        act.calls += 1
        if act.calls == 1:
            function(argument)

    act.calls = 0
    return act


def assert_survives(board, cell):
    with contextlib.suppress(IndexError, ValueError, TypeError, RuntimeError):
        fs.updateBoard(board, cell)
    assert fs.updateBoard(["E" * 70] * 20, (0, 0)) == ["B" * 70] * 20


@pytest.mark.parametrize("mischief", MISCHIEF)
@pytest.mark.parametrize("make_cell", [cell_that_acts_in_eq, cell_that_acts_in_del])
def test_a_cell_that_changes_the_board(mischief, make_cell):
    for (row, col), letter in itertools.product(PLACES, "EM"):
        board = [["E"] * 70 for _ in range(20)]
        board[-1][0] = letter
        act = once(mischief, board)
        board[row][col] = make_cell(act)
        assert_survives(board, (0, 0))
        assert act.calls


class Index:
    def __init__(self, act, value):
        self.act, self.value = act, value

    def __index__(self):
        self.act()
        return self.value


@pytest.mark.parametrize("mischief", MISCHIEF)
def test_a_click_that_changes_the_lists(mischief):
    board = [["E"] * 70 for _ in range(20)]
    act = once(mischief, board)
    assert_survives(board, (Index(act, 19), 69))
    assert act.calls


def test_a_click_that_empties_itself():
    cell = []
    cell += [Index(cell.clear, 0), Index(cell.clear, 1)]
    assert fs.updateBoard([["E", "M"]], cell) == [["E", "X"]]


@pytest.mark.parametrize("dtype", ["S1", "U1", object])
@pytest.mark.parametrize("shape", [(1, 1), (300, 300)])
def test_a_click_that_resizes_the_array(dtype, shape):
    board = np.full((100, 100), "E", dtype)
    with pytest.raises((RuntimeError, IndexError, TypeError, ValueError)):
        fs.updateBoard(board, (Index(lambda: board.resize(shape, refcheck=False), 99), 99))
    assert "B" not in board.astype("U1")


def test_a_click_that_swaps_the_array_for_one_of_narrower_cells(python):
    """As many cells as before, perhaps at the same address, in a quarter of the memory."""
    program = """
        import numpy as np, fastsweep as fs

        class Row:
            def __index__(self):
                board.dtype = np.uint8
                board.resize((1000, 1000), refcheck=False)
                return 999

        board = np.full((1000, 1000), "E")
        try:
            fs.updateBoard(board, (Row(), 999))
        except (RuntimeError, ValueError):
            print("refused")
    """
    assert python(program).stdout == "refused\n"


def test_a_cell_that_shrinks_its_object_array():
    board = np.full((20, 70), "E", object)
    act = once(
        lambda shape: board.__setstate__(np.full(shape, "E", object).__reduce__()[2]), (1, 1)
    )
    board[19, 69] = cell_that_acts_in_eq(act)
    assert_survives(board, (0, 0))
    assert act.calls


def test_an_error_from_a_cell_leaves_the_board_as_it_was(rows_of):
    board = [["E"] * 70 for _ in range(40)]
    board[39][69] = cell_that_acts_in_eq(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        fs.updateBoard(board, (0, 0))
    assert rows_of(board) == ["E" * 70] * 40


def test_a_flood_inside_a_flood_does_not_disturb_it():
    board, other = [["E"] * 70 for _ in range(40)], ["E" * 200] * 50
    board[20][20] = cell_that_acts_in_eq(once(click_again, other))
    assert fs.updateBoard(board, (0, 0)) == [["B"] * 70] * 40
    assert other == ["B" * 200] * 50

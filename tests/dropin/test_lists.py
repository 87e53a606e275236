"""`updateBoard` on boards made of Python objects."""

import copy

import numpy as np
import pytest

import fastsweep as fs


def empty(rows, cols):
    return [["E"] * cols for _ in range(rows)]


def assert_refused(board, cell, error, message):
    before = copy.deepcopy(board)
    with pytest.raises(error, match=message):
        fs.updateBoard(board, cell)
    assert board == before


def test_inner_lists_keep_their_identity():
    board = empty(20, 70)
    rows = list(board)
    fs.updateBoard(board, (0, 0))
    assert list(map(id, board)) == list(map(id, rows))
    assert rows == [["B"] * 70] * 20


def test_only_the_row_strings_that_change_are_replaced():
    board = ["EEE", "EEE", "EME", "EEE"]
    before = list(board)
    assert fs.updateBoard(board, (0, 0)) == ["BBB", "111", "EME", "EEE"]
    assert [old is new for old, new in zip(before, board, strict=True)] == [0, 0, 1, 1]


def test_one_string_may_stand_for_several_rows():
    assert fs.updateBoard(["EEM"] * 3, (0, 0)) == ["B2M", "B3M", "B2M"]


def test_subclasses_of_list():
    class Row(list):
        pass

    assert fs.updateBoard(Row([Row("EEM"), Row("EEE")]), (0, 0)) == [list("B1M"), list("B1E")]


@pytest.mark.parametrize("other", [0, 1, None, 2.5, "", "EE", "MM", b"M", ["M"]])
def test_cells_that_are_no_letters_are_left_alone(other):
    assert fs.updateBoard([["E", "E", other, "E"]], (0, 0)) == [["B", "B", other, "E"]]


def test_strings_from_numpy_are_letters():
    assert fs.updateBoard([list(np.array(list("EEM")))], (0, 0)) == [list("B1M")]


@pytest.mark.parametrize("rows", [["EE", "EM"], ["EEFF", "EEFF", "FFFF"]])
def test_the_cells_read_do_not_depend_on_the_size_of_the_board(rows):
    reads = []

    class Flag:
        def __eq__(self, other):
            reads[-1] += 1
            return False

    for size in (100, 1000):
        board = [[Flag()] * size for _ in range(size)]
        for r, row in enumerate(rows):
            board[r][: len(row)] = row
        reads.append(0)
        assert fs.updateBoard(board, (0, 0))[0][0] in "B1"
    assert reads[0] == reads[1]


def test_rows_far_from_the_opening_are_not_checked():
    board = [list("EE"), list("FF"), *empty(100, 2), ["E"], None]
    assert fs.updateBoard(board, (0, 0))[0] == ["B", "B"]


@pytest.mark.parametrize("length", [0, 69, 71])
@pytest.mark.parametrize("row", [1, 15, 16, 17, 39])
@pytest.mark.parametrize("kind", [list, "".join])
def test_a_ragged_row_anywhere_in_the_opening(kind, row, length):
    board = [kind("E" * (length if r == row else 70)) for r in range(40)]
    assert_refused(board, (0, 0), ValueError, f"row {row} has {length} cells and row 0 has 70")


@pytest.mark.parametrize("letter", "EMB")
@pytest.mark.parametrize("row", range(3))
def test_a_board_made_by_multiplying_one_row(letter, row):
    message = r"rows \d and \d are the same list object; build the board with"
    assert_refused([[letter] * 3] * 3, (row, 0), ValueError, message)


def test_the_same_row_twice_far_apart():
    board = empty(40, 3)
    board[39] = board[2]
    assert_refused(board, (20, 0), ValueError, "rows 2 and 39 are the same list object")


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ((("E", "E"), ("E", "E")), "row 0 is of type tuple, which a click cannot change"),
        ([b"EE", b"EE"], "row 0 is of type bytes"),
        (("EE", "EE"), "immutable tuple of strings"),
        ((*empty(30, 2), "EE"), "immutable tuple of strings"),
        ([*empty(30, 2), ("E", "E")], "row 30 is of type tuple"),
        ([*empty(30, 2), None], "row 30 is of type NoneType"),
    ],
)
def test_an_immutable_board(board, message):
    assert_refused(board, (0, 0), TypeError, message)


def test_a_read_only_array_as_a_row(rows_of):
    board = [*empty(30, 2), np.broadcast_to("E", 2)]
    with pytest.raises(TypeError, match="row 30 must be a writeable"):
        fs.updateBoard(board, (0, 0))
    assert rows_of(board) == ["EE"] * 31


@pytest.mark.parametrize(
    ("cell", "error"),
    [("", ValueError), ("EE", ValueError), (0, TypeError), (None, TypeError), (b"E", TypeError)],
)
def test_a_clicked_cell_that_is_not_one_letter(cell, error):
    assert_refused([["E", cell]], (0, 1), error, r"cell \(0, 1\) is .*, not a one-letter string")

"""The rules of `updateBoard`, and the errors that all kinds of board share."""

import inspect
import itertools
import json

import numpy as np
import pytest
import reference

import fastsweep as fs


def test_an_opening_stops_at_the_numbers(click):
    before = ["EEEEE", "EEMEE", "EEEEE", "EEEEE"]
    assert click(before, (3, 0)) == ["B1E1B", "B1M1B", "B111B", "BBBBB"]


def test_a_click_on_a_mine_turns_only_that_cell(click):
    assert click(["MME", "EEE"], (0, 1)) == ["MXE", "EEE"]


def test_counts_do_not_wrap_around_the_edge(click):
    assert click(["EEEM"], (0, 0)) == ["BB1M"]
    assert click(["EEEE", "MEEE"], (0, 3)) == ["E1BB", "M1BB"]


def test_a_single_column(click):
    assert click(["E", "E", "M"], (0, 0)) == ["B", "1", "M"]


def test_a_numbered_cell_opens_nothing_else(click):
    assert click(["MEEE"], (0, 1)) == ["M1EE"]


def test_openings_joined_only_by_a_diagonal(click):
    assert click(["EEEM", "EEEE", "EEEE", "MEEE"], (0, 0)) == ["BB1M", "BB11", "11BB", "M1BB"]


def test_a_large_opening_needs_no_recursion(click):
    assert click(["E" * 50] * 50, (0, 0)) == ["B" * 50] * 50


@pytest.mark.parametrize("count", range(1, 9))
def test_every_count(click, count):
    ring = ("M" * count).ljust(8, "E")
    assert click([ring[:3], f"{ring[3]}E{ring[4]}", ring[5:]], (1, 1))[1][1] == str(count)


def test_the_largest_count_beside_an_opening(click):
    after = click(["EEEE", "EEEM", "EEEM", "EMMM"], (0, 0))
    assert after == ["BB1E", "BB2M", "125M", "EMMM"]


@pytest.mark.parametrize("other", "BX18F0? ")
def test_other_letters_are_no_mines_stop_the_flood_and_stay(click, other):
    assert click([f"EE{other}E"], (0, 0)) == [f"BB{other}E"]
    assert click([f"EE{other}E"], (0, 2)) == [f"EE{other}E"]


def test_lower_case_letters_count_for_nothing_unless_clicked(click):
    assert click(["mEEe"], (0, 1)) == ["mBBe"]


def test_letters_outside_ascii_are_left_alone(click):
    kinds = ["row strings", "object", "U1", "U1, swapped"]
    # The low bytes of the first two are those of `M` and `E`.
    assert click(["\u014dEE\u0145💣"], (0, 1), kinds=kinds) == ["\u014dBB\u0145💣"]
    assert click(["\u014dEE\u0145💣"], (0, 0), kinds=kinds) == ["\u014dEE\u0145💣"]


def test_published_cases(click, shared_data):
    cases = json.loads(shared_data("update-board-cases.json").read_text())
    assert cases
    for case in cases:
        after = click(["".join(row) for row in case["board"]], case["click"])
        assert [list(row) for row in after] == case["expected"]


SMALL = [(rows, cols) for rows in range(1, 5) for cols in range(1, 5) if rows * cols <= 12]


@pytest.mark.parametrize(("rows", "cols"), SMALL)
def test_every_small_board_with_every_click(rows, cols):
    alphabet = "EMB" if rows * cols <= 6 else "EM"
    for before in itertools.product(itertools.product(alphabet, repeat=cols), repeat=rows):
        letters = np.array(before, "S1")
        for cell in itertools.product(range(rows), range(cols)):
            after = reference.update_board(before, cell)
            assert fs.updateBoard([list(row) for row in before], cell) == after, (before, cell)
            found = fs.updateBoard(letters.copy(), cell).tobytes().decode()
            assert found == "".join(map("".join, after)), (before, cell)


def test_a_whole_game_on_one_board(make, rows_of, random_rows, rng):
    expected = random_rows((9, 12), 0.12)
    board = make(expected)
    for index in rng.permutation(9 * 12):
        expected = reference.update_board(expected, divmod(index, 12))
        assert rows_of(fs.updateBoard(board, divmod(index, 12))) == rows_of(expected)


@pytest.mark.parametrize("update", [fs.updateBoard, fs.update_board, fs.Solution().updateBoard])
def test_every_name_takes_keywords(update):
    assert update(click=[0, 0], board=[["E", "M"]]) == [["1", "M"]]
    assert list(inspect.signature(update).parameters) == ["board", "click"]


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3), (2**32, 0), (0, -(2**70))])
def test_a_click_outside_the_board(make, rows_of, cell):
    board = make(["EEE", "EEE"])
    with pytest.raises(IndexError, match=rf"cell \({cell[0]}, {cell[1]}\) is outside the 2x3"):
        fs.updateBoard(board, cell)
    assert rows_of(board) == ["EEE", "EEE"]


@pytest.mark.parametrize("letter", "em")
def test_a_click_on_a_lower_case_letter(make, rows_of, letter):
    board = make([f"E{letter}"])
    with pytest.raises(ValueError, match=rf"cell \(0, 1\) is a lower-case '{letter}'"):
        fs.updateBoard(board, (0, 1))
    assert rows_of(board) == [f"E{letter}"]


@pytest.mark.parametrize(
    "board", [[], [[]], [""], np.empty((0, 3), "U1"), np.empty((3, 0), "u1"), np.empty((0, 0), "O")]
)
def test_an_empty_board(board):
    with pytest.raises(ValueError, match="the board is empty"):
        fs.updateBoard(board, (0, 0))


@pytest.mark.parametrize("board", [None, 5, "EEM", b"EEM", {0: ["E"]}, iter([["E"]])])
def test_something_that_is_no_board(board):
    with pytest.raises(TypeError, match="a board is a list of rows or an array"):
        fs.updateBoard(board, (0, 0))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, float, "U2", "S2"])
def test_an_array_of_another_dtype(dtype):
    with pytest.raises(TypeError, match="dtype U1, S1, object or uint8"):
        fs.updateBoard(np.ones((2, 2), dtype), (0, 0))


@pytest.mark.parametrize("dtype", ["U1", ">U1", "S1", object])
def test_a_read_only_array(dtype, rows_of):
    board = np.full((1, 2), "E", dtype)
    board.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        fs.updateBoard(board, (0, 0))
    assert rows_of(board) == ["EE"]


@pytest.mark.parametrize("dtype", ["U1", "S1", object])
@pytest.mark.parametrize("shape", [(), (3,), (2, 2, 2)])
def test_an_array_that_is_not_two_dimensional(dtype, shape):
    with pytest.raises(ValueError, match=f"this array has {len(shape)}"):
        fs.updateBoard(np.full(shape, "E", dtype), (0, 0))

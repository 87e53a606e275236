"""`reveal`: a click on a uint8 array."""

import numpy as np
import pytest
import reference
from numpy.lib.stride_tricks import as_strided

import fastsweep as fs


@pytest.mark.parametrize(("cell", "changed"), [((0, 0), 3), ((0, 2), 1), ((0, 3), 1), ((0, 4), 0)])
def test_it_returns_the_number_of_cells_changed(cell, changed):
    found = fs.reveal(fs.to_array(["EEEM1"]), cell)
    assert (type(found), found) == (int, changed)


def test_keywords():
    assert fs.reveal(click=(0, 0), array=fs.to_array(["EE"])) == 2


@pytest.mark.parametrize(
    "part",
    [
        lambda whole: whole,
        lambda whole: whole.T,
        lambda whole: whole[3:-3, 5:-5],
        lambda whole: whole[3:-3, 5:12],
        lambda whole: whole[3:-3, 5:70].T,
        lambda whole: whole[::2, ::3],
        lambda whole: whole[::-1, ::-1],
        lambda whole: whole[::-2].T,
        lambda whole: whole[7:8],
        lambda whole: whole[:, 7:8],
        lambda whole: whole[7, np.newaxis],
        lambda whole: whole[:, 7, np.newaxis],
    ],
)
def test_a_view_changes_its_part_of_the_callers_array_and_no_more(part, rng):
    before = fs.to_board(rng.random((120, 150)) < 0.02)
    part(before)[:2, :2] = ord("E")
    whole, expected = before.copy(), before.copy()
    part(expected)[...] = fs.to_array(reference.update_board(fs.to_lists(part(before)), (0, 0)))
    assert fs.reveal(part(whole), (0, 0)) == np.count_nonzero(expected != before) > 1
    np.testing.assert_array_equal(whole, expected)


def test_every_other_byte_is_left_alone():
    others = np.setdiff1d(np.arange(256), list(b"EM"))
    board = np.array([np.full(254, ord("E")), others], np.uint8)
    assert fs.reveal(board, (0, 0)) == 254
    assert board.tolist() == [[ord("B")] * 254, others.tolist()]


def test_a_memory_map(tmp_path):
    path = tmp_path / "board"
    path.write_bytes(b"EEEMEEEE")
    board = np.memmap(path, np.uint8, shape=(2, 4))
    fs.reveal(board, (0, 0))
    board.flush()
    assert path.read_bytes() == b"BB1MBB1E"


def test_a_read_only_array_is_refused():
    with pytest.raises(ValueError, match="read-only"):
        fs.reveal(np.frombuffer(b"EE", np.uint8).reshape(1, 2), (0, 0))


@pytest.mark.parametrize("strides", [(0, 1), (1, 0), (1, 1), (2, 1)])
def test_cells_that_share_memory_are_refused(strides):
    cells = np.full(9, ord("E"), np.uint8)
    with pytest.raises(ValueError, match="share memory"):
        fs.reveal(as_strided(cells, (3, 3), strides), (0, 0))
    assert cells.tobytes() == b"E" * 9


@pytest.mark.parametrize("byte", [0, 1, 31, 127, 255])
@pytest.mark.parametrize("function", [fs.reveal, fs.updateBoard])
def test_a_layout_passed_by_mistake(function, byte):
    layout = np.full((2, 2), byte, np.uint8)
    with pytest.raises(ValueError, match=rf"cell \(0, 1\) holds the code {byte}.*to_board"):
        function(layout, (0, 1))
    assert (layout == byte).all()


@pytest.mark.parametrize("board", [[["E"]], None, np.full((1, 1), "E"), np.zeros((1, 1), bool)])
def test_only_uint8_is_taken(board):
    with pytest.raises(TypeError, match=r"reveal takes a uint8 array.*to_array"):
        fs.reveal(board, (0, 0))

"""The ways to name a cell."""

import collections

import numpy as np
import pytest

import fastsweep as fs

Point = collections.namedtuple("Point", "row col")


class One:
    def __index__(self):
        return 1


@pytest.mark.parametrize(
    "cell",
    [
        [0, 1],
        Point(0, 1),
        range(2),
        (0, One()),
        (np.int8(0), np.uint64(1)),
        np.array([0, 1]),
        np.array([0, 1], np.uint8),
    ],
)
def test_any_pair_of_integers(click, cell):
    assert click(["EM", "EE"], cell) == ["EX", "EE"]


@pytest.mark.parametrize(
    "cell",
    [None, 0, (), [0], (0, 0, 0), (0.0, 0), ["0", "0"], "00", b"\0\0", {0, 1}, np.zeros(2)],
)
def test_anything_else_is_refused(cell, rows_of):
    for board in ([["E", "E"]], fs.to_array(["EE"])):
        with pytest.raises(TypeError, match=r"a cell is a pair of integers \(row, col\), not"):
            fs.updateBoard(board, cell)
        assert rows_of(board) == ["EE"]


def test_the_largest_unsigned_integer_does_not_wrap_to_a_cell():
    with pytest.raises(IndexError, match="outside"):
        fs.updateBoard([["E"]], (np.uint64(2**64 - 1), 0))

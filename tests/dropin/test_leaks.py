"""A click keeps no reference and no memory, whether it ends well or in an error."""

import contextlib
import gc
import sys
import tracemalloc
import weakref

import numpy as np
import pytest

import fastsweep as fs

# A mine, a number, an opening, an open cell, a lower-case letter, off the board, no pair.
CLICKS = [(0, 0), (1, 1), (3, 3), (0, 3), (0, 4), (9, 9), (None, 0)]
ROWS = ["MEE1e", "EEEEE", "EEEEE", "EEEEE"]
REPEATS = 30


def play(make):
    for cell in CLICKS * REPEATS:
        with contextlib.suppress(IndexError, ValueError, TypeError):
            fs.updateBoard(make(ROWS), cell)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="one-letter strings are immortal")
def test_the_letters_are_neither_leaked_nor_freed(make):
    def references():
        gc.collect()
        return [sys.getrefcount(chr(code)) for code in b"MEXB12345678"]

    play(make)
    before = references()
    play(make)
    assert references() == before


def test_the_board_its_rows_and_the_click_are_let_go(make):
    for cell in CLICKS:
        board, cell = make(ROWS), list(cell)
        held = [board, cell, *(row for row in board if isinstance(row, list))]
        before = list(map(sys.getrefcount, held))
        with contextlib.suppress(IndexError, ValueError, TypeError):
            fs.updateBoard(board, cell)
        assert list(map(sys.getrefcount, held)) == before


def test_cells_that_are_opened_are_freed_and_no_others():
    class Letter(str):
        pass

    board = [[Letter(cell) for cell in "EEEME"]]
    cells = [weakref.ref(cell) for cell in board[0]]
    fs.updateBoard(board, (0, 0))
    assert [cell() for cell in cells] == [None, None, None, "M", "E"]


def test_a_large_array_is_let_go():
    board = np.full((512, 512), ord("E"), np.uint8)
    fs.reveal(board, (0, 0))
    gone = weakref.ref(board)
    del board
    assert gone() is None


@pytest.mark.parametrize("last", [["E"] * 5, "EEEEE", ["E"], None])
def test_no_objects_pile_up(last):
    def make(rows):
        return [*rows, *map(list, rows * 5), last and last[:]]

    def kept():
        play(make)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = kept()  # A free-threaded Python makes a table of its own after each collection.
        assert kept() - before < 32 * REPEATS  # less than one small object for each time round
    finally:
        tracemalloc.stop()

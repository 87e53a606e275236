"""Every kind of board that `updateBoard` takes. Tests draw boards as lists of row strings."""

import collections

import numpy as np
import pytest
import reference

import fastsweep as fs


class Letter(str):
    """Equal to a letter, but never the interpreter's own object for it."""


def as_lists(rows):
    return [list(row) for row in rows]


def as_bytes(rows):
    return np.array([list(row.encode()) for row in rows], np.uint8)


def inside_mines(rows, step):
    """A slice of a larger array of mines, which a stray read would count."""
    height, width = step * len(rows), step * len(rows[0])
    board = np.full((height + 2, width + 2), ord("M"), np.uint8)[1:-1:step, 1:-1:step]
    board[...] = as_bytes(rows)
    return board


def unaligned(rows):
    cells = np.array(as_lists(rows), "U1")
    return np.ndarray(cells.shape, "U1", bytearray(b"\0" + cells.tobytes()), offset=1)


KINDS = {
    "lists": as_lists,
    "str subclass": lambda rows: [[Letter(cell) for cell in row] for row in rows],
    "row strings": list,
    "mixed rows": lambda rows: [list(row) if r % 2 else row for r, row in enumerate(rows)],
    "tuple of lists": lambda rows: tuple(as_lists(rows)),
    "deques": lambda rows: collections.deque(collections.deque(row) for row in rows),
    "list of arrays": lambda rows: [np.array(list(row)) for row in rows],
    "object": lambda rows: np.array(as_lists(rows), object),
    "object, Fortran": lambda rows: np.array(as_lists(rows), object, order="F"),
    "U1": lambda rows: np.array(as_lists(rows), "U1"),
    "U1, Fortran": lambda rows: np.array(as_lists(rows), "U1", order="F"),
    "U1, swapped": lambda rows: np.array(as_lists(rows), np.dtype("U1").newbyteorder()),
    "U1, unaligned": unaligned,
    "S1": lambda rows: as_bytes(rows).view("S1"),
    "uint8": as_bytes,
    "uint8, Fortran": lambda rows: np.asfortranarray(as_bytes(rows)),
    "uint8, window": lambda rows: inside_mines(rows, 1),
    "uint8, stepped": lambda rows: inside_mines(rows, 2),
    "uint8, upside down": lambda rows: as_bytes(rows[::-1])[::-1],
    "uint8, mirrored": lambda rows: as_bytes([row[::-1] for row in rows])[:, ::-1],
}
# One kind for each way in which the kernels read and write cells.
MAIN_KINDS = ["lists", "row strings", "U1", "uint8", "uint8, Fortran", "uint8, window"]


def picture(board):
    if isinstance(board, np.ndarray) and board.dtype.itemsize == 1:
        return [row.tobytes().decode() for row in board]
    return ["".join(row) for row in board]


def clicked(kind, rows, cell):
    board = KINDS[kind](rows)
    assert fs.updateBoard(board, cell) is board
    return picture(board)


@pytest.fixture(params=KINDS)
def make(request):
    """Turn row strings into a board, of each kind in turn."""
    return KINDS[request.param]


@pytest.fixture
def rows_of():
    """Turn a board of any kind back into row strings."""
    return picture


@pytest.fixture
def click():
    """The rows after a click, on which every kind of board must agree."""

    def click(rows, cell, *, kinds=KINDS):
        after = clicked("lists", rows, cell)
        for kind in kinds:
            assert clicked(kind, rows, cell) == after, f"{kind} and lists differ at {cell}"
        return after

    return click


@pytest.fixture
def check(click):
    """Compare a click with the reference, and return the rows after it."""

    def check(rows, cell, *, every_kind=False):
        after = click(rows, cell, kinds=KINDS if every_kind else MAIN_KINDS)
        assert after == picture(reference.update_board(rows, cell)), f"click {cell}"
        return after

    return check


@pytest.fixture
def random_rows(rng):
    """Mostly `E`, with these shares of mines and of cells that are neither."""

    def random_rows(shape, mines, others=0.0):
        shares = [1 - mines - others, mines] + [others / 8] * 8
        return picture(rng.choice(list("EMBX18F0? "), shape, p=shares).tolist())

    return random_rows

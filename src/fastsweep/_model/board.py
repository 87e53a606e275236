"""Conversions between boards, layouts and views."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fastsweep._model.checks import checked_layout, first_cell
from fastsweep._model.errors import ragged
from fastsweep._model.types import Board, BoardLike, Layout, View
from fastsweep._model.view import EXPLODED, HIDDEN

_SEEN_AS = {"M": HIDDEN, "E": HIDDEN, "X": EXPLODED, "B": 0} | {str(n): n for n in range(1, 9)}
_ALPHABET = "".join(_SEEN_AS).encode()
_VIEW_OF_BYTE = np.zeros(256, np.int8)
_VIEW_OF_BYTE[list(_ALPHABET)] = list(_SEEN_AS.values())
_IS_LETTER = np.zeros(256, np.bool_)
_IS_LETTER[list(_ALPHABET)] = True


def to_array(board: BoardLike) -> Board:
    """Return a board as a new C-contiguous uint8 array of ASCII letters."""
    if not isinstance(board, np.ndarray):
        return _rows_to_array(board)
    if board.dtype.kind == "O" or (board.dtype.kind == "U" and board.dtype.itemsize != 4):
        return _rows_to_array(board.tolist())
    if board.ndim != 2 or board.size == 0:
        raise ValueError(f"a board has rows and columns, and this array has shape {board.shape}")
    cells = np.asarray(board)
    if cells.dtype.kind == "U":
        codes = np.empty(cells.shape, np.uint8)
        np.minimum(cells.view(f"{cells.dtype.byteorder}u4"), 255, out=codes, casting="unsafe")
    elif cells.dtype in (np.uint8, "S1"):
        codes = cells.view(np.uint8).copy(order="C")
    else:
        raise TypeError(
            f"a board array has dtype uint8, S1, U1 or object, not {board.dtype}; "
            "to_board converts a layout"
        )
    known = _IS_LETTER[codes]
    if not known.all():
        row, col = first_cell(~known)
        cell = cells.item(row, col)
        raise _not_a_letter(row, col, chr(cell) if isinstance(cell, int) and cell > 31 else cell)
    return codes


def to_lists(board: BoardLike) -> list[list[str]]:
    """Return a board as new lists of one-letter strings."""
    return [list(row.tobytes().decode()) for row in to_array(board)]


def to_board(layout: ArrayLike) -> Board:
    """Return the untouched board, all `M` and `E`, that a layout stands for."""
    return np.where(checked_layout(layout), np.uint8(ord("M")), np.uint8(ord("E")))


def to_layout(board: BoardLike) -> Layout:
    """Return where a board's mines are: `M`, and the `X` that was hit."""
    letters = to_array(board)
    layout: Layout = (letters == ord("M")) | (letters == ord("X"))
    return layout


def to_view(board: BoardLike) -> View:
    """Return what a player sees of a board: `M` and `E` are both HIDDEN, `X` is EXPLODED."""
    view: View = _VIEW_OF_BYTE[to_array(board)]
    return view


def _rows_to_array(board: Any) -> Board:
    if isinstance(board, str | bytes) or not isinstance(board, Sequence):
        raise TypeError(f"a board is a list of rows or an array, not {type(board).__name__}")
    rows = [_row_bytes(r, row) for r, row in enumerate(board)]
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ragged("board", r, len(row), len(rows[0]))
    if not rows or not rows[0]:
        raise ValueError("the board is empty")
    return np.frombuffer(bytearray().join(rows), np.uint8).reshape(len(rows), -1)


def _row_bytes(r: int, row: Any) -> bytes:
    if not isinstance(row, Sequence | np.ndarray):
        raise TypeError(f"row {r} must be a list or a string, not {type(row).__name__}")
    try:
        letters = (row if isinstance(row, str) else "".join(row)).encode()
        # With no empty cell, as many bytes as cells means one byte in each.
        if len(letters) == len(row) and all(row) and not letters.translate(None, _ALPHABET):
            return letters
    except (TypeError, UnicodeError):
        pass
    col = next(c for c, cell in enumerate(row) if not isinstance(cell, str) or cell not in _SEEN_AS)
    raise _not_a_letter(r, col, row[col])


def _not_a_letter(row: int, col: int, cell: object) -> ValueError:
    cell = cell.item() if isinstance(cell, np.generic) else cell
    return ValueError(f"cell ({row}, {col}) is {cell!r:.40}; a board holds M, E, B, X and 1 to 8")

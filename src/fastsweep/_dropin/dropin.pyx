# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""`updateBoard`: sends each kind of board to the kernel that suits it.

It is compiled as a plain built-in function, which is the kind that Python calls fastest.
"""

cimport cython
cimport numpy as cnp

from fastsweep._dropin.arrays cimport check_array, click_array
from fastsweep._dropin.lists cimport click_lists

import numpy as np

cnp.import_array()


def updateBoard(board, click):
    """Click the cell (row, col) of a board of letters, in place, and return the same board.

    A click on `M` turns it to `X`. A click on `E` shows the number of `M` cells round it; if that
    is 0 it shows `B`, and the `E` cells round it are clicked too. Any other cell is left alone.

    Parameters
    ----------
    board : list of rows, or ndarray
        Lists of one-letter strings, row strings, or an array of dtype U1, S1, object or uint8.
        An error leaves it as it was.
    click : (int, int)
        The row and the column, counted from 0.

    Returns
    -------
    list of rows, or ndarray
        `board` itself.

    Raises
    ------
    IndexError
        If the click is outside the board.
    ValueError
        If the board is empty or ragged, or one list stands for several of its rows.

    Examples
    --------
    >>> fs.updateBoard([["E", "E", "E"], ["E", "E", "M"]], (0, 0))
    [['B', '1', 'E'], ['B', '1', 'M']]
    """
    if type(board) is list or not cnp.PyArray_Check(board):
        with cython.critical_section(board):
            click_lists(board, click)
        return board
    code = board.dtype.str[1:]
    if code in ("u1", "S1") or (code == "U1" and board.dtype.isnative):
        click_array(board, click)
    elif code in ("O", "U1"):
        check_array(board)
        plain = np.asarray(board)
        with cython.critical_section(board):
            click_lists(plain, click)
    else:
        raise TypeError(
            f"a board array has dtype U1, S1, object or uint8, not {board.dtype}; "
            "to_array converts a board, and to_board a layout"
        )
    return board

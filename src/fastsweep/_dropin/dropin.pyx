# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""`updateBoard`: sends each kind of board to the kernel that suits it.

It is compiled as a plain built-in function, which is the kind that Python calls fastest.
"""

cimport numpy as cnp

from fastsweep._dropin.arrays cimport check_array, click_array
from fastsweep._dropin.lists cimport click_lists

import numpy as np

cnp.import_array()


def updateBoard(board, click):
    """Click the cell (row, col) of a board of letters, in place, and return the same board.

    A click on `M` turns it to `X`. A click on `E` shows the number of `M` cells round it; if that
    is 0 it shows `B`, and the `E` cells round it are clicked too. Any other cell is left alone.

    The board is a list of lists of one-letter strings, a list of row strings, or a numpy array
    of dtype U1, S1, object or uint8. An error leaves it as it was.
    """
    if type(board) is list or not cnp.PyArray_Check(board):
        click_lists(board, click)
        return board
    code = board.dtype.str[1:]
    if code in ("u1", "S1") or (code == "U1" and board.dtype.isnative):
        click_array(board, click)
    elif code in ("O", "U1"):
        check_array(board)
        click_lists(np.asarray(board), click)
    else:
        raise TypeError(
            f"a board array has dtype U1, S1, object or uint8, not {board.dtype}; "
            "to_array converts a board, and to_board a layout"
        )
    return board

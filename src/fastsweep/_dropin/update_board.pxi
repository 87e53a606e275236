"""Sends each kind of board to the kernel that suits it."""

cimport cython

_update_array = None  # imported at the first array, since it loads numpy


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
    global _update_array
    if type(board) is list or not is_array(board):
        with cython.critical_section(board):
            click_lists(board, click)
        return board
    if _update_array is None:
        from fastsweep._dropin.arrays import update_array
        _update_array = update_array
    _update_array(board, click)
    return board


update_board = updateBoard

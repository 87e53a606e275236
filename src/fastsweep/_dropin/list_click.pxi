"""A click on a board made of Python objects: lists of letters, row strings, object arrays.

A click that changes one cell is made here, with no workspace. Read rows.pxi first.
"""

from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GET_ITEM

from fastsweep._model.cell cimport Cell, check_case, parse_cell

from collections.abc import Sequence

cdef enum:
    UNKNOWN = 9  # more than any count


cdef int click_lists(object board, object click) except -1:
    cdef Py_ssize_t rows = count_rows(board)
    cdef Py_ssize_t cols = count_cols(board)
    cdef Cell cell
    parse_cell(click, rows, cols, &cell)
    cdef int count = count_by_address(board, rows, cols, cell)
    if 0 < count < UNKNOWN and show_by_address(board, cols, cell, count):
        return 0
    if count == 0 or click_by_value(board, rows, cols, cell):
        flood_lists(board, rows, cols, cell)
    return 0


cdef inline int count_by_address(object board, Py_ssize_t rows, Py_ssize_t cols,
                                 Cell click) except -1:
    """The fast path: count the mines round an `E`. UNKNOWN or more if anything is unusual."""
    cdef Py_ssize_t r
    cdef Row row
    cdef int count = 0
    for r in range(max(click.row - 1, 0), min(click.row + 2, rows)):
        if not hold(&row, board, r, cols):
            return UNKNOWN
        if row.is_shared or (r == click.row and row.cells[click.col] != <PyObject*>EMPTY_LETTER):
            count = UNKNOWN
        count += mines_in(row.cells[click.col])
        if click.col:
            count += mines_in(row.cells[click.col - 1])
        if click.col + 1 < cols:
            count += mines_in(row.cells[click.col + 1])
        let_go(&row)
    return count


cdef inline int mines_in(PyObject* cell) noexcept:
    """1 or 0 for a plain string, and UNKNOWN for anything else."""
    if is_known(cell):
        return cell == <PyObject*>MINE_LETTER
    return is_letter(<object>cell, MINE_LETTER) if type(<object>cell) is str else UNKNOWN


cdef inline bint show_by_address(object board, Py_ssize_t cols, Cell click, int count) noexcept:
    """Open the `E` that was just counted. False means that another thread has changed its row."""
    cdef PyObject* number = PyTuple_GET_ITEM(SHOWN, count)
    cdef Row row
    if not hold(&row, board, click.row, cols):
        return False
    cdef bint unchanged = row.cells[click.col] == <PyObject*>EMPTY_LETTER
    if unchanged:
        row.cells[click.col] = number
        add_references(number, 1)
        add_references(<PyObject*>EMPTY_LETTER, -1)
    let_go(&row)
    return unchanged


cdef bint click_by_value(object board, Py_ssize_t rows, Py_ssize_t cols, Cell cell) except -1:
    """Make any click that changes one cell or none. True means that it needs a flood."""
    row = checked_row(board, cell.row, cols)
    above = checked_row(board, cell.row - 1, cols) if cell.row else None
    below = checked_row(board, cell.row + 1, cols) if cell.row + 1 < rows else None
    if above is row or below is row or (above is below and above is not None):
        check_distinct(board, max(cell.row - 1, 0), min(cell.row + 2, rows))

    clicked = row[cell.col]
    if clicked is not EMPTY_LETTER:
        check_clicked(clicked, cell)
        if is_letter(clicked, MINE_LETTER):
            write_cell(board, row, cell, HIT_LETTER)
            return False
        if not is_letter(clicked, EMPTY_LETTER):
            return False

    cdef int count = (
        mines_beside(above, cell.col, cols)
        + mines_beside(row, cell.col, cols)
        + mines_beside(below, cell.col, cols)
    )
    if count:
        write_cell(board, row, cell, SHOWN[count])
    return count == 0


cdef inline Py_ssize_t length(object sequence) except -1:
    return len(<list>sequence) if type(sequence) is list else len(sequence)


cdef inline Py_ssize_t count_rows(object board) except -1:
    if type(board) is not list and not is_array(board):
        if isinstance(board, (str, bytes)) or not isinstance(board, Sequence):
            raise TypeError(f"a board is a list of rows or an array, not {type(board).__name__}")
    cdef Py_ssize_t rows = length(board)
    if rows == 0:
        raise ValueError("the board is empty")
    return rows


cdef inline Py_ssize_t count_cols(object board) except -1:
    row = board[0]
    if type(row) is not list:
        check_row_type(board, row, 0)
    cdef Py_ssize_t cols = length(row)
    if cols == 0:
        raise ValueError("the board is empty: row 0 has no cells")
    return cols


cdef int check_clicked(object clicked, Cell cell) except -1:
    if isinstance(clicked, str) and len(<str>clicked) == 1:
        return check_case((<str>clicked)[0], cell)
    raise (ValueError if isinstance(clicked, str) else TypeError)(
        f"cell ({cell.row}, {cell.col}) is {clicked!r:.40}, not a one-letter string"
    )


cdef inline int mines_beside(object row, Py_ssize_t col, Py_ssize_t cols) except -1:
    """The mines in this row from column col - 1 to col + 1."""
    cdef Py_ssize_t c
    cdef int count = 0
    if row is not None:
        for c in range(max(col - 1, 0), min(col + 2, cols)):
            count += is_letter(row[c], MINE_LETTER)
    return count


cdef inline int write_cell(object board, object row, Cell cell, object letter) except -1:
    if isinstance(row, str):
        board[cell.row] = row[:cell.col] + letter + row[cell.col + 1:]
    else:
        row[cell.col] = letter
    return 0

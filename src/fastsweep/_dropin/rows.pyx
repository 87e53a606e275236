# cython: boundscheck=True
"""The rows and letters of a board made of Python objects, and the checks on them.

The time goes into touching objects. Python keeps one object for each one-letter string, so nearly
every cell is told by its address alone; any other is told by its value, with `==`.

`==` and `__del__` can run any code, and that code can change the board. So a pointer into a list
is never kept across either, and the modules that work on such boards always check their indices.

Without the GIL, a click locks its board from start to end, so that clicks take turns, and each row
for as long as it has a pointer into it, so that no thread can resize it meanwhile.
"""

cimport numpy as cnp

from collections.abc import MutableSequence

from fastsweep._model.errors import ragged

cnp.import_array()

MINE_LETTER, EMPTY_LETTER, HIT_LETTER = chr(ord("M")), chr(ord("E")), chr(ord("X"))
SHOWN = tuple("B12345678")


cdef object checked_row(object board, Py_ssize_t r, Py_ssize_t cols):
    row = board[r]
    if is_plain(row, cols):
        return row
    check_row_type(board, row, r)
    if len(row) != cols:
        raise ragged("board", r, len(row), cols)
    return row


cdef int check_row_type(object board, object row, Py_ssize_t r) except -1:
    if isinstance(row, str):
        if type(board) is not list and not isinstance(board, MutableSequence):
            raise TypeError(
                f"the board is an immutable {type(board).__name__} of strings, and a click "
                "changes it in place; pass list(board)"
            )
    elif cnp.PyArray_Check(row):
        if row.ndim != 1 or row.dtype.kind not in "OU" or not row.flags.writeable:
            raise TypeError(f"row {r} must be a writeable, one-dimensional array of strings")
    elif not isinstance(row, MutableSequence):
        raise TypeError(
            f"row {r} is of type {type(row).__name__}, which a click cannot change in place; "
            "rows are lists or strings"
        )
    return 0


cdef int check_distinct(object board, Py_ssize_t start, Py_ssize_t stop) except -1:
    """Refuse a list that stands in the board twice among these rows."""
    cdef dict seen = None
    cdef Py_ssize_t r
    for r in range(start, stop):
        row = board[r]
        # With one reference here and one in the board, a row has no second place in it.
        if references(<PyObject*>row) <= 2 or isinstance(row, str):
            continue
        if seen is None:
            seen = {}
        earlier = seen.setdefault(<size_t><PyObject*>row, (r, row))[0]
        if earlier != r:
            raise ValueError(
                f"rows {earlier} and {r} are the same list object; "
                'build the board with [["E"] * cols for _ in range(rows)]'
            )
    return 0

"""Checks on the cell that a caller names."""

from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check
from cpython.sequence cimport PySequence_Check

cdef extern from "Python.h":
    Py_ssize_t PyNumber_AsSsize_t(object value, void* overflow_error) except? -1


def checked_cell(cell, Py_ssize_t rows, Py_ssize_t cols):
    """Return any pair of integers as (row, col), if that cell is on the board."""
    cdef Cell parsed
    parse_cell(cell, rows, cols, &parsed)
    return parsed.row, parsed.col


cdef int parse_cell(object cell, Py_ssize_t rows, Py_ssize_t cols, Cell* out) except -1:
    if type(cell) is list and len(<list>cell) == 2:
        row, col = <list>cell
    elif type(cell) is tuple and len(<tuple>cell) == 2:
        row, col = <tuple>cell
    else:
        row, col = unpack(cell)
    out.row, out.col = coordinate(row, cell), coordinate(col, cell)
    if not (0 <= out.row < rows and 0 <= out.col < cols):
        raise IndexError(
            f"cell ({row}, {col}) is outside the {rows}x{cols} board; cells count from (0, 0)"
        )
    return 0


cdef tuple unpack(object cell):
    if not PySequence_Check(cell) or isinstance(cell, (bytes, bytearray)):
        raise not_a_pair(cell)
    try:
        row, col = cell
    except (TypeError, ValueError):
        raise not_a_pair(cell) from None
    return row, col


cdef inline Py_ssize_t coordinate(object value, object cell) except? -1:
    cdef int overflow = 1
    cdef long small = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else 0
    if not overflow:
        return small
    if not PyIndex_Check(value):
        raise not_a_pair(cell)
    # An integer too large for a machine word is clipped, and so is still off the board.
    return PyNumber_AsSsize_t(value, NULL)


cdef object not_a_pair(object cell):
    return TypeError(f"a cell is a pair of integers (row, col), not {cell!r:.60}")


cdef int check_case(Py_UCS4 letter, Cell click) except -1 nogil:
    """Refuse a lower-case board, on which a click would silently do nothing."""
    if letter == "e" or letter == "m":
        with gil:
            raise ValueError(
                f"cell ({click.row}, {click.col}) is a lower-case '{letter}'; "
                "write hidden cells as 'E' and 'M'"
            )
    return 0

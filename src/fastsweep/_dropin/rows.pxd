from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS


cdef extern from "Python.h":
    Py_ssize_t references "Py_REFCNT"(PyObject* item)


cdef str MINE, EMPTY, HIT
cdef tuple SHOWN  # by count

cdef object checked_row(object board, Py_ssize_t r, Py_ssize_t cols)
cdef int check_row_type(object board, object row, Py_ssize_t r) except -1
cdef int check_distinct(object board, Py_ssize_t start, Py_ssize_t stop) except -1


cdef inline bint is_plain(object row, Py_ssize_t cols) noexcept:
    """Whether the row's cells can be reached by pointer, until Python code next runs."""
    return type(row) is list and len(<list>row) == cols


cdef inline PyObject** cells_of(object board, Py_ssize_t r, Py_ssize_t cols) noexcept:
    """The cells of row r, until Python code next runs. NULL unless it is a plain row of a list."""
    if type(board) is not list or r >= len(<list>board):
        return NULL
    cdef PyObject* row = PyList_GET_ITEM(board, r)
    return PySequence_Fast_ITEMS(<object>row) if is_plain(<object>row, cols) else NULL


cdef inline bint is_shared(object board, Py_ssize_t r) noexcept:
    """A row that `cells_of` has just found can stand in the board twice only if this is true."""
    return references(PyList_GET_ITEM(board, r)) > 1


cdef inline bint is_known(PyObject* cell) noexcept:
    return (cell == <PyObject*>MINE) | (cell == <PyObject*>EMPTY)


cdef inline bint is_letter(object cell, str letter) except -1:
    if cell is letter:
        return True
    if type(cell) is str:
        return len(<str>cell) == 1 and (<str>cell)[0] == letter[0]
    return cell == letter

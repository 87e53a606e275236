"""The rows and letters of a board made of Python objects, and the checks on them.

Most of a click's time goes into touching objects. Python caches one object for each one-letter
string, so nearly every cell is recognised by its address alone; any other is compared with `==`.

`==` and `__del__` can run any code, and that code can change the board. So a pointer into a list is
never kept across either, and lists.pyx turns bounds checks on.

On free-threaded Python, a click locks its board from start to end, so that only one runs at a time.
It also locks each row while it has a pointer into it, so that no thread can resize the row.
"""

from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS

import sys
from collections.abc import MutableSequence

from fastsweep._model.wording import ragged

cdef extern from "Python.h":
    const long PY_VERSION_HEX
    Py_ssize_t references "Py_REFCNT"(PyObject* item)
    void set_references "Py_SET_REFCNT"(PyObject* item, Py_ssize_t count)

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    typedef struct { PyObject *row; PyCriticalSection section; } fs_lock;
    static inline void fs_lock_row(fs_lock *lock, PyObject *row) {
        lock->row = Py_NewRef(row);  /* the board is unlocked during any wait for the row */
        PyCriticalSection_Begin(&lock->section, row);
    }
    static inline void fs_unlock_row(fs_lock *lock) {
        PyCriticalSection_End(&lock->section);
        Py_DECREF(lock->row);
    }
    #else
    typedef char fs_lock;
    #define fs_lock_row(lock, row) ((void)(lock))
    #define fs_unlock_row(lock) ((void)(lock))
    #endif
    """
    # Keeps other threads off a row. With the GIL it is nothing at all.
    ctypedef struct Lock "fs_lock":
        pass
    void lock_row "fs_lock_row"(Lock* lock, PyObject* row)
    void unlock_row "fs_unlock_row"(Lock* lock)

cdef struct Row:
    PyObject** cells
    bint is_shared  # it has other references, so it may be in the board twice
    Lock lock


cdef str MINE_LETTER = chr(ord("M")), EMPTY_LETTER = chr(ord("E")), HIT_LETTER = chr(ord("X"))
cdef tuple SHOWN = tuple("B12345678")  # by count
cdef dict MODULES = sys.modules


cdef inline bint is_plain(object row, Py_ssize_t cols) noexcept:
    return type(row) is list and len(<list>row) == cols


cdef inline bint hold(Row* row, object board, Py_ssize_t r, Py_ssize_t cols) noexcept:
    """Get at the cells of row r, if it is a plain row of a list.

    After True, call `let_go` before any Python code runs.
    """
    if type(board) is not list or r >= len(<list>board):
        return False
    cdef PyObject* found = PyList_GET_ITEM(board, r)
    row.is_shared = references(found) > 1
    lock_row(&row.lock, found)
    if not is_plain(<object>found, cols):
        let_go(row)
        return False
    row.cells = PySequence_Fast_ITEMS(<object>found)
    return True


cdef inline void let_go(Row* row) noexcept:
    unlock_row(&row.lock)


cdef inline void add_references(PyObject* letter, Py_ssize_t count) noexcept:
    """Change a letter's reference count in one step. This module's own reference keeps it alive.

    From Python 3.12 on, which includes every free-threaded build, the letters are immortal.
    """
    if PY_VERSION_HEX < 0x030C0000:
        set_references(letter, references(letter) + count)


cdef inline bint is_known(PyObject* cell) noexcept:
    return (cell == <PyObject*>MINE_LETTER) | (cell == <PyObject*>EMPTY_LETTER)


cdef inline bint is_letter(object cell, str letter) except -1:
    if cell is letter:
        return True
    if type(cell) is str:
        return len(<str>cell) == 1 and (<str>cell)[0] == letter[0]
    return cell == letter


cdef bint is_array(object it) except -1:
    """Whether this is an ndarray, without importing numpy: if nobody has, it cannot be one."""
    return isinstance(it, getattr(MODULES.get("numpy"), "ndarray", ()))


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
    elif is_array(row):
        if row.ndim != 1 or row.dtype.kind not in "OU" or not row.flags.writeable:
            raise TypeError(f"row {r} must be a writeable, one-dimensional array of strings")
    elif not isinstance(row, MutableSequence):
        raise TypeError(
            f"row {r} is of type {type(row).__name__}, which a click cannot change in place; "
            "rows are lists or strings"
        )
    return 0


cdef int check_distinct(object board, Py_ssize_t start, Py_ssize_t stop) except -1:
    """Raise if two of these rows are the same list object."""
    cdef dict seen = None
    cdef Py_ssize_t r
    for r in range(start, stop):
        row = board[r]
        # With only our reference and one from the board, a row cannot be in the board twice.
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

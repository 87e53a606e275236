from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS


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
    bint is_shared  # only if so can it stand in the board twice
    Lock lock


cdef str MINE_LETTER, EMPTY_LETTER, HIT_LETTER
cdef tuple SHOWN  # by count

cdef object checked_row(object board, Py_ssize_t r, Py_ssize_t cols)
cdef int check_row_type(object board, object row, Py_ssize_t r) except -1
cdef int check_distinct(object board, Py_ssize_t start, Py_ssize_t stop) except -1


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
    """This module holds one more reference to each letter, so none is ever freed.

    From Python 3.12 on, and so wherever there is no GIL, they are immortal and have no count.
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

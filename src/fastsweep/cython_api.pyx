"""fastsweep's kernels, for other Cython modules to cimport. cython_api.pxd describes them.

They take the GIL only to raise, to make a workspace, and in long work to check for Ctrl-C.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uintptr_t

from fastsweep._core.counts cimport count_layout
from fastsweep._core.pool cimport drop
from fastsweep._dropin.arrays cimport click_letters
from fastsweep._model.kernel cimport checked_mines, checked_view, is_within
from fastsweep._model.prior cimport Prior
from fastsweep._model.view cimport HIGHEST_NUMBER, VOID
from fastsweep._solver.kernel cimport Workspace, keep_workspace, take_workspace

import numpy as np

from fastsweep._model.cell import checked_cell


cdef Py_ssize_t reveal(uint8_t* board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row,
                       Py_ssize_t col) except -1 nogil:
    check_array("board", board, rows, cols)
    if not (0 <= row < rows and 0 <= col < cols):
        with gil:
            checked_cell((row, col), rows, cols)
    return click_letters(board, rows, cols, row, col)


cdef int neighbour_counts(const uint8_t* layout, Py_ssize_t rows, Py_ssize_t cols,
                          uint8_t* out) except -1 nogil:
    check_array("layout", layout, rows, cols)
    check_array("out", out, rows, cols)
    if overlap(layout, out, rows * cols):
        raise ValueError("out overlaps the layout; pass a separate array")
    count_layout(layout, out, rows, cols)
    return 0


cdef int mine_probabilities(const int8_t* view, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines,
                            double* out) except -1 nogil:
    check_array("view", view, rows, cols)
    check_array("out", out, rows, cols)
    cdef void* workspace = take_workspace(rows, cols, Prior(mines, 0, 0))
    try:
        check_position(view, rows, cols, mines)
        (<Workspace>workspace).count(view, False)
        (<Workspace>workspace).write_risks(out)
        keep_workspace(workspace)
        workspace = NULL
    finally:
        if workspace:
            drop(workspace)
    return 0


cdef int check_array(const char* name, const void* cells, Py_ssize_t rows,
                     Py_ssize_t cols) except -1 nogil:
    if cells != NULL and rows > 0 and 0 < cols <= PY_SSIZE_T_MAX // rows:
        return 0
    with gil:
        if cells == NULL:
            raise ValueError(f"{name.decode()} is NULL")
        raise ValueError(f"{name.decode()} cannot have {rows} rows and {cols} columns")


cdef int check_position(const int8_t* view, Py_ssize_t rows, Py_ssize_t cols,
                        Py_ssize_t mines) except -1 nogil:
    cdef Py_ssize_t cells = rows * cols
    if is_within(view, cells, VOID, HIGHEST_NUMBER) and 0 <= mines <= cells:
        return 0
    with gil:  # to raise the same errors as the Python function
        checked_view(np.frombuffer((<char*>view)[:cells], np.int8).reshape(rows, cols))
        checked_mines(mines, cells)
    return 0


cdef inline bint overlap(const uint8_t* a, const uint8_t* b, size_t size) noexcept nogil:
    return <uintptr_t>a - <uintptr_t>b < size or <uintptr_t>b - <uintptr_t>a < size

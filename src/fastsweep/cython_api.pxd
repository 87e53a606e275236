# fastsweep's kernels, for your own Cython:
#
#     from fastsweep.cython_api cimport mine_probabilities, neighbour_counts, reveal
#
# Each array is C-contiguous, with rows * cols items. The functions need no GIL, and any number of
# threads may call them, each with its own arrays to write. On an error they raise what the Python
# function of the same name does, and write nothing.

from libc.stdint cimport int8_t, uint8_t


# Click a cell of a board of letters, in place. Return the number of cells changed.
cdef Py_ssize_t reveal(uint8_t* board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row,
                       Py_ssize_t col) except -1 nogil

# Count the mines round each cell, and return 0. Any byte but 0 is a mine.
cdef int neighbour_counts(const uint8_t* layout, Py_ssize_t rows, Py_ssize_t cols,
                          uint8_t* out) except -1 nogil

# Find the exact chance of a mine on each cell, and return 0. Flags are hidden cells.
cdef int mine_probabilities(const int8_t* view, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines,
                            double* out) except -1 nogil

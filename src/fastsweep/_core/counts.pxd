from libc.stdint cimport uint8_t

from fastsweep._core.simd cimport vector


cdef inline void count_layout(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                              Py_ssize_t cols) noexcept nogil:
    """The neighbour counts of a C-contiguous layout that has cells. Any byte but 0 is a mine."""
    if cols == 1:
        rows, cols = 1, rows
    vector.count(mines, out, rows, cols)

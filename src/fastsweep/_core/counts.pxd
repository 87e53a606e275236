from libc.stdint cimport uint8_t

from fastsweep._core.kernel cimport vector

cdef enum:
    BYTE_SUM = 224  # bytes sum fastest: this many cells fit in one, and fill whole vectors


cdef inline void count_layout(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                              Py_ssize_t cols) noexcept nogil:
    """The neighbour counts of a C-contiguous layout that has cells. Any byte but 0 is a mine."""
    if cols == 1:
        rows, cols = 1, rows
    vector.count(mines, out, rows, cols)


cdef inline Py_ssize_t count_mines(const uint8_t* layout, Py_ssize_t cells) noexcept nogil:
    """Any byte but 0 is a mine."""
    cdef Py_ssize_t total = 0, start = 0, i
    cdef uint8_t part
    while start < cells:
        part = 0
        for i in range(start, min(start + BYTE_SUM, cells)):
            part += layout[i] != 0
        total += part
        start += BYTE_SUM
    return total

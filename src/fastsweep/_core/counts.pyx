"""The neighbour counts of whole layouts.

A layout is treated as one long run of bytes, so that narrow and wide ones are equally quick: sum
each cell with those above and below it, then sum three such columns, and last take back what ran
over the ends of the rows. The compiler turns both sums into vector code.
"""

from libc.string cimport memset

from fastsweep._core.simd cimport for_avx2, vector

cdef enum:
    CHUNK = 2048  # cells at a time, so that the column sums stay in the fastest cache

cdef uint8_t[CHUNK + 2] NO_MINES
memset(NO_MINES, 0, sizeof(NO_MINES))


def count_stack(const uint8_t[::1] mines, uint8_t[::1] out, Py_ssize_t rows, Py_ssize_t cols):
    """Fill `out` with the counts of the flattened layouts in `mines`."""
    cdef Py_ssize_t i, cells = rows * cols
    with nogil:
        for i in range(mines.shape[0] // cells):
            count_layout(&mines[i * cells], &out[i * cells], rows, cols)


cdef void count_layout(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                       Py_ssize_t cols) noexcept nogil:
    if vector.avx2:
        count_cells_avx2(mines, out, rows, cols)
    else:
        count_cells(mines, out, rows, cols)


cdef for_avx2 count_cells_avx2(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                               Py_ssize_t cols) noexcept nogil:
    count_cells(mines, out, rows, cols)


cdef inline void count_cells(const uint8_t* mines, uint8_t* out, Py_ssize_t rows,
                             Py_ssize_t cols) noexcept nogil:
    if cols == 1:
        rows, cols = 1, rows
    cdef Py_ssize_t last = (rows - 1) * cols
    count_rows(mines, out, cols, cols, False, rows > 1)
    if rows > 1:
        count_rows(mines + cols, out + cols, last - cols, cols, True, True)
        count_rows(mines + last, out + last, cols, cols, True, False)


cdef inline void count_rows(const uint8_t* mines, uint8_t* out, Py_ssize_t cells, Py_ssize_t cols,
                            bint has_above, bint has_below) noexcept nogil:
    """Count whole rows, `cells` cells in all, that are alike in the rows they have round them."""
    cdef uint8_t buffer[CHUNK + 2]
    cdef uint8_t* sums = buffer + 1  # of the chunk's columns, and one more on each side
    cdef Py_ssize_t start = 0, n, low, high, i
    while start < cells:
        n = min(cells - start, <Py_ssize_t>CHUNK)
        low, high = max(start - 1, 0), min(start + n + 1, cells)
        buffer[0] = buffer[n + 1] = 0
        sum_columns(
            sums + low - start,
            mines + low - cols if has_above else NO_MINES,
            mines + low,
            mines + low + cols if has_below else NO_MINES,
            high - low,
        )
        sum_across(out + start, sums, mines + start, n)
        i = (cols - start % cols) % cols  # where a row begins
        while i <= n:
            if i < n:
                out[start + i] -= sums[i - 1]
            if i > 0:
                out[start + i - 1] -= sums[i]
            i += cols
        start += n


cdef inline uint8_t one(uint8_t byte) noexcept nogil:
    """numpy takes any byte but 0 for True."""
    return byte if byte < 1 else 1


cdef inline void sum_columns(uint8_t* sums, const uint8_t* above, const uint8_t* middle,
                             const uint8_t* below, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        sums[i] = one(above[i]) + one(middle[i]) + one(below[i])


cdef inline void sum_across(uint8_t* out, const uint8_t* sums, const uint8_t* middle,
                            Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        out[i] = sums[i - 1] + sums[i] + sums[i + 1] - one(middle[i])

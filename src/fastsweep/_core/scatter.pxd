from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from fastsweep._core.kernel cimport Meter, poll
from fastsweep._core.rng cimport Rng, bounded, draw

cdef enum:
    STRETCH = 1 << 16  # the mines placed between two calls of `poll`; an even number
    MINE_STEPS = 16    # the work of placing a mine, on a board too large for the cache


cdef inline int scatter(Rng* stream, uint8_t* cells, Py_ssize_t n,
                        Py_ssize_t mines) except -1 nogil:
    """Set `mines` of n bytes to 1 and the others to 0, every choice as likely as any other.

    This is Floyd's sampling algorithm: 32 random bits a mine at any density, and no shuffle.
    """
    cdef Meter meter = 0
    cdef Py_ssize_t start = n - mines
    memset(cells, 0, n)
    while n - start > STRETCH:
        add_mines(stream, cells, start, start + STRETCH)
        start += STRETCH
        poll(&meter, STRETCH * MINE_STEPS)
    add_mines(stream, cells, start, n)
    return 0


cdef inline void add_mines(Rng* stream, uint8_t* cells, Py_ssize_t last,
                           Py_ssize_t stop) noexcept nogil:
    """For each index from `last` up to `stop`, add one mine at random at or before that index."""
    cdef Rng rng = stream[0]  # a copy, which the writes to `cells` cannot alias
    cdef uint64_t bits
    while last + 1 < stop:
        bits = draw(&rng)
        add_mine(cells, bounded(&rng, bits >> 32, last + 1), last)
        add_mine(cells, bounded(&rng, <uint32_t>bits, last + 2), last + 1)
        last += 2
    if last < stop:
        bits = draw(&rng)
        add_mine(cells, bounded(&rng, bits >> 32, last + 1), last)
    stream[0] = rng


cdef inline void add_mine(uint8_t* cells, Py_ssize_t chosen, Py_ssize_t last) noexcept nogil:
    """Put a mine on `chosen` or, if it has one, on `last`, which no draw could reach before."""
    cells[last] = cells[chosen]
    cells[chosen] = 1

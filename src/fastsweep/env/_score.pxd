cimport cython
from libc.stdint cimport int64_t, uint8_t

from fastsweep._game.worker cimport Table


@cython.final
cdef class Scorer:
    cdef tuple arguments
    cdef double for_cell
    cdef double extras[8]  # the reward for each mix of a win, a loss and a wasted click
    cdef int64_t most_wasted, most_steps
    cdef int64_t[::1] wasted, steps
    cdef uint8_t[::1] over  # the episodes that have ended, and wait for a restart

    cdef void restart(self, const uint8_t* mask) noexcept
    cdef Py_ssize_t score(self, const Table* games, double* rewards, uint8_t* terminated,
                          uint8_t* truncated) noexcept

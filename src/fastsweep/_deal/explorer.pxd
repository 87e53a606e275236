cimport cython
from libc.stdint cimport uint8_t

from fastsweep._solver.counter cimport Counter
from fastsweep._solver.position cimport Position

# How far logic got.
cdef enum:
    CLEARED = 0
    STUCK = 1      # and the counter holds the probabilities
    UNCOUNTED = 2  # stuck, and the count was skipped or past its budget


@cython.final
cdef class Explorer:
    cdef Position position
    cdef Counter counter
    cdef uint8_t* mines    # by square
    cdef uint8_t* numbers  # by square
    cdef int opened        # how much of the position's trail has been seen to

    cdef void lay(self, const uint8_t* layout) noexcept nogil
    cdef void copy_layout(self, uint8_t* layout) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef void begin(self, int square) noexcept nogil
    cdef int explore(self, int most_to_count) except -1 nogil
    cdef void set_mine(self, int square, bint mine) noexcept nogil

cimport cython
from libc.stdint cimport int32_t

from fastsweep._solver.counter cimport Counter
from fastsweep._solver.position cimport Position
from fastsweep._solver.weight cimport Wide


# What the player notes of an unknown square.
cdef struct Note:
    double risk
    bint free   # it touches no number
    int region  # the unknown cells that can be reached from it, itself included
    # The chance that it is a mine in a would-be 50/50: a pair, a 2x2 block, or the wall of one.
    double in_pair, in_block, in_wall


@cython.final
cdef class Survey:
    cdef Counter counter
    cdef Position position
    cdef int32_t* squares  # the unknown ones, in reading order
    cdef int count
    cdef Note* notes       # by square
    cdef Wide layouts
    cdef double free_risk
    cdef int32_t* queue

    cdef void take(self, bint counted) noexcept nogil
    cdef double estimate(self, int square) noexcept nogil
    cdef void measure_regions(self) noexcept nogil
    cdef int safest(self) noexcept nogil


cdef int sides_on_rim(Position position, int square) noexcept nogil

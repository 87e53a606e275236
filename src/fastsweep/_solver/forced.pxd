cimport cython
from libc.stdint cimport int8_t, int32_t

from fastsweep._solver.counter cimport Counter
from fastsweep._solver.position cimport Position


@cython.final
cdef class Forced:
    cdef Counter counter
    cdef Position position
    cdef int32_t* group  # the squares of the last group found
    cdef int size
    cdef int8_t* sign    # by square; 0 between calls

    cdef int find_flip(self, int square, bint counting) except -1 nogil
    cdef int follow(self, int square, int state, bint counting) except -1 nogil
    cdef bint is_balanced(self) noexcept nogil
    cdef int narrow(self, int32_t* squares, int n) noexcept nogil


cdef bint are_twins(Position position, const int32_t* squares, int n) noexcept nogil

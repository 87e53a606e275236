cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t, int8_t

cdef enum:
    PAST_BUDGET = -2  # in place of the size of a group


@cython.final
cdef class Forced:
    cdef Counter counter
    cdef Position position
    cdef int32_t* group  # the squares of the last group found
    cdef int size
    cdef int8_t* sign    # by square; 0 between calls

    cdef int find_flip(self, int square, bint counting) except -1 nogil
    cdef int follow(self, int square, Fact state, bint counting) except -1 nogil
    cdef bint is_balanced(self) noexcept nogil
    cdef int narrow(self, int32_t* squares, int n) except -1 nogil
    cdef bint is_seen_alone(self, int square) noexcept nogil


cdef bint are_twins(Position position, const int32_t* squares, int n) noexcept nogil


cdef inline bint is_half(double risk) noexcept nogil:
    """Whether a chance is 0.5, up to rounding. Each cell of a flip has that chance."""
    return fabs(risk - 0.5) < 1e-9

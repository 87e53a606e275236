from libc.stdint cimport int32_t

from fastsweep._solver.counter cimport Counter
from fastsweep._solver.frontier cimport Box
from fastsweep._solver.position cimport Position

cdef enum:
    MOST_FREE_TWINS = 16


cdef tuple forced_guesses(Counter counter)
cdef bint is_twin_box(Position position, const Box* box) noexcept nogil
cdef int list_free_twins(Counter counter, int32_t* free) noexcept nogil

cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.rng cimport Rng
from fastsweep._solver.kernel cimport Position


@cython.final
cdef class Repair:
    cdef LogicPlayer logic
    cdef Position position
    cdef Rng* rng
    cdef int click, radius  # cells within `radius` of the square `click` stay free
    cdef int32_t* pool
    cdef int64_t steps_left

    cdef void renew_budget(self) noexcept nogil
    cdef int play(self, Rng* rng, int click, int radius, int hardest) except -1 nogil
    cdef int pick_constraint(self) noexcept nogil
    cdef bint trade_nearby(self, int constraint) noexcept nogil
    cdef bint breach_wall(self) noexcept nogil
    cdef void trade_anywhere(self, int constraint) noexcept nogil
    cdef int take(self, int i, int n) noexcept nogil
    cdef bint is_protected(self, int square) noexcept nogil
    cdef void swap(self, int a, int b) noexcept nogil

cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._solver.kernel cimport Counter, Position
from fastsweep._solver.weight cimport Wide

cdef enum:
    # The most steps for one guess, after the first count. Every loop over candidate squares stops
    # when they are spent, so on a huge frontier the player considers fewer and still answers.
    GUESS_BUDGET = 1 << 28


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
    cdef int32_t* squares  # the unknown ones that are seen, in reading order
    cdef int count
    cdef Note* notes       # by square
    cdef Wide layouts
    cdef int free_cells
    cdef double free_risk
    cdef int32_t* queue
    cdef int64_t last_work  # the position's `work` when the budget will be spent

    cdef int take(self, bint counted) except -1 nogil
    cdef double estimate(self, int square) noexcept nogil
    cdef int measure_regions(self) except -1 nogil
    cdef int safest(self) noexcept nogil


cdef int sides_on_rim(Position position, int square) noexcept nogil


cdef inline bint is_spent(Survey survey) noexcept nogil:
    return survey.position.work > survey.last_work


cdef inline bint is_clearly_less(double a, double b) noexcept nogil:
    """Risks and scores that differ by rounding alone are equal, and the earlier square wins."""
    return a < b - 1e-12

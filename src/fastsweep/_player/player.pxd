cimport cython
from libc.stdint cimport int64_t

from fastsweep._solver.kernel cimport NUMBERS, Counter, Forced, Position

# Why a square was chosen.
cdef enum Reason:
    SAFEST
    ESTIMATED
    FORCED_PAIR
    FORCED
    REGION
    ENDGAME
    LOOK_AHEAD

cdef enum:
    MOST_OPTIONS = 32
    MOST_ROUNDS = 4

cdef struct Option:
    int square
    double score
    Features features
    Outcome outcomes[NUMBERS]
    int outcome_count


# The best few options are looked at more closely, and sorted anew. See `Round` in tuning.py.
cdef struct Round:
    int finalists
    double margin, least_chance


@cython.final
cdef class Player:
    cdef Reason reason
    cdef double win_chance             # of the whole game, if the reason is ENDGAME
    cdef Option options[MOST_OPTIONS]  # those that the look-ahead weighed
    cdef int option_count

    cdef Counter counter
    cdef Position position
    cdef Survey survey
    cdef Forced forced
    cdef Endgame endgame

    cdef object tuning  # and from it:
    cdef bint takes_forced, notes_fifty_fifties
    cdef int endgame_layouts, breadth, round_count
    cdef int64_t endgame_work
    cdef double margin
    cdef Round rounds[MOST_ROUNDS]
    cdef object network_array
    cdef const float* network  # its rows
    cdef Features glance_weights, weights

    cdef int choose(self, bint counted) except -1 nogil
    cdef int solve_region(self) except -1 nogil
    cdef int solve_all(self) except -1 nogil
    cdef int find_forced(self) except -1 nogil
    cdef int find_nearly_forced(self) noexcept nogil
    cdef int shortlist(self) except -1 nogil
    cdef int weigh_options(self) except -1 nogil
    cdef int run_round(self, const Round* stage) except -1 nogil

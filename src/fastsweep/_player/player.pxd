cimport cython
from libc.stdint cimport int64_t

from fastsweep._player.endgame cimport Endgame
from fastsweep._player.features cimport Features, Outcome
from fastsweep._player.survey cimport Survey
from fastsweep._solver.counter cimport Counter
from fastsweep._solver.forced cimport Forced
from fastsweep._solver.position cimport NUMBERS, Position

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
    MOST_HEATS = 4


cdef struct Option:
    int square
    double score
    Features features
    Outcome outcomes[NUMBERS]
    int outcome_count


# The best few options are looked at more closely, and sorted anew. See `Heat` in tuning.py.
cdef struct Heat:
    int finalists
    double margin, least_chance


@cython.final
cdef class Player:
    cdef Reason reason
    cdef double win_chance  # of the whole game, if the reason is ENDGAME
    cdef Option options[MOST_OPTIONS]  # those that the look-ahead weighed
    cdef int option_count

    cdef Counter counter
    cdef Position position
    cdef Survey survey
    cdef Forced forced
    cdef Endgame endgame

    cdef object tuning  # and from it:
    cdef bint takes_forced, notes_tossups
    cdef int endgame_layouts, breadth, heat_count
    cdef int64_t endgame_work
    cdef double margin
    cdef Heat heats[MOST_HEATS]
    cdef const float[:, ::1] network
    cdef Features glance_weights, weights

    cdef int choose(self, bint counted) except -1 nogil
    cdef int solve_region(self) except -1 nogil
    cdef int solve_all(self) except -1 nogil
    cdef int find_forced(self) except -1 nogil
    cdef int find_nearly_forced(self) noexcept nogil
    cdef int shortlist(self) except -1 nogil
    cdef int weigh_options(self) except -1 nogil
    cdef int run_heat(self, const Heat* heat) except -1 nogil

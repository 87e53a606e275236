from fastsweep._player.features cimport Features, Outcome
from fastsweep._player.survey cimport Survey

cdef enum:
    RIVALS = 3


# What all the levels of one search share.
cdef struct Search:
    const Features* weights
    double least_chance  # of a line of play that is worth one more click
    int rivals[RIVALS]   # the best guesses now, which may well be the best later; or NO_SQUARE


# The best click after an outcome. All is 0 if the outcome was not followed up.
cdef struct Sequel:
    double followed
    double gain  # its score, less the worth of the outcome
    Features features


cdef int follow_up(Survey survey, const Search* search, int square, const Outcome* outcomes, int n,
                   Features* features, Sequel* sequels) except -1 nogil

from fastsweep._player.features cimport Outcome
from fastsweep._player.survey cimport Survey


cdef int follow_up(Survey survey, int square, int rival, const Outcome* outcomes, int n,
                   const double* weights, double* features) except -1 nogil

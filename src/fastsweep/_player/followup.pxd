from fastsweep._player.features cimport Features, Outcome
from fastsweep._player.survey cimport Survey


cdef int follow_up(Survey survey, int square, int rival, const Outcome* outcomes, int n,
                   const Features* weights, Features* features) except -1 nogil

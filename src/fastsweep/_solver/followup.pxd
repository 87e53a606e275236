from fastsweep._solver.features cimport Outcome
from fastsweep._solver.survey cimport Survey


cdef int follow_up(Survey survey, int square, int rival, const Outcome* outcomes, int n,
                   const double* weights, double* features) except -1 nogil

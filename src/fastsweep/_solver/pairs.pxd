from fastsweep._solver.position cimport Position


cdef bint compare(Position position) except -1 nogil
cdef int deduce(Position position) except -1 nogil

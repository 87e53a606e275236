from libc.stdint cimport int8_t

from fastsweep._solver.counter cimport Counter


cdef Counter loaded(const int8_t[:, ::1] view, int mines, bint trust_flags, object budget)
cdef Counter counted(const int8_t[:, ::1] view, int mines, bint trust_flags, object budget)

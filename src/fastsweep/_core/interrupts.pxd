from libc.stdint cimport int64_t

# The work done since the last look for Ctrl-C, in steps of about a nanosecond. It starts at 0.
ctypedef int64_t Meter

cdef enum:
    # A look takes the GIL, and may have to wait milliseconds for it.
    STEPS_BETWEEN_CHECKS = 1 << 24


cdef int check_interrupt() except -1 nogil


cdef inline int poll(Meter* meter, int64_t steps) except -1 nogil:
    """Count some work, and now and then raise if the work is to end. Every long loop calls this."""
    meter[0] += steps
    if meter[0] >= STEPS_BETWEEN_CHECKS:
        meter[0] = 0
        check_interrupt()
    return 0

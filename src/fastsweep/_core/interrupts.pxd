from libc.stdint cimport int64_t

# The work done since the last check for Ctrl-C, in steps of about a nanosecond. It starts at 0.
ctypedef int64_t Meter

cdef enum:
    # A check takes the GIL, and may have to wait milliseconds for it.
    STEPS_BETWEEN_CHECKS = 1 << 24


cdef int check_interrupt() except -1 nogil


cdef inline int poll(Meter* meter, int64_t steps) except -1 nogil:
    """Add to the work done, and now and then check for Ctrl-C. Every long loop calls this."""
    meter[0] += steps
    if meter[0] >= STEPS_BETWEEN_CHECKS:
        meter[0] = 0
        check_interrupt()
    return 0

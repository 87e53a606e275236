cimport cython


# Who is in the middle of a call on an object.
cdef struct Claim:
    unsigned long thread  # NOBODY between calls
    size_t forks          # how many forks lie between that thread's process and the first one

cdef enum:
    NOBODY = 0


cdef void stake(Claim* claim) noexcept
cdef int refuse(const Claim* claim, str thing, str call) except -1


@cython.final
cdef class Turn:
    cdef str thing
    cdef object lock
    cdef Claim claim
    cdef bint untouched  # the holder sets this while it has changed nothing that can be seen
    cdef int guests      # the reads under way inside the holder's call

    cdef int take(self) except -1
    cdef int take_to_read(self) except -1
    cdef int give(self) except -1

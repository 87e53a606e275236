cimport cython
from libc.stdint cimport int8_t, uint8_t


# One byte for each square, in three planes.
cdef struct Planes:
    int8_t* seen    # the view, with OFF_BOARD all round it
    uint8_t* known  # what a square adds to the tallies of its neighbours
    uint8_t* says   # what an open square says of its unknown neighbours
    Py_ssize_t pitch


# What the passes add up.
cdef struct Findings:
    bint shows_mine    # the view is that of a lost game
    bint contradicted  # some number cannot be met
    int unknown, mines


@cython.final
cdef class Loader:
    cdef Position position
    cdef Planes planes
    cdef int start, stop  # the squares that each pass goes over
    cdef bint trust_flags
    cdef Findings found

    cdef int scan(self, const int8_t* view, bint trust_flags) except -1 nogil
    cdef int first_safe(self) noexcept nogil
    cdef int load(self) except -1 nogil
    cdef int list_numbers(self) except -1 nogil
    cdef int load_one_by_one(self) except -1 nogil
    cdef int next_marked(self, int start, uint8_t marker) noexcept nogil

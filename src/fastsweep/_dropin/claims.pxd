cimport cython
cimport numpy as cnp


cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define FS_FREE_THREADED 1
    #else
    #define FS_FREE_THREADED 0
    #endif
    """
    const bint FREE_THREADED "FS_FREE_THREADED"


cdef enum:
    # On a smaller array, handing the GIL over would cost more than the work.
    RELEASE_GIL_CELLS = 1 << 14


@cython.final
cdef class Claim:
    cdef cnp.ndarray array
    cdef unsigned long thread


cdef list claims

cdef Claim claim(cnp.ndarray array)
cdef int release(Claim held) except -1
cdef bint may_overlap(cnp.ndarray a, cnp.ndarray b) noexcept

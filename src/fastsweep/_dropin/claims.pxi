"""A list of the arrays that are being clicked, so that a second click on one can be refused.

An array has no place to hold a lock, and several arrays may share memory, so each click adds a
*claim* to this list. A click that holds the GIL from start to end needs none, unless the list has
others.
"""

cimport cython

from fastsweep._core.kernel cimport CallLock, is_from_parent, refuse, take_lock

import numpy as np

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

cdef list claims = []


@cython.final
@cython.internal
@cython.no_gc
@cython.freelist(4)
cdef class Claim:
    """One click's lock on the cells of its array. Other arrays may be views of the same cells."""

    cdef cnp.ndarray array
    cdef CallLock lock


cdef Claim claim(cnp.ndarray array):
    """Claim an array that shares no cell with another claim's. The caller has to `release` it."""
    cdef Claim held = Claim.__new__(Claim), other
    cdef list near = None
    held.array = array
    take_lock(&held.lock)
    # `shares_memory` lets other threads run, so the claim is listed first, for them to see.
    with cython.critical_section(claims):
        for other in claims:
            # A forked child has its own copy of the board, and not the thread that was clicking it.
            if may_overlap(array, other.array) and not is_from_parent(&other.lock):
                near = [other] if near is None else near + [other]
        claims.append(held)
    try:
        for other in near or ():
            if np.shares_memory(array, other.array):
                refuse(&other.lock, "board", "click")
    except BaseException:
        release(held)
        raise
    return held


cdef int release(Claim held) except -1:
    claims.remove(held)
    return 0


cdef bint may_overlap(cnp.ndarray a, cnp.ndarray b) noexcept:
    """A quick test: False if one array ends before the other begins."""
    return bound(a, -1) < bound(b, 1) and bound(b, -1) < bound(a, 1)


cdef inline size_t bound(cnp.ndarray array, int direction) noexcept:
    """The address where an array's memory begins (-1) or ends (1)."""
    cdef size_t address = <size_t>array.data + (cnp.PyArray_ITEMSIZE(array) if direction > 0 else 0)
    cdef int axis
    for axis in range(array.ndim):
        if (array.strides[axis] > 0) == (direction > 0):
            address += array.strides[axis] * (array.shape[axis] - 1)
    return address

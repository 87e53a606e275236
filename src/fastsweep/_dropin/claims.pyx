"""The arrays that clicks are working on, so that a second click on one of them can be refused.

A click that holds the GIL from start to end needs no claim, unless another click has one.
"""

cimport cython

import os

import numpy as np


cdef extern from "pythread.h":
    unsigned long this_thread "PyThread_get_thread_ident"()


cnp.import_array()

claims = []


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Claim:
    """One click's hold on its array."""


cdef Claim claim(cnp.ndarray array):
    """Claim an array that shares no cell with another claim's. The caller has to `release` it."""
    cdef Claim held = Claim.__new__(Claim), other
    cdef list near = None
    held.array, held.thread = array, this_thread()
    # `shares_memory` lets other threads run, so the claim is listed first, for them to see.
    with cython.critical_section(claims):
        for other in claims:
            if may_overlap(array, other.array):
                near = [other] if near is None else near + [other]
        claims.append(held)
    try:
        for other in near or ():
            if np.shares_memory(array, other.array):
                raise refusal(other)
    except BaseException:
        release(held)
        raise
    return held


cdef int release(Claim held) except -1:
    claims.remove(held)
    return 0


cdef object refusal(Claim other):
    if other.thread != this_thread():
        return RuntimeError("another thread is revealing this board; give each its own")
    return RuntimeError(
        "this click interrupts another on the same board, as a signal handler's would; "
        "wait until that one has returned"
    )


def forget_other_threads():
    """A forked child has only the thread that forked it."""
    claims[:] = [held for held in claims if (<Claim>held).thread == this_thread()]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_other_threads)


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

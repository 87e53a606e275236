"""Ends long work early: at Ctrl-C, or at another thread's request.

Only the main thread sees Ctrl-C. It passes that on by setting the `Stop` that the others run under.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from contextvars import ContextVar

cdef object current_stop = ContextVar("current_stop", default=None)


class Stopped(Exception):
    """The work was ended by its `Stop`."""


@cython.final
cdef class Stop:
    """A request to cancel. Once `set`, a kernel called through `run` raises Stopped at its next
    check for Ctrl-C."""

    cdef readonly bint is_set

    def set(self):
        self.is_set = True

    def run(self, function, /, *arguments):
        token = current_stop.set(self)
        try:
            check_interrupt()
            return function(*arguments)
        finally:
            current_stop.reset(token)


cdef int check_interrupt() except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        stop = current_stop.get()
        if stop is not None and (<Stop>stop).is_set:
            raise Stopped("the work was told to stop")
    return 0

"""One call at a time on a game or a batch, and an error for a call that would wait for ever.

Two callers must never wait. A signal handler runs on top of the very call that it would wait for.
And a forked child has only the thread that forked, so nothing there ends another thread's call.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from fastsweep._core.runtime cimport ensure

import os
from threading import Lock


cdef extern from "pythread.h":
    unsigned long this_thread "PyThread_get_thread_ident"()


cdef object PATIENCE = 0.1  # seconds between looks for Ctrl-C, which on Windows ends no wait
cdef size_t forks = 0


def count_fork():
    global forks
    forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=count_fork)


cdef void stake(Claim* claim) noexcept:
    ensure(claim.thread == NOBODY)
    claim.thread, claim.forks = this_thread(), forks


cdef int refuse(const Claim* claim, str thing, str call) except -1:
    """Raise the error that says who has the claim."""
    if claim.forks != forks:
        cause = "as it was when this process forked; fork between calls, or make a new one"
    elif claim.thread == this_thread():
        cause = "which a signal handler has broken into; have the handler set a flag instead"
    else:
        cause = "on another thread; give each thread a copy"
    raise RuntimeError(f"this {thing} is in the middle of a {call}, {cause}")


@cython.final
cdef class Turn:
    """A lock that threads wait for. `thing` names what it guards, for errors."""

    def __cinit__(self, str thing):
        self.thing, self.lock, self.claim = thing, Lock(), Claim(NOBODY, forks)

    cdef int take(self) except -1:
        cdef bint taken = False
        while not taken:
            with cython.critical_section(self):
                if self.claim.thread == NOBODY and self.claim.forks != forks:
                    # A thread of the parent may have had the lock, and not yet the claim.
                    self.lock, self.claim.forks = Lock(), forks
                if self.claim.thread == this_thread() or self.claim.forks != forks:
                    refuse(&self.claim, self.thing, "call")
                lock = self.lock
            taken = lock.acquire(False) or lock.acquire(True, PATIENCE)
            if not taken:
                PyErr_CheckSignals()
        with cython.critical_section(self):
            stake(&self.claim)
        return 0

    cdef int take_to_read(self) except -1:
        """`take`, but a signal handler may look at what the call under it has not yet changed."""
        with cython.critical_section(self):
            if self.claim.thread == this_thread() and self.claim.forks == forks and self.untouched:
                self.guests += 1
                return 0
        return self.take()

    cdef int give(self) except -1:
        with cython.critical_section(self):
            ensure(self.claim.thread == this_thread())
            if self.guests:
                self.guests -= 1
                return 0
            self.claim.thread, self.untouched, lock = NOBODY, False, self.lock
        lock.release()
        return 0

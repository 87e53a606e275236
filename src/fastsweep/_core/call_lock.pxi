"""Allows one call at a time on a board, a game or a batch.

A second call gets a RuntimeError that says who holds the lock. If the lock has a queue, as a
batch's does, another thread waits instead. Two callers get the error even then, since they would
deadlock: a signal handler, which runs on the holder's own thread, and a forked child, in which the
holder's thread does not exist.

Use a lock only within a critical section of the object that it guards.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport NOWAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock

from fastsweep._core.runtime cimport ensure

import os

cdef extern from "pythread.h":
    unsigned long this_thread "PyThread_get_thread_ident"()
    bint acquire_within "PyThread_acquire_lock_timed"(
        PyThread_type_lock lock, long long microseconds, bint interruptible
    ) nogil

cdef enum:
    WAIT_MICROSECONDS = 100_000  # between checks for Ctrl-C, which does not end a wait

cdef size_t forks = 0  # how many forks lie between this process and the one that imported us


def count_fork():
    global forks
    forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=count_fork)


cdef void take_lock(CallLock* lock) noexcept:
    ensure(lock.thread == NOBODY)
    lock.thread, lock.forks = this_thread(), forks


cdef bint is_from_parent(const CallLock* lock) noexcept:
    """Whether the lock was last taken before this process was forked."""
    return lock.forks != forks


cdef int refuse(const CallLock* lock, str owner, str call) except -1:
    """Raise the error that says who holds the lock."""
    if is_from_parent(lock):
        cause = "as it was when this process forked; fork between calls, or make a new one"
    elif lock.thread == this_thread():
        cause = "which a signal handler has broken into; have the handler set a flag instead"
    else:
        cause = "on another thread; give each thread a copy"
    raise RuntimeError(f"this {owner} is in the middle of a {call}, {cause}")


cdef int add_queue(CallLock* lock) except -1:
    """Let threads wait for this lock. Its owner frees `queue`."""
    cdef PyThread_type_lock queue = PyThread_allocate_lock()
    if not queue:
        raise MemoryError("cannot allocate a lock")
    lock.queue, lock.forks = queue, forks
    return 0


cdef int wait_for_lock(CallLock* lock, str owner, bint to_read) except -1:
    """Take a lock that has a queue. A signal handler that only wants `to_read` is let in during the
    holder's call, as long as the holder has changed nothing yet."""
    cdef bint taken = False
    if to_read and lock.untouched and lock.thread == this_thread() and not is_from_parent(lock):
        lock.readers += 1
        return 0
    while not taken:
        if lock.thread == NOBODY and is_from_parent(lock):
            add_queue(lock)  # a thread that exists only in the parent may hold the old queue
        if lock.thread == this_thread() or is_from_parent(lock):
            refuse(lock, owner, "call")
        taken = PyThread_acquire_lock(lock.queue, NOWAIT_LOCK)
        if not taken:
            with nogil:
                taken = acquire_within(lock.queue, WAIT_MICROSECONDS, False)
        if not taken:
            PyErr_CheckSignals()
    take_lock(lock)
    return 0

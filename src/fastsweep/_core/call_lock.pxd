from cpython.pythread cimport PyThread_release_lock, PyThread_type_lock

cdef enum:
    NOBODY = 0

# Records which thread is in the middle of a call on an object. A zeroed struct is an unlocked lock
# with no queue.
cdef struct CallLock:
    unsigned long thread       # NOBODY between calls
    size_t forks               # the value of the global `forks` when the lock was taken
    PyThread_type_lock queue   # if set, other threads wait on it instead of getting an error
    bint untouched             # set by the holder while it has made no visible change
    int readers                # reads by signal handlers, nested inside the holder's call

cdef void take_lock(CallLock* lock) noexcept
cdef bint is_from_parent(const CallLock* lock) noexcept
cdef int refuse(const CallLock* lock, str owner, str call) except -1
cdef int add_queue(CallLock* lock) except -1
cdef int wait_for_lock(CallLock* lock, str owner, bint to_read) except -1


cdef inline void release_lock(CallLock* lock) noexcept:
    if lock.readers:
        lock.readers -= 1
        return
    lock.thread, lock.untouched = NOBODY, False
    if lock.queue:
        PyThread_release_lock(lock.queue)

from cpython.pythread cimport PyThread_release_lock, PyThread_type_lock

cdef enum:
    NOBODY = 0

# Who is in the middle of a call on an object. All zeros is a free lock that refuses other threads.
cdef struct CallLock:
    unsigned long thread       # NOBODY between calls
    size_t forks               # how many forks lie between that thread's process and the first one
    PyThread_type_lock queue   # if this is set, other threads wait on it and are not refused
    bint untouched             # the holder sets this while it has changed nothing that can be seen
    int readers                # the reads under way inside the holder's call

cdef void take_lock(CallLock* lock) noexcept
cdef bint is_from_parent(const CallLock* lock) noexcept
cdef int refuse(const CallLock* lock, str thing, str call) except -1
cdef int add_queue(CallLock* lock) except -1
cdef int wait_for_lock(CallLock* lock, str thing, bint to_read) except -1


cdef inline void release_lock(CallLock* lock) noexcept:
    if lock.readers:
        lock.readers -= 1
        return
    lock.thread, lock.untouched = NOBODY, False
    if lock.queue:
        PyThread_release_lock(lock.queue)

# A small pool of reusable objects, which can be taken and put back without the GIL.
#
# A slot owns a reference, or is NULL. It only ever changes by an atomic `exchange`, so there is no
# lock to wait for, or to be left locked in a forked child.

from cpython.ref cimport Py_DECREF, Py_INCREF

from fastsweep._core.kernel cimport exchange

cdef enum:
    POOL_SIZE = 8

cdef struct Pool:
    void* slots[POOL_SIZE]


cdef inline void* take_from(Pool* pool) noexcept nogil:
    """A reference to an object that nobody else is using, or NULL."""
    cdef void* pooled = NULL
    cdef int i
    for i in range(POOL_SIZE):
        pooled = exchange(pool.slots + i, NULL)
        if pooled:
            break
    return pooled


cdef inline void put_into(Pool* pool, void* reference) noexcept nogil:
    """Steal a reference into the first slot. The others move along; a full pool drops its last."""
    cdef int i
    for i in range(POOL_SIZE):
        reference = exchange(pool.slots + i, reference)
        if not reference:
            return
    drop(reference)


cdef inline void drop(void* reference) noexcept nogil:
    with gil:
        Py_DECREF(<object>reference)


cdef inline void* new_reference(object it) noexcept:
    Py_INCREF(it)
    return <void*>it


cdef inline object from_reference(void* reference):
    """Turn an owned reference back into an ordinary object, without changing its count."""
    it = <object>reference
    Py_DECREF(it)
    return it

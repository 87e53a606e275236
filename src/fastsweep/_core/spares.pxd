# A few objects that wait to be used again, and can be taken and put back without the GIL.
#
# A slot owns a reference, or is NULL. It only ever changes by `exchange`, so there is no lock to
# wait for, or to be left locked in a forked child.

from cpython.ref cimport Py_DECREF, Py_INCREF

from fastsweep._core.simd cimport exchange

cdef enum:
    MOST_SPARES = 8


cdef struct Spares:
    void* slots[MOST_SPARES]


cdef inline void* take_from(Spares* spares) noexcept nogil:
    """A reference to an object that nobody else is using, or NULL."""
    cdef void* spare = NULL
    cdef int i
    for i in range(MOST_SPARES):
        spare = exchange(spares.slots + i, NULL)
        if spare:
            break
    return spare


cdef inline void put_into(Spares* spares, void* reference) noexcept nogil:
    """Take over a reference. It goes first and pushes the others along, and the last falls out."""
    cdef int i
    for i in range(MOST_SPARES):
        reference = exchange(spares.slots + i, reference)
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
    """The object, which takes the reference over."""
    it = <object>reference
    Py_DECREF(it)
    return it

"""A binary heap of integers, which gives up its least first. Its owner frees `buffer.data`."""

from libc.stdint cimport int64_t

from fastsweep._core.runtime cimport Buffer, ensure, room

cdef struct Heap:
    Buffer buffer
    Py_ssize_t count


cdef inline int push(Heap* heap, int64_t key) except -1 nogil:
    cdef int64_t* keys = <int64_t*>room(&heap.buffer, heap.count + 1, sizeof(int64_t))
    cdef Py_ssize_t at = heap.count
    heap.count += 1
    while at and key < keys[(at - 1) // 2]:
        keys[at] = keys[(at - 1) // 2]
        at = (at - 1) // 2
    keys[at] = key
    return 0


cdef inline int64_t pop(Heap* heap) noexcept nogil:
    ensure(heap.count > 0)
    heap.count -= 1
    cdef int64_t* keys = <int64_t*>heap.buffer.data
    cdef int64_t least = keys[0], last = keys[heap.count]
    cdef Py_ssize_t at = 0, child = 1
    while child < heap.count:
        child += keys[child + 1] < keys[child]
        if last <= keys[child]:
            break
        keys[at] = keys[child]
        at, child = child, 2 * child + 1
    keys[at] = last
    return least

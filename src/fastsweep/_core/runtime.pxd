# What a kernel that runs without the GIL still needs from Python: memory errors and Ctrl-C.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport calloc, realloc


cdef inline int check_signals() except -1 nogil:
    """Raise KeyboardInterrupt if Ctrl-C was pressed. It takes the GIL, so call it seldom."""
    with gil:
        return PyErr_CheckSignals()


cdef inline void* allocated(void* block, size_t count, size_t item) except NULL nogil:
    if block == NULL:
        with gil:
            raise MemoryError(f"cannot allocate {<object>count * <object>item:,} bytes")
    return block


cdef inline void* zeroed(size_t count, size_t item) except NULL nogil:
    """A new block of zeros. The system maps its pages only when they are first touched."""
    return allocated(calloc(count or 1, item), count, item)


cdef inline void* resized(void* block, size_t count, size_t item) except NULL nogil:
    """`block` with room for `count` items. On failure `block` is still the caller's."""
    if count > <size_t>-1 // item:
        return allocated(NULL, count, item)
    return allocated(realloc(block, (count or 1) * item), count, item)


# A block that grows on demand and is reused. Its owner frees `data`.
cdef struct Buffer:
    void* data
    size_t size


cdef inline void* room(Buffer* buffer, size_t count, size_t item) except NULL nogil:
    """The buffer's block, with its contents, and with room for more than `count` items."""
    if count >= buffer.size // item:
        count += count // 2 + 16
        buffer.data = resized(buffer.data, count, item)
        buffer.size = count * item
    return buffer.data

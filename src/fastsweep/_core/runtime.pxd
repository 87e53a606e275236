# Memory and assertions, for kernels that run without the GIL.

from libc.stdlib cimport calloc, realloc

cdef extern from "checked.h" nogil:
    const bint CHECKED "FS_CHECKED"
    # The checked build aborts here unless the condition holds. Any other does not evaluate it.
    void ensure "FS_ENSURE"(bint condition)
    # Tell AddressSanitizer that the usable length of a block goes from `before` to `size` bytes.
    void fence "fs_fence"(void* block, size_t before, size_t size)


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
    size_t in_use  # kept by the checked build alone


cdef inline void* room(Buffer* buffer, size_t count, size_t item) except NULL nogil:
    """Grow the buffer to hold `count` items, keeping its contents, and return its memory.

    It allocates half as much again as is asked for. In the checked build, touching that surplus is
    an error.
    """
    cdef size_t spacious = count + count // 2 + 16
    if count >= buffer.size // item:
        buffer.data = resized(buffer.data, spacious, item)
        buffer.size = buffer.in_use = spacious * item
    if CHECKED:
        fence(buffer.data, buffer.in_use, count * item)
        buffer.in_use = count * item
    return buffer.data

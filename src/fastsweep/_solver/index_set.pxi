"""A set of small integers that finds its next member in a few steps, however far off that is.
It is a tree of words: a bit of one level says that a word of the level below is not empty.
"""

from libc.stdlib cimport free

from fastsweep._core.bits cimport bit, lowest, word
from fastsweep._core.runtime cimport ensure, zeroed

cdef inline int make_set(IndexSet* it, int most) except -1 nogil:
    """Turn zeroed memory into an empty set, for the integers from 0 to `most`."""
    while True:
        most = most // 64 + 1
        it.levels[it.depth] = <word*>zeroed(most, sizeof(word))
        it.depth += 1
        if most == 1:
            return 0


cdef inline void free_set(IndexSet* it) noexcept nogil:
    cdef int level
    for level in range(it.depth):
        free(it.levels[level])


cdef inline void add_index(IndexSet* it, unsigned int index) noexcept nogil:
    cdef int level
    for level in range(it.depth):
        it.levels[level][index // 64] |= bit(index % 64)
        index //= 64


cdef inline int take_next(IndexSet* it, unsigned int index) noexcept nogil:
    """Remove and return the least member from `index` on, or return NO_INDEX."""
    cdef int level = 0, found
    cdef word rest = it.levels[0][index // 64] >> index % 64
    while not rest:
        level += 1
        if level == it.depth:
            return NO_INDEX
        index = index // 64 + 1
        rest = it.levels[level][index // 64] >> index % 64
    index += lowest(rest)
    while level:
        level -= 1
        ensure(it.levels[level][index] != 0)
        index = 64 * index + lowest(it.levels[level][index])
    found = index
    for level in range(it.depth):
        it.levels[level][index // 64] ^= bit(index % 64)
        if it.levels[level][index // 64]:
            break
        index //= 64
    return found

"""The first of the highest scores in an array of bytes that keeps changing.

The array is cut into blocks, and a classic board is a single one, which vectors search in a few
dozen steps. Above the blocks is a binary tree of bounds: no score under a node is higher than it.
A score that falls leaves the bounds true, so only a rise has to be reported. A search follows the
highest bound down, and starts again if the block turns out to hold less.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memchr, memset

from fastsweep._core.runtime cimport ensure

cdef enum:
    BLOCK = 1024
    GRAIN = 64     # whole vectors in each quarter of a block
    UNKNOWN = 255  # above every score

cdef struct Ranking:
    uint8_t* scores
    size_t count     # a multiple of GRAIN
    uint8_t* bounds  # Node 1 is the root, and node n is over 2n and 2n + 1. Node 0 stays UNKNOWN.
    size_t leaves    # the node of the first block; there are twice as many nodes


cdef inline size_t leaves_for(size_t count) noexcept nogil:
    cdef size_t leaves = 1
    while leaves * BLOCK < count:
        leaves *= 2
    return leaves


cdef inline void forget_bounds(const Ranking* ranking) noexcept nogil:
    memset(ranking.bounds, UNKNOWN, 2 * ranking.leaves)


cdef inline void report_rise(const Ranking* ranking, size_t i) noexcept nogil:
    cdef size_t node = ranking.leaves + i // BLOCK
    ensure(i < ranking.count)
    while ranking.bounds[node] != UNKNOWN:
        ranking.bounds[node] = UNKNOWN
        node //= 2


cdef inline Py_ssize_t first_highest(const Ranking* ranking, uint8_t least) noexcept nogil:
    """The place of the first of the highest scores, or -1 if they are below `least`."""
    cdef uint8_t* bounds = ranking.bounds
    cdef size_t node, start, count
    cdef uint8_t top
    while bounds[1] >= least:
        node = 1
        while node < ranking.leaves:
            node = 2 * node + (bounds[2 * node] < bounds[node])
        start = min((node - ranking.leaves) * BLOCK, ranking.count)
        count = min(<size_t>BLOCK, ranking.count - start)
        top = highest(ranking.scores + start, count)
        ensure(top <= bounds[node])
        if top >= least and (top == bounds[node] or ranking.leaves == 1):
            return <uint8_t*>memchr(ranking.scores + start, top, count) - ranking.scores
        bounds[node] = top
        while node > 1:
            node //= 2
            bounds[node] = max(bounds[2 * node], bounds[2 * node + 1])
    return -1


cdef inline uint8_t highest(const uint8_t* scores, size_t count) noexcept nogil:
    """Four quarters side by side, so that no step waits for the one before."""
    cdef uint8_t top = 0
    cdef size_t i, part = count // 4
    for i in range(part):
        top = max(top, max(max(scores[i], scores[i + part]),
                           max(scores[i + 2 * part], scores[i + 3 * part])))
    return top

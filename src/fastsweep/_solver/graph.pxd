cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.bits cimport word
from fastsweep._core.runtime cimport Buffer
from fastsweep._solver.frontier cimport Box, Frontier

# How a count ended.
cdef enum:
    COUNTED = 0
    IMPOSSIBLE = 1
    TOO_HARD = 2


# Partial layouts that agree on what the unfinished numbers still need. The counter keeps one
# weight for each total of mines from `least` to `most`, from index `at` of its table on.
cdef struct State:
    int32_t least, most
    int64_t at


cdef struct Edge:
    int32_t source, target
    int32_t mines  # put into the box


# One box. Its edges lead from the states of one layer to those of the next, which follow them.
cdef struct Step:
    int32_t first_edge, last_edge      # `last` is one past the end
    int32_t first_source, first_target, last_target
    int64_t work                       # of a pass over its edges


@cython.final
cdef class Graph:
    cdef State* states
    cdef Edge* edges
    cdef Step* steps           # in the frontier's order
    cdef int32_t outcomes[9]   # the probe's component ends here if it has so many mines, or -1
    cdef int probe_component
    cdef int64_t weight_count, widest_layer  # in weights
    cdef int64_t bytes, work   # what counting this graph takes
    cdef int contradiction     # the square at which no partial layout was left

    cdef Frontier frontier
    cdef int64_t budget
    cdef int weight_size
    cdef int state_count, edge_count
    cdef int key_words
    cdef word* keys            # of the last layer's states
    cdef word* changes         # two keys: what a box adds, and what each mine in it takes away
    cdef int32_t* free_slots
    cdef int free_count
    cdef int64_t* table        # a hash table of serial numbers of states
    cdef int64_t table_size, serial
    cdef Buffer buffers[7]

    cdef int build(self, int64_t budget, int weight_size) except -1 nogil
    cdef int begin_component(self) except -1 nogil
    cdef int add_box(self, const Box* box, Step* step, int first_source) except -1 nogil
    cdef int64_t make_room(self, int64_t edges) except -1 nogil
    cdef void finish_layer(self, const Step* step) noexcept nogil
    cdef void find_outcomes(self, const Step* step, int component) noexcept nogil

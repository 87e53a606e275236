cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.bits cimport word
from fastsweep._core.runtime cimport Buffer

# How a count ended.
cdef enum:
    COUNTED
    IMPOSSIBLE
    TOO_HARD


# Partial layouts that agree on what the unfinished numbers still need. The counter keeps one
# weight for each total of mines from `least` to `most`, from index `at` of `Counter.forward` on.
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


# The hash table of keys.pxi. It holds one layer of keys at a time. Each key ever added has a serial
# number, and those from before the layer's `first` count as empty, so it never has to be wiped.
cdef struct KeyTable:
    int64_t* serials
    int64_t size, mask
    int64_t first
    int count  # of the layer's keys

# The numbers round the box that is being added.
cdef struct Demands:
    int count
    int slots[8]
    int spare[8]  # how many mines each can still get from later boxes


@cython.final
cdef class Graph:
    cdef State* states
    cdef Edge* edges
    cdef Step* steps                         # in the frontier's order
    cdef int32_t outcomes[NUMBERS]           # the last state of the probe's component, by outcome
    cdef int probe_component                 # this and each outcome are NONE where there is none
    cdef int64_t weight_count, widest_layer  # in weights
    cdef int64_t bytes, work                 # what counting this graph takes
    cdef int contradiction                   # the square at which no partial layout was left

    # A mask for the mines of an edge. With no total it is 0, since they need not be added up: then
    # `least` and `most` stay 0, and each state has one weight.
    cdef int counted

    cdef Frontier frontier
    cdef int64_t budget
    cdef int weight_size
    cdef int state_count, edge_count
    cdef int key_words
    cdef word* begun     # what the current box adds to a key: the needs of the numbers it begins
    cdef word* one_mine  # and what each mine in it takes away
    cdef int32_t* free_slots
    cdef int free_count
    cdef KeyTable table
    cdef Buffer source_keys, target_keys
    cdef Buffer state_buffer, edge_buffer, step_buffer, change_buffer, slot_buffer

    cdef int build(self, int64_t budget, int weight_size) except -1 nogil
    cdef int begin_component(self) except -1 nogil
    cdef int add_box(self, const Box* box, Step* step, int first_source) except -1 nogil
    cdef void take_slots(self, const Box* box, Demands* demands) noexcept nogil
    cdef bint make_room(self, int64_t edges) except -1 nogil
    cdef void add_edges(self, const Demands* demands, int size, int first_source, int last_source,
                        int words) noexcept nogil
    cdef void finish_layer(self, const Step* step) noexcept nogil
    cdef void find_outcomes(self, const Step* step, int component) noexcept nogil

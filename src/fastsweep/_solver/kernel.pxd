from libc.stdint cimport uint8_t

from fastsweep._core.rng cimport Rng

include "position.pxd"
include "loader.pxd"
include "frontier.pxd"
include "graph.pxd"
include "counter.pxd"
include "forced.pxd"
include "workspace.pxd"

# pairs.pxi
cdef bint compare(Position position) except -1 nogil
cdef int deduce(Position position) except -1 nogil

# groups.pxi
cdef enum:
    MOST_FREE_TWINS = 16

cdef bint is_twin_box(Position position, const Box* box) noexcept nogil
cdef int list_free_twins(Counter counter, int32_t* free) noexcept nogil
cdef tuple cell_tuple(Position position, int square)

# sampler.pxi
cdef int draw_sample(Counter counter, Rng* rng, uint8_t* layout) except -1 nogil

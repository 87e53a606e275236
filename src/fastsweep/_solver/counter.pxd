cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.runtime cimport Buffer
from fastsweep._solver.weight cimport Wide

cdef enum:
    DEFAULT_BUDGET = 1 << 30


# A node of the tree that combines components: one component, or two nodes together. From index `at`
# of `Counter.tree` on, it has a weight for each total of mines from `least` to `most`: first the
# ways to fill its own cells, and then the ways to fill all the others.
cdef struct Node:
    int32_t least, most
    int64_t at
    int32_t left, right  # nodes; for a component, its last state and NONE


@cython.final
cdef class Counter:
    cdef Position position
    cdef Frontier frontier
    cdef Graph graph
    cdef int64_t budget

    # The results of a count. Those for the frontier are in its boxes.
    cdef Wide layouts
    cdef int free_cells  # unknown cells that touch no number
    cdef double free_risk
    cdef int free_least, free_most  # the mines among them

    # With no total: the chance of k mines among n cells, and how small one cell can make a weight.
    cdef double chances[NUMBERS][NUMBERS]
    cdef int64_t bits_a_cell

    cdef bint wide
    cdef int mines
    cdef Node* nodes
    cdef int node_count
    cdef Buffer forward, backward, tree, node_buffer
    cdef Buffer sampling  # for sampler.pxi

    cdef int count(self) except -1 nogil
    cdef int count_layouts(self) except -1 nogil
    cdef int prepare(self, int probe) except -1 nogil
    cdef void tabulate_chances(self) noexcept nogil
    cdef int weigh(self, int outcome) except -1 nogil
    cdef int total(self, int outcome) except -1 nogil
    cdef bint mark_certain(self) except -1 nogil
    cdef int require(self, int status) except -1
    cdef object impossible(self)


cdef const double* binomials(int n) noexcept nogil


cdef inline double risk_at(Counter counter, int square) noexcept nogil:
    """The chance of a mine on a square that was unknown at the last count."""
    cdef Box* box = box_at(counter.frontier, square)
    return box.risk if box else counter.free_risk

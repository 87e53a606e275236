cimport cython
from libc.stdint cimport int32_t, int64_t

from fastsweep._core.runtime cimport Buffer

cdef enum:
    NONE = -1        # in place of an index
    ROOT = 0         # of the tree of branches
    PROBE_MINES = 8  # the probe's need at the start; unlike a number's, it may stay above 0


# An open number: the boxes round it hold `mines` mines on `cells` cells.
cdef struct Constraint:
    int32_t square
    int mines, cells
    int box_count
    int32_t boxes[8]
    int cells_left, slot  # scratch, for whoever walks the boxes


# Unknown cells that touch the same numbers, and so differ in nothing that is known.
cdef struct Box:
    int size, constraint_count
    int32_t squares[8]
    int32_t constraints[8]
    bint placed
    # The counter's results.
    double risk  # the chance that any one of its cells is a mine
    int counts   # bit k: it holds k mines in some layout


# A node of the tree that sorts cells into boxes: the cell's constraints are those on its path.
cdef struct Branch:
    int32_t parent, constraint
    int32_t child_constraint, child
    int32_t box


@cython.final
cdef class Frontier:
    cdef Constraint* constraints
    cdef Box* boxes
    cdef int32_t* order   # the boxes, component by component, in the order to count them
    cdef int32_t* starts  # where each component begins in `order`, and where the last ends
    cdef int constraint_count, box_count, component_count
    cdef int cell_count   # in all boxes
    cdef int probe        # the constraint whose number is undecided (`Counter.prepare`), or NONE
    cdef int width        # the most constraints that are begun and unfinished at one time

    cdef Position position
    cdef int32_t* branch_of  # by square; ROOT for a square in no box
    cdef int32_t* cells
    cdef Branch* branches
    cdef int32_t* waiting
    cdef Buffer constraint_buffer, box_buffer, order_buffer, start_buffer
    cdef Buffer cell_buffer, branch_buffer, waiting_buffer, sort_buffer

    cdef int build(self, int probe) except -1 nogil
    cdef int add_constraint(self, int square, int mines) except -1 nogil
    cdef int make_boxes(self) except -1 nogil
    cdef void begin_box(self, int branch) noexcept nogil
    cdef int order_component(self, int first, int placed) except -1 nogil
    cdef int choose_order(self, int start, int stop) except -1 nogil
    cdef double cost(self, const int32_t* order, int n, int* width) except -1 nogil
    cdef void sort_boxes(self, const int32_t* order, int n, bint by_column,
                         int64_t* keys) noexcept nogil


cdef inline Box* box_at(Frontier frontier, int square) noexcept nogil:
    """The box that holds a square, or NULL."""
    cdef int branch = frontier.branch_of[square]
    return frontier.boxes + frontier.branches[branch].box if branch != ROOT else NULL

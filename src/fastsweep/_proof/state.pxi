"""All that the search for a proof knows: the steps so far, and when each square was settled."""

cimport cython
from libc.stdint cimport int32_t, int64_t, int8_t, uint8_t
from libc.stdlib cimport free

from fastsweep._core.runtime cimport Buffer, resized, zeroed
from fastsweep._solver.kernel cimport Counter, Fact, Position, Workspace

# The *time* of a square is the index of the step that settles it. Steps count from 1.
cdef enum:
    GIVEN = 0
    NEVER = (1 << 30) - 1


# Squares in a list that grows.
cdef struct Squares:
    int32_t* at
    int count
    Buffer buffer


# How many of some unknown cells are mines, and how many are safe.
cdef struct Tally:
    int mines, safes

cdef struct Step:
    int32_t first_number, numbers  # in `Prover.numbers`
    int32_t first_cell, cells      # in `Prover.trail`: those that it settled when it was taken
    bint counts                    # it uses the mine count
    Tally left                     # of the whole board, before it
    int32_t cost                   # about the size of a proof that ends in it
    # For pruning.
    int32_t held  # the squares that have its time now
    bint kept
    int vital     # bit `fact`: it needs every far cell of that fact; see `can_drop`


# A link in the list of the kept steps that use one number, or the mine count.
cdef struct Use:
    int32_t step, next


@cython.final
@cython.internal
cdef class Prover:
    cdef Position position  # its `state`s are the truth, as far as that is certain
    cdef Counter counter
    cdef bint counted       # the view was within the budget, so some layout is known to fit
    cdef bint has_total     # or else no step may use the mine count
    cdef const int8_t* seen
    cdef int target   # the square to prove, or NO_SQUARE for any safe one
    cdef int reached  # the square that is proved, once one is

    cdef int32_t* stamps  # by square: twice its time, and 1 more for a mine
    cdef uint8_t* marks   # by square
    cdef Step* steps
    cdef int now          # the index of the next step
    cdef Tally left       # of the whole board, now
    cdef Squares numbers, trail
    cdef Buffer step_buffer
    cdef Heap heap

    # What the last trial found: a Fact for each cell beside its numbers, and one for all others.
    cdef Squares beside
    cdef uint8_t* verdicts
    cdef Fact elsewhere

    cdef Squares pool, chosen, candidates  # for hard steps
    cdef int trials_left
    cdef int64_t last_work

    cdef int32_t* first_use  # for pruning; by square, and at NO_SQUARE for the mine count
    cdef Use* uses
    cdef int use_count
    cdef Buffer use_buffer
    cdef Squares changes     # pairs of a square and its earlier time

    def __cinit__(self, Workspace workspace):
        self.position, self.counter = workspace.position, workspace.counter
        self.seen = workspace.loader.planes.seen
        self.stamps = <int32_t*>zeroed(self.position.area, sizeof(int32_t))
        self.marks = <uint8_t*>zeroed(self.position.area, 1)
        self.verdicts = <uint8_t*>resized(NULL, self.position.area, 1)
        self.now, self.trials_left = GIVEN + 1, TRIALS

    def __dealloc__(self):
        free(self.stamps)
        free(self.marks)
        free(self.verdicts)
        free(self.first_use)
        free(self.numbers.buffer.data)
        free(self.trail.buffer.data)
        free(self.step_buffer.data)
        free(self.heap.buffer.data)
        free(self.beside.buffer.data)
        free(self.pool.buffer.data)
        free(self.chosen.buffer.data)
        free(self.candidates.buffer.data)
        free(self.use_buffer.data)
        free(self.changes.buffer.data)

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport abs

from fastsweep._core.bits cimport word
from fastsweep._core.interrupts cimport Meter

cdef enum:
    MAX_CELLS = 1 << 26
    BORDER = 2

    # What is known of a square.
    UNKNOWN = 0
    SAFE = 1  # and not open yet
    MINE = 2
    OPEN = 3
    OUTSIDE = 4

    # Added to both tallies of a square until it is open, so that neither comes to 0.
    UNOPENED = 32


cdef struct Square:
    uint8_t around  # bit d: the neighbour in direction d is UNKNOWN
    int8_t mines    # of an open square: the mines among those neighbours
    int8_t safes    # and the safe cells among them
    uint8_t state


@cython.final
cdef class Position:
    cdef int rows, cols, total_mines
    cdef int pitch, area     # of the board with its border
    cdef int steps[8]        # to each neighbour; direction 7 - d is the opposite of d
    cdef Square* squares
    cdef int unknown, mines  # the UNKNOWN squares, and the mines among them
    cdef int32_t* trail      # the squares marked so far, in order
    cdef int marked
    cdef int contradiction   # a square whose number cannot be met, or 0
    cdef word* numbers       # a bit for each square; set at least where `is_constraint` holds
    cdef int32_t* settled    # open squares whose unknown neighbours are all safe or all mines
    cdef int settled_count
    cdef uint8_t* compared   # each square's `around` when it was last compared with those near it
    cdef Meter meter         # for all that works on this position

    cdef void reset(self) noexcept nogil
    cdef void load(self, const int8_t* view, bint trust_flags) noexcept nogil
    cdef void mark(self, int square, int state) noexcept nogil
    cdef void show(self, int square, int number) noexcept nogil
    cdef void hide(self, int square, int number) noexcept nogil
    cdef void undo(self, int marked) noexcept nogil
    cdef void retract(self, int square) noexcept nogil
    cdef void unmark(self, int square) noexcept nogil
    cdef void adjust(self, int square, int change) noexcept nogil
    cdef int next_constraint(self, int after) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef bint compare(self) noexcept nogil
    cdef void deduce(self) noexcept nogil
    cdef void compare_pair(self, int square, int dr, int dc) noexcept nogil
    cdef void mark_frame(self, int centre, word cells, int state) noexcept nogil


cdef inline int square_at(Position position, int row, int col) noexcept nogil:
    return (row + BORDER) * position.pitch + col + BORDER


cdef inline int row_of(Position position, int square) noexcept nogil:
    return square // position.pitch - BORDER


cdef inline int col_of(Position position, int square) noexcept nogil:
    return square % position.pitch - BORDER


cdef inline int cell_of(Position position, int square) noexcept nogil:
    """The flat index of a square on the board without its border."""
    return row_of(position, square) * position.cols + col_of(position, square)


cdef inline bint touches(Position position, int a, int b) noexcept nogil:
    return (abs(a - b) == 1) | (abs(abs(a - b) - position.pitch) <= 1)


cdef inline bint is_constraint(Square square) noexcept nogil:
    return (square.state == OPEN) & (square.around != 0)

cimport cython
from libc.stdint cimport int32_t, int64_t, int8_t, uint8_t
from libc.stdlib cimport abs

from fastsweep._core.bits cimport word
from fastsweep._core.kernel cimport Meter, poll
from fastsweep._model.cell cimport Cell

cdef enum:
    MOST_SOLVER_CELLS = 1 << 26
    BORDER = 2
    NO_SQUARE = 0  # it lies in the border
    BLOCK = 64     # squares are grouped in blocks, with a bit for each in a word

    # Added to a square's `mines` and `safes` until it is open, so that neither comes to 0.
    UNOPENED = 32
    NUMBERS = 9  # a square can show 0 to 8

    VISIT_STEPS = 32  # the work of dealing with one square and its neighbours


# What is known of a square.
cdef enum Fact:
    UNKNOWN
    SAFE  # and not open yet
    MINED
    OPEN
    OUTSIDE
    FACTS

cdef enum:
    MOST_LEVELS = 6  # enough for any int
    NO_INDEX = -1

# See index_set.pxi.
cdef struct IndexSet:
    word* levels[MOST_LEVELS]
    int depth

# The part of the board that the view shows. Past a cut edge lies one more line of hidden cells,
# which numbers may touch. Those are *unseen*: they are solved like any other, and never clicked.
cdef struct Window:
    int top, left, rows, cols
    int cut  # as in a Prior

cdef struct Square:
    uint8_t around  # its UNKNOWN neighbours, as the bits of compass.pxd
    int8_t mines    # of an open square: the mines among those neighbours
    int8_t safes    # and the safe cells among them
    uint8_t state   # a Fact


@cython.final
cdef class Position:
    cdef int rows, cols      # with one more for each edge that is cut
    cdef Window seen
    cdef int total_mines     # 0 if it is unknown, and then `mines` goes below 0
    cdef double density      # 0 if the total is known
    cdef int pitch, area     # of the board with its border
    cdef int blocks          # that cover the area
    cdef int steps[8]        # to the neighbour in each direction
    cdef Square* squares
    cdef int unknown, mines  # the UNKNOWN squares, and the mines among them
    cdef int32_t* trail      # the squares given to `mark` so far, in order
    cdef int marked
    cdef int contradiction   # a square whose number cannot be met, or NO_SQUARE
    cdef word* numbers       # a bit for each square; set at least where `is_constraint` holds

    # For the first rule: open squares whose unknown neighbours are all safe or all mines.
    cdef int32_t* settled
    cdef int settled_count, settled_capacity

    # For the second rule. `compared` has each square's `around` as it was when last compared with
    # the numbers near it. `stale` has the blocks where that may be out of date; the trail from
    # `noticed` on has yet to be added to it.
    cdef uint8_t* compared
    cdef IndexSet stale
    cdef int noticed

    cdef int64_t work  # all that has been done on this position, in steps
    cdef Meter meter

    cdef int reset(self) except -1 nogil
    cdef void restart_rules(self) noexcept nogil
    cdef void mark(self, int square, Fact state) noexcept nogil
    cdef void show(self, int square, int number) noexcept nogil
    cdef void hide(self, int square, int number) noexcept nogil
    cdef void undo(self, int marked) noexcept nogil
    cdef void retract(self, int square) noexcept nogil
    cdef void unmark(self, int square) noexcept nogil
    cdef void adjust(self, int square, int change) noexcept nogil
    cdef int next_constraint(self, int after) noexcept nogil
    cdef int settle(self) except -1 nogil


cdef inline int spend(Position position, int64_t steps) except -1 nogil:
    """Count work towards the budgets, and towards the next check for Ctrl-C."""
    position.work += steps
    return poll(&position.meter, steps)


cdef inline int square_at(Position position, int row, int col) noexcept nogil:
    return (row + BORDER) * position.pitch + col + BORDER


cdef inline int row_of(Position position, int square) noexcept nogil:
    return square // position.pitch - BORDER


cdef inline int col_of(Position position, int square) noexcept nogil:
    return square % position.pitch - BORDER


cdef inline int square_of(Position position, Cell cell) noexcept nogil:
    """The square for a cell of the view."""
    return square_at(position, cell.row + position.seen.top, cell.col + position.seen.left)


cdef inline Cell view_cell(Position position, int square) noexcept nogil:
    """The reverse. An unseen square is in row or column -1, or just past the view's last."""
    return Cell(row_of(position, square) - position.seen.top,
                col_of(position, square) - position.seen.left)


cdef inline int cell_of(Position position, int square) noexcept nogil:
    """The flat index in the view of a square that is seen."""
    cdef Cell cell = view_cell(position, square)
    return cell.row * position.seen.cols + cell.col


cdef inline bint is_unseen(Position position, int square) noexcept nogil:
    cdef Cell cell
    if not position.seen.cut:
        return False
    cell = view_cell(position, square)
    return not (0 <= cell.row < position.seen.rows and 0 <= cell.col < position.seen.cols)


cdef inline bint can_hold(Position position, int mines, int unknown) noexcept nogil:
    """Whether so many unknown cells have room for what is left of the total, if there is one."""
    return position.density or 0 <= mines <= unknown


cdef inline int block_of(unsigned int square) noexcept nogil:
    return square // BLOCK


cdef inline word bit_of(unsigned int square) noexcept nogil:
    """A square's bit in the word of its block."""
    return <word>1 << square % BLOCK


cdef inline bint touches(Position position, int a, int b) noexcept nogil:
    return (abs(a - b) == 1) | (abs(abs(a - b) - position.pitch) <= 1)


cdef inline bint is_constraint(Square square) noexcept nogil:
    return (square.state == OPEN) & (square.around != 0)


cdef inline bint is_settled(Square square) noexcept nogil:
    """Whether the first rule has something to say of an open square's neighbours."""
    return (square.around != 0) & ((square.mines == 0) | (square.safes == 0))

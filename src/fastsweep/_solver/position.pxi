"""What is known of each cell, and the first of the two quick rules that add to it.

1. A number whose mines are all found, or whose safe cells are, settles its other neighbours.

With the second rule, in pairs.pxi, it finds nearly all that can be found, and the counter does the
rest. A *square* is a cell's index on a board with a border two cells wide, so that no loop here has
an edge case.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport lowest, size, without_lowest
from fastsweep._core.runtime cimport ensure, zeroed
from fastsweep._solver.compass cimport (
    ALL_ROUND, COLUMN_AFTER, COLUMN_BEFORE, ROW_ABOVE, ROW_BELOW, opposite,
)

cdef enum:
    MOST_ADJUSTMENTS = 16  # between two calls of `settle`

cdef uint8_t[ALL_ROUND + 1] SIZE_OF_AROUND = [size(around) for around in range(ALL_ROUND + 1)]


@cython.final
cdef class Position:
    def __cinit__(self, rows, cols, mines):
        self.rows, self.cols, self.total_mines = rows, cols, mines
        self.seen = Window(0, 0, self.rows, self.cols, 0)
        cdef int pitch = self.cols + 2 * BORDER
        self.pitch, self.area = pitch, (self.rows + 2 * BORDER) * pitch
        self.blocks = self.area // BLOCK + 2  # so that a word can be read from any square on
        self.steps = [-pitch - 1, -pitch, -pitch + 1, -1, 1, pitch - 1, pitch, pitch + 1]
        self.squares = <Square*>zeroed(self.area + BLOCK, sizeof(Square))  # see loader.pxi
        self.compared = <uint8_t*>zeroed(self.area, 1)
        self.numbers = <word*>zeroed(self.blocks, sizeof(word))
        self.trail = <int32_t*>zeroed(self.rows * self.cols, sizeof(int32_t))
        # A square is queued when its `mines` or its `safes` comes to 0, and by `adjust`. To avoid a
        # branch, `mark` always writes the next entry and only sometimes counts it, hence the + 1.
        self.settled_capacity = 2 * self.rows * self.cols + 8 * MOST_ADJUSTMENTS + 1
        self.settled = <int32_t*>zeroed(self.settled_capacity, sizeof(int32_t))
        make_set(&self.stale, self.blocks)

    def __dealloc__(self):
        free(self.squares)
        free(self.compared)
        free(self.numbers)
        free(self.trail)
        free(self.settled)
        free_set(&self.stale)

    cdef int reset(self) except -1 nogil:
        """Make every cell UNKNOWN."""
        cdef Square* line
        cdef uint8_t around
        cdef int i, row, pitch = self.pitch, cols = self.cols
        for row in range(-BORDER, self.rows + BORDER):
            line = self.squares + square_at(self, row, -BORDER)
            for i in range(pitch):
                line[i] = Square(0, UNOPENED, UNOPENED, OUTSIDE)
            spend(self, pitch)
        for row in range(self.rows):
            line = self.squares + square_at(self, row, 0)
            around = ALL_ROUND
            if row == 0:
                around &= ~ROW_ABOVE
            if row == self.rows - 1:
                around &= ~ROW_BELOW
            for i in range(cols):
                line[i] = Square(around, UNOPENED, UNOPENED, UNKNOWN)
            line[0].around &= ~COLUMN_BEFORE
            line[cols - 1].around &= ~COLUMN_AFTER
        memset(self.numbers, 0, self.blocks * sizeof(word))
        self.unknown, self.mines = self.rows * cols, self.total_mines
        self.restart_rules()
        return 0

    cdef void restart_rules(self) noexcept nogil:
        """Forget what the rules have done and have yet to do, after the squares were rewritten."""
        memset(self.compared, 0, self.area)
        self.marked = self.noticed = self.settled_count = 0
        self.contradiction = NO_SQUARE

    cdef inline void mark(self, int square, Fact state) noexcept nogil:
        """Record that an UNKNOWN square is SAFE or MINED."""
        cdef Square* squares = self.squares
        cdef int32_t* settled = self.settled
        cdef int d, other, queued = self.settled_count, pitch = self.pitch
        # A copy of `self.steps`, so that the compiler can see which neighbours are adjacent.
        cdef int[8] steps = [-pitch - 1, -pitch, -pitch + 1, -1, 1, pitch - 1, pitch, pitch + 1]
        cdef int8_t* tally
        ensure(squares[square].state == UNKNOWN and (state == SAFE or state == MINED))
        squares[square].state = state
        self.trail[self.marked] = square
        self.marked += 1
        self.unknown -= 1
        self.mines -= state == MINED
        for d in range(8):
            other = square + steps[d]
            tally = &squares[other].mines if state == MINED else &squares[other].safes
            tally[0] -= 1
            squares[other].around &= ~opposite(d)
            settled[queued] = other
            queued += (tally[0] == 0) & (squares[other].around != 0)
            if tally[0] < 0:
                self.contradiction = other
        ensure(queued < self.settled_capacity)
        self.settled_count = queued

    cdef void show(self, int square, int number) noexcept nogil:
        """Open a SAFE square."""
        cdef Square* it = self.squares + square
        ensure(it.state == SAFE)
        it.state = OPEN
        it.mines += number - UNOPENED
        it.safes = SIZE_OF_AROUND[it.around] - it.mines
        if (it.mines < 0 or it.safes < 0) and self.contradiction == NO_SQUARE:
            self.contradiction = square
        if it.around:
            self.numbers[block_of(square)] |= bit_of(square)
            add_index(&self.stale, block_of(square))
            self.settled[self.settled_count] = square
            self.settled_count += is_settled(it[0])

    cdef void hide(self, int square, int number) noexcept nogil:
        """Take back a `show`."""
        cdef Square* it = self.squares + square
        ensure(it.state == OPEN)
        it.state = SAFE
        it.mines -= number - UNOPENED
        it.safes = UNOPENED  # `show` works it out afresh, so it need only stay above 0

    cdef void undo(self, int marked) noexcept nogil:
        """Go back to when `marked` squares were marked. None may have been opened since, and the
        second rule may not have run."""
        ensure(self.noticed <= marked)
        while self.marked > marked:
            self.marked -= 1
            self.unmark(self.trail[self.marked])
        self.settled_count, self.contradiction = 0, NO_SQUARE

    cdef void retract(self, int square) noexcept nogil:
        """Make one marked square UNKNOWN again, wherever it stands in the trail. The rules must
        have come to their end, and the square must be marked again before they go on."""
        cdef int i = self.marked - 1
        ensure(self.noticed == self.marked)
        while self.trail[i] != square:
            i -= 1
        self.noticed = self.marked = self.marked - 1
        self.trail[i] = self.trail[self.marked]
        self.unmark(square)

    cdef void unmark(self, int square) noexcept nogil:
        cdef bint mine = self.squares[square].state == MINED
        cdef int d, other
        ensure(mine or self.squares[square].state == SAFE)
        self.squares[square].state = UNKNOWN
        self.unknown += 1
        self.mines += mine
        for d in range(8):
            other = square + self.steps[d]
            self.squares[other].mines += mine
            self.squares[other].safes += not mine
            self.squares[other].around |= opposite(d)
            self.numbers[block_of(other)] |= bit_of(other) * (self.squares[other].state == OPEN)

    cdef void adjust(self, int square, int change) noexcept nogil:
        """A mine was put on an UNKNOWN square (1) or taken off it (-1): mend the numbers shown.

        Call `settle` after at most MOST_ADJUSTMENTS of these.
        """
        cdef int d, other
        ensure(self.squares[square].state == UNKNOWN)
        for d in range(8):
            other = square + self.steps[d]
            if self.squares[other].state == OPEN:
                self.squares[other].mines += change
                self.squares[other].safes -= change
                self.compared[other] = 0
                add_index(&self.stale, block_of(other))
                self.settled[self.settled_count] = other
                self.settled_count += 1
        ensure(self.settled_count < self.settled_capacity)

    cdef inline int next_constraint(self, int after) noexcept nogil:
        """The next open square with an unknown neighbour, in reading order, or NO_SQUARE."""
        cdef int block = block_of(after + 1), square
        cdef word rest = self.numbers[block] & ~(bit_of(after + 1) - 1)
        while True:
            while rest:
                square = BLOCK * block + lowest(rest)
                if is_constraint(self.squares[square]):
                    return square
                self.numbers[block] ^= bit_of(square)
                rest = without_lowest(rest)
            block += 1
            if block == self.blocks:
                return NO_SQUARE
            rest = self.numbers[block]

    cdef int settle(self) except -1 nogil:
        """Apply the first rule until it finds nothing more."""
        cdef int square
        cdef word rest
        while self.settled_count and self.contradiction == NO_SQUARE:
            self.settled_count -= 1
            square = self.settled[self.settled_count]
            rest = self.squares[square].around
            if self.squares[square].mines == 0:
                while rest:
                    self.mark(square + self.steps[lowest(rest)], SAFE)
                    rest = without_lowest(rest)
            elif self.squares[square].safes == 0:
                while rest:
                    self.mark(square + self.steps[lowest(rest)], MINED)
                    rest = without_lowest(rest)
            spend(self, VISIT_STEPS)
        return 0

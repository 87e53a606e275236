"""What is known of each cell, and the two quick rules that add to it.

1. A number whose mines are all found, or whose safe cells are, settles its other neighbours.
2. If one number needs as many more mines than a second as it has cells that the second lacks,
   those cells are mines, and the cells that only the second has are safe.

They find nearly all that can be found, and the counter does the rest. A *square* is a cell's index
on a board with a border two cells wide, so that no loop here has an edge case.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport bit, lowest, size, without_lowest
from fastsweep._core.runtime cimport zeroed
from fastsweep._model.view cimport FLAG, HIDDEN

cdef int[8] DOWN = [-1, -1, -1, 0, 0, 1, 1, 1]
cdef int[8] ACROSS = [-1, 0, 1, -1, 1, -1, 0, 1]

# A frame is an 8x8 picture in a word, with the square of interest at row 3, column 3.
cdef word[256] FRAME_OF_AROUND
cdef uint8_t[256] SIZE_OF_AROUND
for _around in range(256):
    SIZE_OF_AROUND[_around] = size(_around)
    FRAME_OF_AROUND[_around] = sum(
        [bit(27 + 8 * DOWN[d] + ACROSS[d]) for d in range(8) if _around >> d & 1]
    )


@cython.final
cdef class Position:
    def __cinit__(self, rows, cols, mines):
        if rows * cols > MAX_CELLS:
            raise ValueError(
                f"the solver takes at most 2^26 cells, and {rows}x{cols} has {rows * cols}"
            )
        self.rows, self.cols, self.total_mines = rows, cols, mines
        self.pitch = self.cols + 2 * BORDER
        self.area = (self.rows + 2 * BORDER) * self.pitch
        cdef int d
        for d in range(8):
            self.steps[d] = DOWN[d] * self.pitch + ACROSS[d]
        self.squares = <Square*>zeroed(self.area, sizeof(Square))
        self.compared = <uint8_t*>zeroed(self.area, 1)
        self.numbers = <word*>zeroed(self.area // 64 + 1, sizeof(word))
        self.trail = <int32_t*>zeroed(self.rows * self.cols, sizeof(int32_t))
        # A square is queued when one of its two tallies comes to 0, and by `adjust`.
        self.settled = <int32_t*>zeroed(2 * self.rows * self.cols + 16 * 8 + 1, sizeof(int32_t))

    def __dealloc__(self):
        free(self.squares)
        free(self.compared)
        free(self.numbers)
        free(self.trail)
        free(self.settled)

    cdef void reset(self) noexcept nogil:
        """Know nothing."""
        cdef Square* line
        cdef uint8_t around
        cdef int i, row
        for i in range(self.area):
            self.squares[i] = Square(0, UNOPENED, UNOPENED, OUTSIDE)
        for row in range(self.rows):
            line = self.squares + square_at(self, row, 0)
            around = 0xff & ~(0b111 * (row == 0)) & ~(0b11100000 * (row == self.rows - 1))
            for i in range(self.cols):
                line[i] = Square(around, UNOPENED, UNOPENED, UNKNOWN)
            line[0].around &= ~0b00101001
            line[self.cols - 1].around &= ~0b10010100
        memset(self.compared, 0, self.area)
        memset(self.numbers, 0, (self.area // 64 + 1) * sizeof(word))
        self.unknown, self.mines = self.rows * self.cols, self.total_mines
        self.marked = self.settled_count = self.contradiction = 0

    cdef void load(self, const int8_t* view, bint trust_flags) noexcept nogil:
        """Know what a view shows."""
        cdef int row, col, seen
        self.reset()
        for row in range(self.rows):
            for col in range(self.cols):
                seen = view[row * self.cols + col]
                if seen >= 0:
                    self.mark(square_at(self, row, col), SAFE)
                elif seen != HIDDEN and (seen != FLAG or trust_flags):
                    self.mark(square_at(self, row, col), MINE)
        for row in range(self.rows):
            for col in range(self.cols):
                seen = view[row * self.cols + col]
                if seen >= 0 and self.squares[square_at(self, row, col)].state == SAFE:
                    self.show(square_at(self, row, col), min(seen, 9))

    cdef inline void mark(self, int square, int state) noexcept nogil:
        """Record that an UNKNOWN square is SAFE or a MINE."""
        cdef Square* squares = self.squares
        cdef int32_t* settled = self.settled
        cdef int d, other, queued = self.settled_count, pitch = self.pitch
        cdef int[8] steps = [-pitch - 1, -pitch, -pitch + 1, -1, 1, pitch - 1, pitch, pitch + 1]
        cdef int8_t* tally
        squares[square].state = state
        self.trail[self.marked] = square
        self.marked += 1
        self.unknown -= 1
        self.mines -= state == MINE
        for d in range(8):
            other = square + steps[d]
            tally = &squares[other].mines if state == MINE else &squares[other].safes
            tally[0] -= 1
            squares[other].around &= ~(128 >> d)
            settled[queued] = other
            queued += (tally[0] == 0) & (squares[other].around != 0)
            if tally[0] < 0:
                self.contradiction = other
        self.settled_count = queued

    cdef void show(self, int square, int number) noexcept nogil:
        """Open a SAFE square."""
        cdef Square* it = self.squares + square
        it.state = OPEN
        it.mines += number - UNOPENED
        it.safes = SIZE_OF_AROUND[it.around] - it.mines
        if it.mines < 0 or it.safes < 0:
            self.contradiction = self.contradiction or square
        self.numbers[square >> 6] |= bit(square & 63) * (it.around != 0)
        self.settled[self.settled_count] = square
        self.settled_count += (it.around != 0) & ((it.mines == 0) | (it.safes == 0))

    cdef void hide(self, int square, int number) noexcept nogil:
        """Take back a `show`."""
        cdef Square* it = self.squares + square
        it.state = SAFE
        it.mines -= number - UNOPENED
        it.safes = UNOPENED  # `show` works it out afresh, so it need only stay above 0

    cdef void undo(self, int marked) noexcept nogil:
        """Go back to when `marked` squares were marked. None may have been opened since."""
        while self.marked > marked:
            self.marked -= 1
            self.unmark(self.trail[self.marked])
        self.settled_count = self.contradiction = 0

    cdef void retract(self, int square) noexcept nogil:
        """Make one marked square UNKNOWN again, wherever it stands in the trail."""
        cdef int i = self.marked - 1
        while self.trail[i] != square:
            i -= 1
        self.marked -= 1
        self.trail[i] = self.trail[self.marked]
        self.unmark(square)

    cdef void unmark(self, int square) noexcept nogil:
        cdef bint mine = self.squares[square].state == MINE
        cdef int d, other
        self.squares[square].state = UNKNOWN
        self.unknown += 1
        self.mines += mine
        for d in range(8):
            other = square + self.steps[d]
            self.squares[other].mines += mine
            self.squares[other].safes += not mine
            self.squares[other].around |= 128 >> d
            self.numbers[other >> 6] |= bit(other & 63) * (self.squares[other].state == OPEN)

    cdef void adjust(self, int square, int change) noexcept nogil:
        """A mine was put on an UNKNOWN square (1) or taken off it (-1): mend the numbers shown.

        Call `settle` after at most 16 of these.
        """
        cdef Square* other
        cdef int d
        for d in range(8):
            other = self.squares + square + self.steps[d]
            if other.state == OPEN:
                other.mines += change
                other.safes -= change
                self.compared[square + self.steps[d]] = 0
                self.settled[self.settled_count] = square + self.steps[d]
                self.settled_count += 1

    cdef inline int next_constraint(self, int after) noexcept nogil:
        """The next open square with an unknown neighbour, in reading order, or 0 at the end."""
        cdef int at = (after + 1) >> 6, square
        cdef word rest = self.numbers[at] & ~(bit((after + 1) & 63) - 1)
        while True:
            while rest:
                square = 64 * at + lowest(rest)
                if is_constraint(self.squares[square]):
                    return square
                self.numbers[at] ^= bit(square & 63)
                rest = without_lowest(rest)
            at += 1
            if at > self.area >> 6:
                return 0
            rest = self.numbers[at]

    cdef void settle(self) noexcept nogil:
        """Apply the first rule until it finds nothing more."""
        cdef int square
        cdef word rest
        while self.settled_count and not self.contradiction:
            self.settled_count -= 1
            square = self.settled[self.settled_count]
            rest = self.squares[square].around
            if self.squares[square].mines == 0:
                while rest:
                    self.mark(square + self.steps[lowest(rest)], SAFE)
                    rest = without_lowest(rest)
            elif self.squares[square].safes == 0:
                while rest:
                    self.mark(square + self.steps[lowest(rest)], MINE)
                    rest = without_lowest(rest)

    cdef bint compare(self) noexcept nogil:
        """Apply the second rule to the numbers that have changed. True if it found anything."""
        cdef int marked = self.marked, square = self.next_constraint(0), dr, dc
        cdef word near
        while square and not self.contradiction:
            if self.compared[square] != self.squares[square].around:
                self.compared[square] = self.squares[square].around
                near = 0
                for dr in range(-2, 3):
                    for dc in range(-2, 3):
                        near |= bit(27 + 8 * dr + dc) * is_constraint(
                            self.squares[square + dr * self.pitch + dc]
                        )
                near &= ~bit(27)
                while near:
                    self.compare_pair(square, lowest(near) // 8 - 3, lowest(near) % 8 - 3)
                    near = without_lowest(near)
            square = self.next_constraint(square)
        return self.marked > marked

    cdef void deduce(self) noexcept nogil:
        """Apply both rules until they find nothing more."""
        self.settle()
        while self.compare():
            self.settle()

    cdef inline void compare_pair(self, int square, int dr, int dc) noexcept nogil:
        cdef Square a = self.squares[square], b = self.squares[square + dr * self.pitch + dc]
        cdef word of_a = FRAME_OF_AROUND[a.around]
        cdef word of_b = FRAME_OF_AROUND[b.around] >> 18 << (18 + 8 * dr + dc)
        cdef int shared = size(of_a & of_b)
        # The shared cells hold at most one's mines and the other's safe cells. If they hold all:
        if shared == b.mines + a.safes:
            self.mark_frame(square, of_a & ~of_b, MINE)
            self.mark_frame(square, of_b & ~of_a, SAFE)
        elif shared == a.mines + b.safes:
            self.mark_frame(square, of_a & ~of_b, SAFE)
            self.mark_frame(square, of_b & ~of_a, MINE)

    cdef void mark_frame(self, int centre, word cells, int state) noexcept nogil:
        while cells:
            self.mark(centre + (lowest(cells) // 8 - 3) * self.pitch + lowest(cells) % 8 - 3, state)
            cells = without_lowest(cells)
